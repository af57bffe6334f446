#include "bridge_outlines.hpp"

#include "osm/tagging.hpp"
#include "street_shapes.hpp"

namespace parisians::bake {

using city::FeatureKind;
using city::Shape;
using city::StreetEdge;

std::vector<Shape> gather_bridge_outlines(const Survey& survey) {
  std::vector<Shape> outlines;
  for (const SurveyArea& area : survey.areas) {
    if (is_bridge_outline(area.tags) && !area.rings.empty())
      outlines.push_back({{.kind = FeatureKind::pier}, area.rings});
  }
  return outlines;
}

void widen_to_outlines(StreetGraph& graph, std::span<const Shape> outlines, std::span<const Shape> land,
                       const geo::Box& area) {
  constexpr float kParapetM = 0.5F;
  std::vector<Segment> limits;
  for (const Shape& outline : outlines) {
    for (const geo::Line& ring : outline.rings) add_segments(ring, true, 0, area, limits);
  }
  for (const Shape& track : land) {
    if (track.kind != FeatureKind::railway || track.layer == 0) continue;
    for (const float side : {-1.0F, 1.0F})
      add_segments(geo::offset(track.rings.front(), side * track.size_m / 2), false, 0, area, limits);
  }
  const SegmentLookup edges_of_decks(std::move(limits), area);
  const AreaLookup decks(outlines, FeatureKind::pier, area);

  std::vector<std::vector<uint32_t>> carried(outlines.size());
  for (uint32_t number = 0; number < graph.edges.size(); ++number) {
    if (!graph.edges[number].is(StreetEdge::kBridge)) continue;
    if (const auto deck = decks.at(pose_along(graph.line(number), graph.edges[number].length_m / 2).at))
      carried[*deck].push_back(number);
  }
  for (const std::vector<uint32_t>& numbers : carried) {
    city::StreetClass main = city::StreetClass::steps;
    for (const uint32_t number : numbers) main = std::min(main, graph.edges[number].kind);
    for (const uint32_t number : numbers) {
      StreetEdge& edge = graph.edges[number];
      if (edge.kind != main || !edge.walkable() || edge.is(StreetEdge::kNoWalkers)) continue;
      const Room room = measure_room(graph.line(number), edge.length_m, edges_of_decks);
      const auto widen = [&](float& pavement_m, float room_m) {
        if (room_m < Room::kUnboundedM) pavement_m = std::max(pavement_m, room_m - edge.width_m / 2 - kParapetM);
      };
      widen(edge.left_pavement_m, room.left_m);
      widen(edge.right_pavement_m, room.right_m);
    }
  }
}

}  // namespace parisians::bake
