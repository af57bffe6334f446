#include "steps.hpp"

namespace parisians::bake {

using city::Ground;
using city::Level;
using city::Point;
using city::WalkLink;
using geo::Vec2;

namespace {

constexpr city::GroundSet kPavedOrUnderpass{Ground::pavement, Ground::path, Ground::square, Ground::underpass};

/// Drops each link of `node` for which a path of two links, through a third node, is almost as short.
void drop_chords(Draft& draft, uint32_t node) {
  const auto has_bypass = [&](const WalkLink& chord) {
    return std::any_of(draft.links_of(node).begin(), draft.links_of(node).end(), [&](const WalkLink& first) {
      const WalkLink* second = first.length_cm < chord.length_cm ? draft.link_between(first.to, chord.to) : nullptr;
      return second != nullptr && second->length_cm < chord.length_cm &&
             first.length_cm + second->length_cm < chord.length_cm + chord.length_cm / 16 + 100;
    });
  };
  for (size_t i = draft.links_of(node).size(); i-- > 0;) {
    const WalkLink chord = draft.links_of(node)[i];
    if (has_bypass(chord)) draft.part(node, chord.to);
  }
}

/// Drops a dead end that is too short to matter.
void drop_stub(Draft& draft, uint32_t node) {
  constexpr uint16_t kShortestStubCm = 400;
  const std::vector<WalkLink>& links = draft.links_of(node);
  if (links.size() == 1 && links.front().length_cm < kShortestStubCm) draft.part(node, links.front().to);
}

/// Whether a line has half a cell of footway to spare on both sides.
bool has_elbow_room(const city::GroundMap& ground, Level level, Point a, Point b) {
  const Vec2 side = right_of(unit(a.step_to(b))) * (0.5F * Point::kPerCell);
  const auto is_clear_at = [&](int x, int y) {
    return is_clear(ground, level, {a.x + x, a.y + y}, {b.x + x, b.y + y}, city::kFootways);
  };
  const int x = geo::round_int(side.x);
  const int y = geo::round_int(side.y);
  return is_clear_at(x, y) && is_clear_at(-x, -y);
}

/// Drops a node that only joins two links, if one link can replace both.
void drop_bend(Draft& draft, uint32_t node) {
  constexpr int kLongestRoadLinkCm = 3000;
  if (draft.links_of(node).size() != 2) return;
  const WalkLink a = draft.links_of(node)[0];
  const WalkLink b = draft.links_of(node)[1];
  if (a.level != b.level || (a.crosses_road + b.crosses_road > 0 && a.length_cm + b.length_cm > kLongestRoadLinkCm))
    return;
  const auto link = draft.try_link(a.to, b.to, city::kFootways, a.level);
  if (!link || link->crosses_road > a.crosses_road + b.crosses_road) return;
  const int saved_cm = a.length_cm + b.length_cm - link->length_cm;
  if (saved_cm > 3 && !has_elbow_room(draft.ground(), a.level, draft.point(a.to), draft.point(b.to))) return;
  if (saved_cm > 600) return;  // The node reaches into a corner that would else be out of sight.
  draft.part(node, a.to);
  draft.part(node, b.to);
  draft.join(a.to, *link);
}

bool has_link_toward(const Draft& draft, uint32_t node, uint32_t other) {
  constexpr float kSameWayCosine = 0.9F;
  const auto way_to = [&](uint32_t end) { return unit(draft.point(node).step_to(draft.point(end))); };
  const Vec2 way = way_to(other);
  return std::any_of(draft.links_of(node).begin(), draft.links_of(node).end(),
                     [&](const WalkLink& link) { return dot(way, way_to(link.to)) > kSameWayCosine; });
}

}  // namespace

bool is_roomy(const city::GroundMap& ground, city::Cell cell, int cells) {
  for (const int y : {0, -cells, cells}) {
    for (const int x : {0, -cells, cells}) {
      if (!kPavedOrUnderpass.has(ground.at(Level::top, {cell.x + x, cell.y + y}))) return false;
    }
  }
  return true;
}

void thin(Draft& draft) {
  for (const auto drop : {drop_chords, drop_stub, drop_bend}) {
    for (uint32_t node = 0; node < draft.size(); ++node) drop(draft, node);
  }
}

void span_squares(Draft& draft) {
  constexpr int kRoomCells = 7;
  constexpr float kReachM = 45;
  const geo::BoxIndex index = draft.index();
  std::vector<std::pair<float, uint32_t>> others;
  for (uint32_t node = 0; node < draft.size(); ++node) {
    if (draft.links_of(node).empty() || !draft.on_top(node)) continue;
    if (!is_roomy(draft.ground(), draft.point(node).cell(), kRoomCells)) continue;
    others.clear();
    index.view().near(geo::Box::around(draft.on_map(node), kReachM), [&](uint32_t other) {
      const float away_m = distance(draft.on_map(node), draft.on_map(other));
      if (away_m < kReachM && !draft.links_of(other).empty()) others.emplace_back(away_m, other);
    });
    std::sort(others.begin(), others.end());
    for (const auto& [away_m, other] : others) {
      if (has_link_toward(draft, node, other) || has_link_toward(draft, other, node)) continue;
      if (const auto link = draft.try_link(node, other, kPavedOrUnderpass)) draft.join(node, *link);
    }
  }
}

}  // namespace parisians::bake
