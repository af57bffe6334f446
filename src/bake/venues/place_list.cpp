#include "place_list.hpp"

#include "features/land.hpp"
#include "geometry/lookup.hpp"
#include "osm/tagging.hpp"

namespace parisians::bake {

using city::PlaceKind;
using geo::Vec2;

PlaceList::PlaceList(const Survey& survey) {
  const auto add_mapped = [&](Vec2 at, const Tags& tags, bool amenities) {
    const auto kind = place_kind(tags);
    if (kind && is_amenity(*kind) == amenities && survey.about.extent.contains(at))
      add(at, tags["name"], *kind, tags["opening_hours"]);
  };
  for (const SurveyPoint& point : survey.points) add_mapped(point.at, point.tags, true);
  amenities_ = places_.size();
  for (const SurveyPoint& point : survey.points) add_mapped(point.at, point.tags, false);
  // A school's grounds are not drawn, so they are still a way. So is a long bench.
  for (const SurveyWay& way : survey.ways) {
    if (way.tags.has("amenity")) add_mapped(geo::bounds(way.line).centre(), way.tags, false);
  }
}

void PlaceList::add(Vec2 at, std::string_view name, PlaceKind kind, std::string_view hours) {
  places_.push_back({at, names_.add(std::string(name)), kind});
  if (!hours.empty()) std::ranges::copy(city::parse_opening_hours(hours), std::back_inserter(open_spans_));
  first_open_span_.push_back(static_cast<uint32_t>(open_spans_.size()));
}

void PlaceList::furnish_parks(const StreetGraph& graph, std::span<const city::Shape> land, const city::Extent& extent) {
  constexpr float kLeastParkM2 = 600;
  constexpr float kStrideM = 12;
  constexpr float kSpotsApartM = 60;
  constexpr float kBenchesApartM = 30;
  const AreaLookup parks(land, city::FeatureKind::park, extent.box());
  std::vector<bool> has_benches(land.size());
  for (const city::Place& place : places_) {
    if (const auto park = place.kind == PlaceKind::bench ? parks.at(place.at) : std::nullopt) has_benches[*park] = true;
  }
  const geo::Grid spot_grid = geo::Grid::over(extent.box(), kSpotsApartM);
  const geo::Grid bench_grid = geo::Grid::over(extent.box(), kBenchesApartM);
  std::vector<bool> has_spot(spot_grid.cells());
  std::vector<bool> has_bench(bench_grid.cells());
  for (const city::StreetEdge& edge : graph.edges) {
    if (edge.footfall == 0 || (edge.kind != city::StreetClass::path && edge.kind != city::StreetClass::pedestrian) ||
        edge.layer != 0)
      continue;
    for (int step = 1; step < geo::floor_int(edge.length_m / kStrideM + 0.5F); ++step) {
      const geo::Pose pose = pose_along(graph.view().line(edge), static_cast<float>(step) * kStrideM);
      const auto park = extent.contains(pose.at) ? parks.at(pose.at) : std::nullopt;
      if (!park || (has_spot[spot_grid.cell(pose.at)] && has_bench[bench_grid.cell(pose.at)]) ||
          area_m2(land[*park]) < kLeastParkM2)
        continue;
      if (!has_spot[spot_grid.cell(pose.at)]) add(pose.at, land[*park].name, PlaceKind::park);
      if (!has_bench[bench_grid.cell(pose.at)] && !has_benches[*park]) {
        // On the north side of its path, a bench faces the viewer.
        const Vec2 side = right_of(pose.forward) * (right_of(pose.forward).y < 0 ? 1.0F : -1.0F);
        add(pose.at + side * (edge.full_width_m() / 2 + 0.3F), land[*park].name, PlaceKind::bench);
      }
      has_spot[spot_grid.cell(pose.at)] = has_bench[bench_grid.cell(pose.at)] = true;
    }
  }
}

}  // namespace parisians::bake
