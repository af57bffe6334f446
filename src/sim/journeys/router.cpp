#include "parisians/sim/journeys/router.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>
#include "parisians/base/prefetch.hpp"

namespace parisians::sim {
namespace {

/// The search's state for one node. All zeros until the search reaches the node.
struct Mark {
  static constexpr uint32_t kSettled = 1U << 31U;

  uint32_t spare_cm;  ///< UINT32_MAX minus the path length so far, so that 0 means "not reached".
  uint32_t before;    ///< The previous node on the path, with kSettled in the top bit.
};

/// The open set of A*: a binary min-heap of keys. The smallest key is often the one just added, so that key is held in
/// `held_`, outside the heap.
class Frontier {
 public:
  void clear() {
    heap_.clear();
    held_ = kNone;
  }
  [[nodiscard]] bool empty() const { return held_ == kNone && heap_.empty(); }

  void add(uint64_t key) {
    if (key < held_) std::swap(key, held_);
    if (key == kNone) return;
    heap_.push_back(key);
    rise(heap_.size() - 1, key);
  }

  uint64_t take() {
    uint64_t key = held_;
    held_ = kNone;
    if (heap_.empty() || key < heap_.front()) return key;
    const uint64_t least = heap_.front();
    if (key == kNone) {
      key = heap_.back();
      heap_.pop_back();
    }
    if (!heap_.empty()) replace_least(key);
    return least;
  }

 private:
  static constexpr uint64_t kNone = UINT64_MAX;

  void rise(size_t hole, uint64_t key) {
    for (; hole > 0 && key < heap_[(hole - 1) / 2]; hole = (hole - 1) / 2) heap_[hole] = heap_[(hole - 1) / 2];
    heap_[hole] = key;
  }

  /// Sinks the hole to a leaf, which needs no hard-to-predict branch, and then sifts the key up from there.
  void replace_least(uint64_t key) {
    size_t hole = 0;
    for (size_t child = 1; child + 1 < heap_.size(); child = 2 * hole + 1) {
      child += static_cast<size_t>(heap_[child + 1] < heap_[child]);
      heap_[hole] = heap_[child];
      hole = child;
    }
    if (2 * hole + 2 == heap_.size()) {
      heap_[hole] = heap_.back();
      hole = heap_.size() - 1;
    }
    rise(hole, key);
  }

  std::vector<uint64_t> heap_;
  uint64_t held_ = kNone;
};

}  // namespace

/// A*, with a heuristic from the baked distances to beacons (city::WalkGuide). The heuristic is consistent, so no node
/// is settled twice.
struct Router::Search {
  city::Walkways ways;
  /// From calloc, whose pages cost neither time nor memory until a search touches them.
  std::unique_ptr<Mark, void (*)(void*)> memory;
  std::span<Mark> marks;
  std::vector<uint32_t> reached;
  Frontier frontier;
  city::WalkGuide goal;
  uint32_t work = 0;

  explicit Search(const city::Walkways& walkways)
      : ways(walkways), memory(static_cast<Mark*>(std::calloc(ways.nodes.size() + 1, sizeof(Mark))), std::free) {
    if (!memory) throw std::bad_alloc();
    marks = {memory.get(), ways.nodes.size()};
  }

  void begin(uint32_t from, uint32_t to) {
    for (const uint32_t node : reached) marks[node] = {};
    reached.clear();
    frontier.clear();
    goal = ways.guide.empty() ? city::WalkGuide{} : ways.guide[to];
    reach(from, from, 0);
  }

  void reach(uint32_t node, uint32_t before, uint32_t so_far_cm) {
    Mark& mark = marks[node];
    if (~so_far_cm <= mark.spare_cm) return;
    if (mark.spare_cm == 0) reached.push_back(node);
    mark = {~so_far_cm, before};
    base::prefetch(ways.links.data() + ways.nodes[node].first_link);
    const uint32_t least_cm = so_far_cm + (ways.guide.empty() ? 0 : ways.guide[node].least_cm_to(goal));
    frontier.add(uint64_t{least_cm} << 32U | node);
  }

  bool run(uint32_t to, uint32_t most_work, const Toll& toll) {
    while (!frontier.empty()) {
      const auto node = static_cast<uint32_t>(frontier.take());
      Mark& mark = marks[node];
      if ((mark.before & Mark::kSettled) != 0) continue;
      if (work == most_work) return false;
      ++work;
      mark.before |= Mark::kSettled;
      if (node == to) return true;
      const uint32_t so_far_cm = ~mark.spare_cm;
      const uint32_t factor = toll.covers(ways.nodes[node].at) ? Toll::kFactor : 1;
      for (const city::WalkLink& link : ways.links_of(node)) {
        const uint32_t delay = toll.delays.empty() ? 0 : toll.delays[static_cast<size_t>(&link - ways.links.data())];
        reach(link.to, node, so_far_cm + factor * link.length_cm + delay * toll.delay_cm);
      }
    }
    return false;
  }

  [[nodiscard]] Path trace(uint32_t from, uint32_t to) const {
    Path path{{to}};
    for (uint32_t node = to; node != from; node = path.nodes.back()) {
      path.nodes.push_back(marks[node].before & ~Mark::kSettled);
      path.length_cm += ways.link_between(path.nodes.back(), node)->length_cm;
    }
    std::reverse(path.nodes.begin(), path.nodes.end());
    return path;
  }
};

Router::Router(const city::Walkways& walkways) : search_(std::make_unique<Search>(walkways)) {}
Router::~Router() = default;
Router::Router(Router&& other) noexcept = default;

std::optional<Path> Router::find(uint32_t from, uint32_t to, uint32_t most_work, const Toll& toll) {
  Search& search = *search_;
  const std::span<const city::WalkNode> nodes = search.ways.nodes;
  search.work = 0;
  if (std::max(from, to) >= nodes.size() || nodes[from].component != nodes[to].component) return std::nullopt;
  search.begin(from, to);
  if (!search.run(to, most_work, toll)) return std::nullopt;
  return search.trace(from, to);
}

uint32_t Router::work() const { return search_->work; }

}  // namespace parisians::sim
