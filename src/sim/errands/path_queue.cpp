#include "parisians/sim/errands/path_queue.hpp"

#include <atomic>

namespace parisians::sim {
namespace {

/// The cost charged for finding the network's entries at both ends, in nodes settled.
constexpr uint32_t kOverhead = 40;

constexpr uint32_t kMostWork = 100000;

}  // namespace

std::span<const PathQueue::Search> PathQueue::step(int64_t budget, const Prepare& prepare, base::ThreadPool& pool) {
  // Fewer searches than this take less time than it does to wake a thread.
  constexpr size_t kLeastForThread = 8;
  batch_.clear();
  credit_ = std::min(credit_ + budget, budget);
  for (; credit_ > std::ssize(batch_) * int64_t{kUsualWork} && !waiting_.empty(); waiting_.pop_front()) {
    if (Search search{.leader = waiting_.front()}; prepare(search)) batch_.push_back(search);
  }
  const size_t threads = std::clamp<size_t>(batch_.size() / kLeastForThread, 1, pool.size());
  while (routers_.size() < threads) routers_.emplace_back(ways_);
  std::atomic<size_t> next = 0;
  pool.for_each(threads, 1, [&](size_t thread) {
    for (size_t i = next++; i < batch_.size(); i = next++) run(batch_[i], routers_[thread]);
  });
  for (const Search& search : batch_) {
    credit_ -= search.work;
    work_ += search.work;
  }
  return batch_;
}

void PathQueue::run(Search& search, Router& router) const {
  search.work = kOverhead;
  const auto start = ways_.entry_near(ground_, search.from, search.level);
  const auto goal = ways_.entry_near(ground_, search.to);
  if (!start || !goal) return;
  const auto away = [&](uint32_t node, city::Point point) { return length(ways_.nodes[node].at.step_to(point)); };
  // Returns the two nodes of an entry's link, first the one more likely to be on the shortest path.
  const auto ends = [&](const city::Walkways::Entry& entry, city::Point far) {
    const bool first =
        away(entry.from, entry.at) + away(entry.from, far) < away(entry.to, entry.at) + away(entry.to, far);
    return first ? std::pair(entry.from, entry.to) : std::pair(entry.to, entry.from);
  };
  const auto [leave_by, behind] = ends(*start, goal->at);
  const auto [arrive_by, beyond] = ends(*goal, start->at);
  std::vector<uint32_t> nodes{behind, leave_by};
  float path_m = 0;
  if (std::minmax(start->from, start->to) == std::minmax(goal->from, goal->to)) {
    if (away(behind, start->at) > away(behind, goal->at)) std::swap(nodes[0], nodes[1]);
  } else {
    auto path = router.find(leave_by, arrive_by, kMostWork, search.toll);
    search.work += router.work();
    if (!path) return;
    nodes = std::move(path->nodes);
    path_m = static_cast<float>(path->length_cm) / 100;
    if (nodes.size() < 2 || nodes[1] != behind) nodes.insert(nodes.begin(), behind);
    if (nodes[nodes.size() - 2] != beyond) nodes.push_back(beyond);
  }
  const float cell_m = ground_.frame().cell_m;
  const Route route(ways_, cell_m, nodes, start->at, goal->at, search.level);
  const float ends_m =
      (length(search.from.step_to(start->at)) + length(search.to.step_to(goal->at))) * cell_m / city::Point::kPerCell;
  search.length_m = ends_m + (route.was_cut() ? path_m : route.left_m());
  search.route = route;
}

}  // namespace parisians::sim
