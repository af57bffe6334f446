#include "extract.hpp"
#include "features/inference.hpp"
#include "framing.hpp"
#include "parisians/base/translation.hpp"
#include "source.hpp"
#include "stacks.hpp"
#include "tagging.hpp"
#include "title.hpp"

namespace parisians::bake {
namespace {

/// Renames each Métro entrance after its station. OSM mostly names it after its street, but people know the station.
void name_entrances(Survey& survey) {
  constexpr float kFarthestStationM = 350;
  std::vector<const SurveyPoint*> stations;
  for (const SurveyPoint& point : survey.points) {
    if (point.tags["railway"] == "station" && point.tags.has("name")) stations.push_back(&point);
  }
  for (SurveyPoint& entrance : survey.points) {
    if (entrance.tags["railway"] != "subway_entrance") continue;
    float nearest_m = kFarthestStationM;
    for (const SurveyPoint* station : stations) {
      const float away_m = distance(entrance.at, station->at) * (station->tags["station"] == "subway" ? 1.0F : 2.0F);
      if (away_m < nearest_m) entrance.tags = {{"railway", "subway_entrance"}, {"name", station->tags["name"]}};
      nearest_m = std::min(nearest_m, away_m);
    }
  }
}

}  // namespace

uint64_t expected_city_bytes(const std::vector<std::filesystem::path>& files, const Framing& framing) {
  // The densest city takes 2.2 bytes per square metre, and 19 times the size of its PBF. These factors add a margin.
  double by_files = 0;
  for (const std::filesystem::path& file : files) {
    const osm::Format format = osm::format_of(file);
    by_files += static_cast<double>(std::filesystem::file_size(file)) * (format == osm::Format::text ? 2.5 : 24);
  }
  const double radius_m = framing.radius_m.value_or(kGreatestRadiusM);
  const double by_area = 2.6 * geo::kPi * radius_m * radius_m;
  return static_cast<uint64_t>(1e6 + std::min(by_area, by_files));
}

Survey read_osm(const std::vector<std::filesystem::path>& files, const Framing& framing, const Progress& progress) {
  Survey survey;
  progress(N_("Reading the map"), 0);
  osm::frame(files, framing, survey.about);
  osm::Extract extract = osm::extract(files, survey.about, progress);
  try {
    osm::assemble(std::move(extract), survey);
    osm::merge_copies(survey);
    osm::refuse_stacks(survey);
  } catch (const BakeError& error) {
    throw BakeError(files.front().string() + ": " + error.what());
  }

  const auto has_street_inside = [&](const SurveyWay& way) {
    const auto street = street_of(way.tags);
    return street && street->walkable() && geo::bounds(way.line).touches(survey.about.extent.box());
  };
  if (std::none_of(survey.ways.begin(), survey.ways.end(), has_street_inside))
    osm::refuse_empty_frame(files, survey.about);
  name_entrances(survey);
  drop_buried_platforms(survey);
  infer_viaducts(survey);
  infer_rivers(survey);
  infer_houses(survey);
  survey.about.name = osm::title_of(survey, files.front());
  survey.about.credit = "© OpenStreetMap contributors, ODbL";
  survey.about.licence =
      "This city was made from OpenStreetMap data, © OpenStreetMap contributors.\n"
      "It is available under the Open Database License 1.0: https://www.openstreetmap.org/copyright\n";
  return survey;
}

}  // namespace parisians::bake
