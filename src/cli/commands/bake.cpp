#include "parisians/bake/bake.hpp"

#include <fmt/core.h>

#include <malloc.h>
#include "cities.hpp"
#include "commands.hpp"
#include "download/download.hpp"
#include "images/export.hpp"
#include "images/import.hpp"
#include "known_places.hpp"
#include "output/bake_summary.hpp"
#include "output/progress.hpp"
#include "parisians/bake/images.hpp"
#include "parisians/config/configuration.hpp"
#include "parisians/config/usage_error.hpp"
#include "parisians/platform/folders.hpp"
#include "parisians/platform/log.hpp"
#include "parisians/platform/priority.hpp"
#include "parisians/platform/stop_deadline.hpp"
#include "parisians/view/map/live_theme.hpp"

namespace parisians::cli {
namespace {

namespace fs = std::filesystem;

bake::Framing framing_of(const BakeOptions& options) {
  bake::Framing framing;
  if (!options.centre.empty()) {
    framing.centre = geo::parse_lat_lon(options.centre);
    if (!framing.centre)
      throw config::UsageError(
          fmt::format(R"(--center cannot be "{}". Give LAT,LON in degrees, such as 48.8566,2.3522.)", options.centre));
  }
  if (options.radius_m) {
    if (!(*options.radius_m >= bake::kLeastRadiusM && *options.radius_m <= bake::kGreatestRadiusM)) {
      throw config::UsageError(fmt::format("--radius cannot be {}. Give metres, from {} to {}.", *options.radius_m,
                                           bake::kLeastRadiusM, bake::kGreatestRadiusM));
    }
    framing.radius_m = static_cast<float>(*options.radius_m);
  }
  return framing;
}

void refuse_wrong_call(const config::Configuration& configuration, const BakeOptions& options) {
  const bool has_files = !options.files.empty();
  const bool has_source = has_files || !options.place.empty() || options.download;
  const bool names_city = std::any_of(configuration.overrides.begin(), configuration.overrides.end(),
                                      [](const config::Override& given) { return given.source == "--city"; });
  if (!has_source && options.export_images.empty()) {
    throw config::UsageError(
        "bake needs a map to read. Give an .osm.pbf or .osm file, a folder of images, --place NAME --download, or "
        "--place sketch.");
  }
  if (!has_source && (!options.out.empty() || !options.centre.empty() || options.radius_m))
    throw config::UsageError(
        "--out, --center and --radius need a map to bake. To export a city as it is, name it with --city.");
  if (has_source && names_city)
    throw config::UsageError("--city names a city to export. A new one goes where --out says.");
  if (options.place == "sketch" && has_files)
    throw config::UsageError("--place sketch reads no file. Give one or the other.");
  if (options.download && (has_files || options.place == "sketch"))
    throw config::UsageError(
        "--download fetches the map, so it goes with no file and no sketch. Give one or the other.");
  if (options.download && options.place.empty() && options.centre.empty())
    throw config::UsageError("--download needs to know where. Give --place NAME, or --center LAT,LON.");
}

/// What to bake, once --place has been looked up.
struct Source {
  std::vector<fs::path> files;
  bake::Framing framing;
  std::string name;  ///< The city's name if --place gives one; otherwise empty.
  bool is_sketch = false;
  bool is_in_paris = false;
};

Source source_of(const BakeOptions& options) {
  Source source{{options.files.begin(), options.files.end()}, framing_of(options)};
  for (const fs::path& file : source.files) bake::refuse_loose_asset(file);
  source.is_sketch = options.place == "sketch";
  if (options.place.empty() || source.is_sketch) return source;
  const KnownPlace place = find_place(platform::Folders::find().assets / "places.txt", options.place);
  if (source.files.empty() && !options.download) {
    throw config::UsageError(
        fmt::format("--place gives only the centre and radius of {}. Add --download, or a file to read.", place.name));
  }
  const geo::LatLon centre = source.framing.centre.value_or(place.centre);
  source.framing = {centre, source.framing.radius_m.value_or(place.radius_m)};
  constexpr float kOutskirtsM = 25000;
  if (length(geo::Projection(place.centre).to_map(centre)) < kOutskirtsM) source.name = place.name;
  source.is_in_paris = source.name == "Paris";
  return source;
}

void download(const config::Settings& settings, Source& source) {
  constexpr float kUsualRadiusM = 1500;
  constexpr double kFarthestLat = 85;
  const geo::LatLon centre = *source.framing.centre;
  const float radius_m = *(source.framing.radius_m = source.framing.radius_m.value_or(kUsualRadiusM));
  if (!source.is_in_paris && radius_m > kGreatestOverpassRadiusM) {
    throw config::UsageError(fmt::format(
        "--radius {} is too much to ask of Overpass. Give at most {}, or fetch a regional extract and bake that file.",
        radius_m, kGreatestOverpassRadiusM));
  }
  if (std::abs(centre.lat) > kFarthestLat)
    throw config::UsageError(
        fmt::format("--download reaches latitude {}. In --center, latitude comes first.", kFarthestLat));
  source.files = {source.is_in_paris ? download_extract(settings) : download_disc(settings, centre, radius_m)};
}

bake::Survey survey_of(const Source& source, const bake::Progress& progress) {
  if (source.is_sketch) return survey_sketch(source.framing, progress);
  bake::Survey survey = bake::read_osm(source.files, source.framing, progress);
  if (!source.name.empty()) survey.about.name = source.name;
  survey.landmarks = landmarks_within(survey.about);
  return survey;
}

city::City bake_source(const BakeOptions& options, const config::Settings& settings) {
  Source source = source_of(options);
  const fs::path folder = options.out.empty() ? platform::Folders::find().last_city() : fs::path(options.out);
  std::error_code error;
  if (source.files.size() == 1 && fs::is_directory(source.files.front(), error))
    return import_images(source.files.front(), source.framing, folder);
  city::CityWriter writer(folder);
  if (options.download) download(settings, source);
  city::need_disk(folder, source.is_sketch ? kSketchBytes : bake::expected_city_bytes(source.files, source.framing));
  std::optional<ProgressBar> bar(std::in_place);
  const bake::Progress progress = [&](std::string_view doing, double done) { bar->show(doing, done); };
  bake::Survey survey = survey_of(source, progress);
  if (settings.traffic.side != config::DrivingSide::automatic)
    survey.keeps_left = settings.traffic.side == config::DrivingSide::left;
  const BakeSummary summary(survey);
  city::City city = bake::bake_city(std::move(survey), writer, progress);
  bar.reset();
  summary.print(city, folder);
  return city;
}

/// `traffic.side` with the user's settings file applied, or without it if that file is invalid.
config::DrivingSide traffic_side(const config::Configuration& configuration, const config::Settings& without_file) try {
  return configuration.resolve({.file = true}).traffic.side;
} catch (const std::runtime_error&) {
  return without_file.traffic.side;
}

}  // namespace

void bake(const config::Configuration& configuration, const BakeOptions& options) {
  // A bake allocates thousands of buffers of 1 to 2 MB. Keep them on the heap, or each would be fresh pages from mmap
  // that the kernel must zero.
  mallopt(M_MMAP_THRESHOLD, 8 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
  mallopt(M_TOP_PAD, 8 << 20);
  // Millions of small blocks are freed together, and merging each at once is cheaper than a later sweep of them all.
  mallopt(M_MXFAST, 0);
  if (options.background) {
    platform::become_background_job();
    ProgressBar::print_percentages();
  }
  const platform::StopDeadline deadline;
  refuse_wrong_call(configuration, options);
  const bool exports = !options.export_images.empty();
  // Read the user's settings file only if this bake needs it, so that an error there does not stop other bakes.
  config::Settings settings =
      configuration.resolve({.file = options.download || exports || !configuration.named_file.empty()});
  settings.traffic.side = traffic_side(configuration, settings);
  if (!exports) return void(bake_source(options, settings));

  check_export_folder(options.export_images);
  // Relief would hide ground that the masks call open, and fix one hour's shadows, so it must be asked for by name.
  if (settings.view.theme == "auto")
    settings.view.theme = settings.view.day_theme == "relief" ? "parchment" : settings.view.day_theme;
  const view::LiveTheme themes(settings, {});
  const bool has_source = !options.files.empty() || !options.place.empty() || options.download;
  const city::City city = has_source ? bake_source(options, settings) : open_city(settings);
  std::optional<ProgressBar> bar(std::in_place);
  export_images(city, *themes.theme(), options.export_images,
                [&](std::string_view doing, double done) { bar->show(doing, done); });
  bar.reset();
  platform::say(fmt::format("exported {} to {}.", city.about.name, options.export_images));
}

}  // namespace parisians::cli
