#include "cities.hpp"

#include <fmt/core.h>

#include "known_places.hpp"
#include "output/progress.hpp"
#include "parisians/bake/sketch.hpp"
#include "parisians/base/random.hpp"
#include "parisians/city/geocoder.hpp"
#include "parisians/config/forms.hpp"
#include "parisians/config/user_file.hpp"
#include "parisians/platform/folders.hpp"
#include "parisians/platform/log.hpp"
#include "parisians/platform/stop_deadline.hpp"

namespace parisians::cli {
namespace {

/// A city of this radius takes about 25 MB of memory, which any Raspberry Pi can spare.
constexpr float kInMemoryRadiusM = 1400;

struct Sketch {
  std::filesystem::path file = platform::Folders::find().assets / "sketch" / "paris.txt";
  std::string text = config::read_text_file(file, bake::kLargestSketchBytes);

  [[nodiscard]] std::string recipe() const {
    return fmt::format("sketch {:016x}, version " PARISIANS_VERSION, base::hash_text(text));
  }
};

std::optional<city::City> open_if_sound(const std::filesystem::path& folder) {
  try {
    return city::City::open(folder);
  } catch (const city::CityError&) {
    return std::nullopt;
  }
}

}  // namespace

bake::Survey survey_sketch(const bake::Framing& framing, const bake::Progress& progress) {
  const Sketch sketch;
  bake::Survey survey = bake::read_sketch(sketch.text, sketch.file.string(), progress);
  if (!framing.centre && !framing.radius_m) {
    survey.about.recipe = sketch.recipe();
    survey.landmarks = landmarks_within(survey.about);
    return survey;
  }
  const geo::Projection projection(survey.about.centre);
  const geo::LatLon centre = framing.centre.value_or(projection.to_globe(survey.home_m.value_or(geo::Vec2{})));
  const float room_m = -survey.about.extent.beyond_m(projection.to_map(centre));
  if (room_m < bake::kLeastRadiusM) {
    throw bake::BakeError(fmt::format(
        "{:.5f},{:.5f} is outside the sketch, which lies about {:.5f},{:.5f}. Check --center (latitude comes first).",
        centre.lat, centre.lon, survey.about.centre.lat, survey.about.centre.lon));
  }
  survey.crop(centre, std::min(framing.radius_m.value_or(room_m), room_m));
  survey.landmarks = landmarks_within(survey.about);
  return survey;
}

OpenedCity open_built_in_city(const bake::Progress& progress) {
  const std::filesystem::path folder = platform::Folders::find().built_in_city();
  const std::optional<city::City> kept = open_if_sound(folder);
  if (kept && kept->about.recipe == Sketch().recipe()) return {*kept};
  try {
    city::CityWriter writer(folder);
    city::need_disk(folder, kSketchBytes);
    return {bake::bake_city(survey_sketch({}, progress), writer, progress)};
  } catch (const city::CityError& error) {
    if (kept) return {*kept};
    city::CityWriter writer;
    return {bake::bake_city(survey_sketch({.radius_m = kInMemoryRadiusM}, progress), writer, progress),
            fmt::format("Only the centre of Paris is shown, as the whole cannot be kept. {}", error.what())};
  }
}

bool lies_outside(const city::City& city, const std::string& center) {
  return !config::is_view_word(center) && !city::Geocoder(city).locate_within(center);
}

std::filesystem::path city_folder(const config::Settings& settings) {
  const platform::Folders folders = platform::Folders::find();
  const std::filesystem::path wanted =
      settings.city.empty() ? folders.last_city() : std::filesystem::path(settings.city);
  const bool may_be_built_in = settings.city.empty() || settings.city == "sketch";
  return may_be_built_in && !city::City::exists(wanted) ? folders.built_in_city() : wanted;
}

OpenedCity open_city(const config::Settings& settings, const bake::Progress& progress) {
  const std::filesystem::path folder = city_folder(settings);
  const bool is_built_in = folder != settings.city && folder == platform::Folders::find().built_in_city();
  return is_built_in ? open_built_in_city(progress) : OpenedCity{city::City::open(folder)};
}

city::City open_city(const config::Settings& settings) {
  const platform::StopDeadline deadline;
  std::optional<ProgressBar> bar;
  OpenedCity opened = open_city(settings, [&](std::string_view doing, double done) {
    if (!bar) platform::say("drawing the built-in Paris, which is a sketch. This is done only once.");
    (bar ? *bar : bar.emplace()).show(doing, done);
  });
  bar.reset();
  if (!opened.notice.empty()) platform::say(opened.notice);
  return std::move(opened.city);
}

}  // namespace parisians::cli
