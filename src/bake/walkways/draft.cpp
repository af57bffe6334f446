#include "draft.hpp"

#include "parisians/base/disjoint_sets.hpp"

namespace parisians::bake {

using city::Ground;
using city::Point;
using city::WalkLink;

std::optional<WalkLink> survey_link(const city::GroundMap& ground, city::Level level, Point a, Point b,
                                    city::GroundSet allowed) {
  constexpr city::GroundSet kRoad{Ground::carriageway, Ground::crossing};
  const float length_m = length(a.step_to(b)) * ground.frame().cell_m / Point::kPerCell;
  if (a == b || length_m > city::Walkways::kLongestLinkM) return std::nullopt;
  const city::GroundSet there = ground_along(ground, level, a, b);
  if (!there.is_within(allowed)) return std::nullopt;
  const city::GroundSet back = ground_along(ground, level, b, a);
  if (!back.is_within(allowed)) return std::nullopt;
  return WalkLink{0, static_cast<uint16_t>(geo::ceil_int(length_m * 100)), level,
                  static_cast<uint8_t>(there.meets(kRoad) || back.meets(kRoad))};
}

const WalkLink* Draft::link_between(uint32_t a, uint32_t b) const {
  for (const WalkLink& link : links_of(a)) {
    if (link.to == b) return &link;
  }
  return nullptr;
}

uint32_t Draft::add_node(Point at, city::Level level) {
  nodes_.push_back({at, level, {}});
  nodes_.back().links.reserve(3);
  return size() - 1;
}

std::optional<WalkLink> Draft::try_link(uint32_t a, uint32_t b, city::GroundSet allowed, city::Level level) const {
  std::optional<WalkLink> link = survey_link(ground_, level, point(a), point(b), allowed);
  if (link) link->to = b;
  return link;
}

bool Draft::join(uint32_t from, WalkLink link) {
  const uint32_t to = link.to;
  const size_t fullest = std::max(links_of(from).size(), links_of(to).size());
  if (fullest == city::Walkways::kMostLinks || link_between(from, to) != nullptr) return false;
  nodes_[from].links.push_back(link);
  link.to = from;
  nodes_[to].links.push_back(link);
  return true;
}

void Draft::part(uint32_t a, uint32_t b) {
  std::erase_if(nodes_[a].links, [&](const WalkLink& link) { return link.to == b; });
  std::erase_if(nodes_[b].links, [&](const WalkLink& link) { return link.to == a; });
}

std::vector<uint32_t> Draft::pieces() const {
  base::DisjointSets sets(size());
  for (uint32_t node = 0; node < size(); ++node) {
    for (const WalkLink& link : links_of(node)) sets.join(node, link.to);
  }
  std::vector<uint32_t> members(size());
  std::vector<uint32_t> heads;
  for (uint32_t node = 0; node < size(); ++node) {
    if (members[sets.find(node)]++ == 0) heads.push_back(node);
  }
  std::stable_sort(heads.begin(), heads.end(), [&](uint32_t a, uint32_t b) { return members[a] > members[b]; });
  std::vector<uint32_t> piece(size());
  for (uint32_t rank = 0; rank < heads.size(); ++rank) piece[heads[rank]] = rank;
  for (uint32_t node = 0; node < size(); ++node) piece[node] = piece[sets.find(node)];
  return piece;
}

geo::Box Draft::box() const {
  const city::GroundFrame& frame = ground_.frame();
  return {frame.origin_m, to_map(frame, middle_of({frame.columns, frame.rows}))};
}

geo::BoxIndex Draft::index() const {
  std::vector<geo::Box> boxes(size());
  for (uint32_t node = 0; node < size(); ++node) {
    if (on_top(node)) boxes[node].add(on_map(node));
  }
  return {boxes, box(), 16};
}

}  // namespace parisians::bake
