#include <fmt/format.h>

#include "commands.hpp"
#include "images/png_file.hpp"
#include "offscreen_renderer.hpp"
#include "output/formats.hpp"
#include "output/paper.hpp"
#include "output/progress.hpp"
#include "parisians/base/translation.hpp"
#include "parisians/paint/poster/margin.hpp"
#include "parisians/paint/poster/pdf.hpp"
#include "parisians/platform/output_file.hpp"
#include "parisians/platform/priority.hpp"
#include "parisians/platform/stop_deadline.hpp"

namespace parisians::cli {
namespace {

using geo::Vec2;

/// A poster shows a whole quarter, where a screen opens on a street corner.
constexpr double kQuarterZoom = 2;

/// Where the featured people and their homes are, or else the pins.
std::vector<Vec2> subjects_of(OffscreenRenderer& renderer) {
  renderer.observe();
  std::vector<Vec2> places;
  for (const messages::WalkerView& person : renderer.scene().snapshot.featured) {
    if (person.state != messages::WalkerState::away) places.push_back(person.at);
  }
  const bool has_people = !places.empty();
  for (const people::Pin& pin : renderer.pins()) {
    if (!has_people || pin.name.empty()) places.push_back(pin.at);
  }
  return places;
}

/// Moves `centre` just far enough that a sheet of `size_m` holds the most famous landmark near it, whole. The opening
/// view is chosen for a wide screen, and a small or upright sheet would otherwise miss what the place is known for.
Vec2 drawn_to_landmark(const city::City& city, Vec2 centre, Vec2 size_m) {
  constexpr float kNearM = 300;
  constexpr uint8_t kLeastFame = 45;
  const city::Feature* best = nullptr;
  for (const city::Feature* name : city.features.names.find(geo::Box::around(centre, kNearM))) {
    if (name->kind == city::FeatureKind::landmark_name && name->rank > (best ? best->rank : kLeastFame)) best = name;
  }
  if (!best) return centre;
  const auto drawn = [&](float from, float to, float side_m) {
    const float slack_m = std::max(0.4F * side_m - 0.7F * best->size_m, 0.0F);
    return std::clamp(from, to - slack_m, to + slack_m);
  };
  return {drawn(centre.x, best->box.min.x, size_m.x), drawn(centre.y, best->box.min.y, size_m.y)};
}

/// Unless the settings name a place, the view is of the poster's subjects, from as far out as it takes to hold them.
void frame(OffscreenRenderer& renderer, const config::Settings& settings, float paper_scale) {
  view::Camera& camera = renderer.scene().camera;
  Vec2 centre = camera.viewport().centre();
  double zoom = (settings.view.is_zoom_set ? settings.view.zoom : kQuarterZoom) * paper_scale;
  if (const std::vector<Vec2> subjects = subjects_of(renderer); !subjects.empty() && settings.view.center == "home") {
    geo::Box box = geo::Box::around(subjects.front(), 1);
    for (const Vec2 place : subjects) box.add(place);
    centre = box.centre();
    // A portrait needs room beside whoever is at the edge.
    const Vec2 room_px = camera.viewport().size * 0.7F;
    if (!settings.view.is_zoom_set)
      zoom = std::min<double>(zoom, geo::kMapPixelM * std::min(room_px.x / box.size().x, room_px.y / box.size().y));
  } else if (settings.view.center == "home") {
    centre =
        drawn_to_landmark(renderer.city(), centre, camera.viewport().size * static_cast<float>(geo::kMapPixelM / zoom));
  }
  if (const double whole = camera.whole_city_zoom(); zoom <= whole) std::tie(centre, zoom) = std::pair(Vec2{}, whole);
  camera.frame_for_paper(centre, zoom, paper_scale);
}

/// The names of the featured people, if they are as few as a family, or else the place's latitude and longitude.
std::string subtitle_of(OffscreenRenderer& renderer) {
  constexpr size_t kLargestFamily = 8;
  const view::Scene& scene = renderer.scene();
  std::vector<std::string> names;
  for (const uint32_t id : scene.names().walkers().featured()) names.push_back(scene.names().of(id));
  if (!names.empty() && names.size() <= kLargestFamily) return fmt::format("{}", fmt::join(names, "  ·  "));
  const auto sexagesimal = [](double degrees, std::string_view letters) {
    const int64_t seconds = std::llround(std::abs(degrees) * 3600);
    return fmt::format("{}° {}′ {}″ {}", seconds / 3600, seconds / 60 % 60, seconds % 60, letters[degrees < 0 ? 1 : 0]);
  };
  const geo::LatLon place = renderer.city().projection.to_globe(scene.camera.viewport().centre());
  return sexagesimal(place.lat, "NS") + "  ·  " + sexagesimal(place.lon, "EW");
}

/// Returns the picture and its title. The world and its tiles are gone by then, which leaves memory for the encoder.
std::pair<paint::Image, std::string> draw_poster(const config::Settings& settings, const Paper& paper, double seconds,
                                                 const std::optional<std::string>& title, ProgressBar& bar) {
  paint::Image sheet{paper.width_px(), paper.height_px()};
  sheet.pixels.resize(static_cast<size_t>(sheet.width) * sheet.height);
  const geo::Box map = paint::poster_map_box({static_cast<float>(sheet.width), static_cast<float>(sheet.height)});
  view::SoftwareCanvas canvas;
  canvas.attach(&sheet.pixels[static_cast<size_t>(map.min.y) * sheet.width + static_cast<size_t>(map.min.x)],
                static_cast<int>(map.size().x), static_cast<int>(map.size().y), static_cast<size_t>(sheet.width));
  OffscreenRenderer renderer(settings, canvas);
  view::Scene& scene = renderer.scene();
  // The view is framed before time passes, so that trails gather in it, and again after, as its subjects have moved.
  frame(renderer, settings, paper.scale());
  renderer.let_pass(seconds);
  frame(renderer, settings, paper.scale());

  scene.on_tile_progress = [&](double done) { bar.show(N_("Painting the map"), 0.7 * done); };
  renderer.draw(0);
  std::string shown_title = title.value_or(renderer.city().about.name);
  paint::paint_poster_margin(sheet, *scene.theme,
                             {shown_title, subtitle_of(renderer), scene.overlays.credits(),
                              static_cast<float>(scene.camera.viewport().px_per_m()), paper.dpi});
  return {std::move(sheet), std::move(shown_title)};
}

void write_rows(const paint::Image& poster, int dpi, const std::filesystem::path& file, ProgressBar& bar) {
  std::vector<uint8_t> row;
  const auto row_at = [&](int y) {
    bar.show("Writing the poster", 0.7 + 0.3 * y / poster.height);
    row.clear();
    for (const uint32_t pixel : std::span(poster.pixels).subspan(static_cast<size_t>(y) * poster.width, poster.width)) {
      const paint::Colour colour = paint::Colour::of_argb(pixel);
      row.insert(row.end(), {colour.r, colour.g, colour.b});
    }
    return row.data();
  };
  write_png(file, poster.width, poster.height, 3, row_at, dpi);
}

}  // namespace

void poster(const config::Configuration& configuration, const PictureOptions& picture, const PosterOptions& options) {
  if (options.background) {
    platform::become_background_job();
    ProgressBar::print_percentages();
  }
  const platform::StopDeadline deadline;
  const PosterFormat format = poster_format_of(picture.out);
  const Paper paper = Paper::named(options.paper, options.is_landscape, options.dpi);
  if (options.title) check_poster_title(*options.title);
  config::Settings settings = configuration.resolve();
  settings.camera.mode = config::CameraMode::still;
  platform::OutputFile file(picture.out);

  ProgressBar bar;
  auto [sheet, title] = draw_poster(settings, paper, picture.seconds, options.title, bar);
  bar.show(N_("Writing the poster"), 0.7);
  if (format == PosterFormat::png) {
    write_rows(sheet, paper.dpi, file.draft(), bar);
  } else {
    file.write(paint::pdf_of(sheet, view::encode(sheet, view::ImageFormat::jpeg), paper.size_in, title));
  }
  file.commit();
}

}  // namespace parisians::cli
