#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

namespace parisians::city {

/// Dijkstra's shortest-path search, over any graph that has `links_of(node)`. The bake looks for detours with it, and
/// tests check the router against it.
class PlainSearch {
 public:
  static constexpr uint32_t kNever = UINT32_MAX;

  explicit PlainSearch(size_t nodes) : distance_(nodes, kNever) {}

  /// The length of the shortest path in cm, or `kNever` if there is none within `most`. The search stops on reaching
  /// `to`.
  template <class Network>
  uint32_t run(const Network& network, uint32_t from, uint32_t to, uint32_t most = kNever - 1) {
    for (const uint32_t node : seen_) distance_[node] = kNever;
    seen_.clear();
    heap_.clear();
    reach(from, 0);
    while (!heap_.empty()) {
      std::pop_heap(heap_.begin(), heap_.end(), std::greater());
      const auto node = static_cast<uint32_t>(heap_.back());
      const auto so_far = static_cast<uint32_t>(heap_.back() >> 32U);
      heap_.pop_back();
      if (node == to) return so_far;
      if (so_far > distance_[node]) continue;
      for (const auto& link : network.links_of(node)) {
        const uint32_t onward = so_far + link.length_cm;
        if (onward <= most && onward < distance_[link.to]) reach(link.to, onward);
      }
    }
    return kNever;
  }

  /// The distance from the start to `node`. Valid after a `run` that did not reach its goal.
  [[nodiscard]] uint32_t distance(uint32_t node) const { return distance_[node]; }

 private:
  void reach(uint32_t node, uint32_t so_far) {
    if (distance_[node] == kNever) seen_.push_back(node);
    distance_[node] = so_far;
    heap_.push_back(uint64_t{so_far} << 32U | node);
    std::push_heap(heap_.begin(), heap_.end(), std::greater());
  }

  std::vector<uint32_t> distance_;
  std::vector<uint32_t> seen_;
  std::vector<uint64_t> heap_;
};

}  // namespace parisians::city
