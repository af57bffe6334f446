#include <tuple>

#include "parisians/base/disjoint_sets.hpp"
#include "parisians/city/plain_search.hpp"
#include "steps.hpp"

namespace parisians::bake {

using city::PlainSearch;
using city::WalkLink;

namespace {

/// A link that could be added.
struct Repair {
  uint32_t cost = 0;
  uint32_t from = 0;
  WalkLink link;

  bool operator<(const Repair& other) const {
    return std::tie(cost, from, link.to) < std::tie(other.cost, other.from, other.link.to);
  }
};

class Mender {
 public:
  explicit Mender(Draft& draft) : draft_(draft), index_(draft.index()), search_(draft.size()) {}

  void bridge(const Gap& gap) {
    constexpr float kSlackM = 7;
    const std::vector<uint32_t> lefts = nodes_near(gap.left, kSlackM, 3);
    const std::vector<uint32_t> rights = nodes_near(gap.right, kSlackM, 3);
    if (lefts.empty() || rights.empty() || is_within(lefts.front(), rights.front(), gap.detour_m)) return;
    std::vector<Repair> patches;
    for (const uint32_t left : lefts) {
      for (const uint32_t right : rights) offer(left, right, patches);
    }
    apply_best(patches, gap.detour_m);
  }

  /// Extends a footway that stops just short of another.
  void continue_dead_end(uint32_t node) {
    constexpr float kReachM = 20;
    constexpr float kDetourM = 250;
    if (draft_.links_of(node).size() != 1 || !draft_.on_top(node)) return;
    const geo::Vec2 at = draft_.on_map(node);
    const geo::Vec2 onward = at - draft_.on_map(draft_.links_of(node).front().to);
    std::vector<Repair> patches;
    for (const uint32_t other : nodes_near(at, kReachM, 6)) {
      if (dot(draft_.on_map(other) - at, onward) > 0) offer(node, other, patches);
    }
    apply_best(patches, kDetourM);
  }

  /// Connects the components by the cheapest links, as in Kruskal's algorithm.
  void join_pieces() {
    const std::vector<uint32_t> piece = draft_.pieces();
    std::vector<Repair> patches;
    for (uint32_t node = 0; node < draft_.size(); ++node) {
      if (piece[node] == 0 || !draft_.on_top(node) || draft_.links_of(node).empty()) continue;
      int tries = 12;
      for (const uint32_t other : nodes_near(draft_.on_map(node), 50, SIZE_MAX)) {
        if (piece[other] != piece[node] && tries-- > 0) offer(node, other, patches);
      }
    }
    std::sort(patches.begin(), patches.end());
    base::DisjointSets sets(draft_.size());
    for (const Repair& patch : patches) {
      const uint32_t a = sets.find(piece[patch.from]);
      const uint32_t b = sets.find(piece[patch.link.to]);
      if (a != b && draft_.join(patch.from, patch.link)) sets.join(a, b);
    }
  }

 private:
  /// Up to `most` linked nodes within `reach_m` of `at`, the nearest first.
  [[nodiscard]] std::vector<uint32_t> nodes_near(geo::Vec2 at, float reach_m, size_t most) const {
    std::vector<std::pair<float, uint32_t>> found;
    index_.view().near(geo::Box::around(at, reach_m), [&](uint32_t node) {
      const float away_m = distance(at, draft_.on_map(node));
      if (away_m <= reach_m && !draft_.links_of(node).empty()) found.emplace_back(away_m, node);
    });
    std::sort(found.begin(), found.end());
    std::vector<uint32_t> nodes(std::min(most, found.size()));
    for (size_t i = 0; i < nodes.size(); ++i) nodes[i] = found[i].second;
    return nodes;
  }

  bool is_within(uint32_t a, uint32_t b, float most_m) {
    return search_.run(draft_, a, b, static_cast<uint32_t>(most_m * 100)) != PlainSearch::kNever;
  }

  void offer(uint32_t a, uint32_t b, std::vector<Repair>& patches) const {
    const auto link = draft_.try_link(a, b, city::kWalkable);
    if (!link) return;
    uint32_t cost = 0;
    in_plain_sight(draft_.point(a), draft_.point(b), [&](city::Cell cell) {
      const city::Ground ground = draft_.ground().at(city::Level::top, cell);
      cost += 1 + (city::kFootways.has(ground) ? 0 : 2) + (ground == city::Ground::carriageway ? 4 : 0);
      return true;
    });
    patches.push_back({cost, a, *link});
  }

  void apply_best(const std::vector<Repair>& patches, float detour_m) {
    const auto best = std::min_element(patches.begin(), patches.end());
    if (best != patches.end() && !is_within(best->from, best->link.to, detour_m)) draft_.join(best->from, best->link);
  }

  Draft& draft_;
  geo::BoxIndex index_;
  PlainSearch search_;
};

}  // namespace

void mend(Draft& draft, std::span<const Gap> gaps) {
  Mender mender(draft);
  for (const Gap& gap : gaps) mender.bridge(gap);
  for (uint32_t node = 0; node < draft.size(); ++node) mender.continue_dead_end(node);
  mender.join_pieces();
}

}  // namespace parisians::bake
