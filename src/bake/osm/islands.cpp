#include "islands.hpp"

#include "geometry/region.hpp"
#include "tagging.hpp"

namespace parisians::bake::osm {

void cut_out_islands(std::span<SurveyArea> areas) {
  std::vector<Region> islands;
  for (const SurveyArea& area : areas) {
    if (is_island(area.tags) && !area.rings.empty()) islands.push_back(alternated(area.rings));
  }
  std::vector<geo::Box> boxes(islands.size());
  std::ranges::transform(islands, boxes.begin(), [](const Region& island) { return bounds(island); });
  for (SurveyArea& water : areas) {
    if (islands.empty() || area_kind(water.tags) != city::FeatureKind::water) continue;
    // A pond on an island does not hold the island, and so keeps its water.
    const geo::Box box = bounds(water.rings);
    Region held;
    for (size_t i = 0; i < islands.size(); ++i) {
      if (box.contains(boxes[i].min) && box.contains(boxes[i].max)) append(held, islands[i]);
    }
    if (!held.empty()) water.rings = without(alternated(water.rings), held);
  }
}

}  // namespace parisians::bake::osm
