#include "network.hpp"

#include "parisians/base/prefetch.hpp"

namespace parisians::bake {

using city::WalkGuide;

namespace {

/// How many components get routes, given their sizes from the largest down. A far bank or a second island does; a
/// courtyard that is cut off does not, or it would capture those who stand beside it.
uint32_t count_served(std::span<const uint32_t> members) {
  constexpr uint32_t kDistrictNodes = 500;
  constexpr uint32_t kLeastNodes = 12;
  if (members.empty()) return 1;
  const uint32_t least = std::clamp(members.front() / 10, kLeastNodes, kDistrictNodes);
  return 1 +
         static_cast<uint32_t>(std::ranges::count_if(members.subspan(1), [&](uint32_t size) { return size >= least; }));
}

/// Renumbers the nodes by grid cell, which indexes them spatially and is cache-friendly. Drops tiny components.
WalkNetwork pack(const Draft& draft) {
  constexpr float kGridM = 48;
  constexpr uint32_t kLeastPieceNodes = 4;
  const std::vector<uint32_t> piece = draft.pieces();
  std::vector<uint32_t> members(draft.size());
  for (const uint32_t number : piece) ++members[number];
  std::vector<geo::Box> boxes(draft.size());
  for (uint32_t node = 0; node < draft.size(); ++node) {
    const bool is_scrap = piece[node] > UINT16_MAX || members[piece[node]] < (piece[node] == 0 ? 2 : kLeastPieceNodes);
    if (!is_scrap) boxes[node].add(draft.on_map(node));
  }
  const geo::BoxIndex by_place(boxes, draft.box(), kGridM);
  const geo::BoxIndexView order = by_place.view();
  std::vector<uint32_t> number_of(draft.size());
  for (uint32_t i = 0; i < order.items.size(); ++i) number_of[order.items[i]] = i;

  WalkNetwork network{.grid = order.grid, .first_in_cell = {order.starts.begin(), order.starts.end()}};
  network.served_components = count_served(members);
  network.nodes.reserve(order.items.size());
  for (const uint32_t node : order.items) {
    network.nodes.push_back({draft.point(node), static_cast<uint32_t>(network.links.size()),
                             static_cast<uint16_t>(draft.links_of(node).size()), static_cast<uint16_t>(piece[node])});
    for (city::WalkLink link : draft.links_of(node)) {
      link.to = number_of[link.to];
      network.links.push_back(link);
    }
  }
  return network;
}

/// The node of the largest component that lies farthest in `direction`.
uint32_t outermost(std::span<const city::WalkNode> nodes, geo::Vec2 direction) {
  const auto rank = [&](const city::WalkNode& node) {
    return std::pair(node.component == 0, dot(city::Point{}.step_to(node.at), direction));
  };
  const auto found =
      std::max_element(nodes.begin(), nodes.end(), [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
  return static_cast<uint32_t>(found - nodes.begin());
}

/// Each node's distance from `start` in WalkGuide's steps, or UINT32_MAX. It is Dial's algorithm: a link is a few
/// hundred steps at most, so a ring of buckets can do the work of Dijkstra's heap.
std::vector<uint32_t> steps_from(const city::Walkways& ways, uint32_t start) {
  constexpr size_t kBuckets = 512;
  static_assert(city::Walkways::kLongestLinkM * 100 < kBuckets * WalkGuide::kStepCm);
  std::vector<uint32_t> steps(ways.nodes.size(), UINT32_MAX);
  std::vector<std::vector<uint32_t>> buckets(kBuckets);
  uint32_t farthest = 0;
  const auto reach = [&](uint32_t node, uint32_t so_far) {
    if (so_far >= steps[node]) return;
    steps[node] = so_far;
    buckets[so_far % kBuckets].push_back(node);
    farthest = std::max(farthest, so_far);
    base::prefetch(ways.links_of(node).data());
  };
  reach(start, 0);
  for (uint32_t so_far = 0; so_far <= farthest; ++so_far) {
    for (std::vector<uint32_t>& bucket = buckets[so_far % kBuckets]; !bucket.empty();) {
      const uint32_t node = bucket.back();
      bucket.pop_back();
      if (steps[node] < so_far) continue;
      for (const city::WalkLink& link : ways.links_of(node))
        reach(link.to, so_far + link.length_cm / WalkGuide::kStepCm);
    }
  }
  return steps;
}

std::vector<WalkGuide> measure_from_beacons(const city::Walkways& ways, base::ThreadPool& pool) {
  std::vector<WalkGuide> guide(ways.nodes.size());
  if (guide.empty()) return guide;
  pool.for_each(WalkGuide::kBeacons, 1, [&](size_t beacon) {
    // Opposite beacons give much the same bound, so the second half of them is rotated by half a step.
    const float turn = static_cast<float>(beacon) + (beacon < WalkGuide::kBeacons / 2 ? 0 : 0.5F);
    const uint32_t start = outermost(ways.nodes, geo::polar(2 * geo::kPi * turn / WalkGuide::kBeacons));
    const std::vector<uint32_t> steps = steps_from(ways, start);
    for (uint32_t node = 0; node < guide.size(); ++node) guide[node].steps[beacon] = static_cast<uint16_t>(steps[node]);
  });
  return guide;
}

}  // namespace

WalkNetwork finish_walkways(Draft draft, std::span<const Gap> gaps, base::ThreadPool& pool) {
  mend(draft, gaps);
  thin(draft);
  thin(draft);
  span_squares(draft);
  WalkNetwork network = pack(draft);
  network.guide = measure_from_beacons(network.view(), pool);
  return network;
}

}  // namespace parisians::bake
