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
  constexpr int kSamples = 16;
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

  // For each outline, the edges that it carries, each with the part of its line that lies on it.
  std::vector<std::map<uint32_t, geo::Line>> carried(outlines.size());
  for (uint32_t number = 0; number < graph.edges.size(); ++number) {
    if (!graph.edges[number].is(StreetEdge::kBridge)) continue;
    for (int sample = 0; sample < kSamples; ++sample) {
      const float along_m = graph.edges[number].length_m * (static_cast<float>(sample) + 0.5F) / kSamples;
      const geo::Vec2 at = pose_along(graph.line(number), along_m).at;
      if (const auto deck = decks.at(at)) carried[*deck][number].push_back(at);
    }
  }
  for (const auto& lines : carried) {
    city::StreetClass main = city::StreetClass::steps;
    for (const auto& [number, line] : lines) main = std::min(main, graph.edges[number].kind);
    for (const auto& [number, line] : lines) {
      StreetEdge& edge = graph.edges[number];
      if (edge.kind != main || line.size() < kSamples / 4 || !edge.walkable() || edge.is(StreetEdge::kNoWalkers))
        continue;
      const Room room = measure_room(line, geo::length(line), edges_of_decks);
      const auto widen = [&](float& pavement_m, float room_m) {
        if (room_m < Room::kUnboundedM) pavement_m = std::max(pavement_m, room_m - edge.width_m / 2 - kParapetM);
      };
      widen(edge.left_pavement_m, room.left_m);
      widen(edge.right_pavement_m, room.right_m);
    }
  }
}

}  // namespace parisians::bake
