#pragma once

#include <deque>
#include <functional>
#include <vector>

#include "parisians/base/thread_pool.hpp"
#include "parisians/sim/errands/route.hpp"
#include "parisians/sim/journeys/router.hpp"

namespace parisians::sim {

/// A queue of pathfinding requests, served in order within a budget of work for each tick. Later ticks repay what one
/// tick overspends, so the budget holds on average however long a search takes.
class PathQueue {
 public:
  /// The typical cost of one search, in nodes settled.
  static constexpr uint32_t kUsualWork = 200;

  /// One leader's pathfinding request, and its result.
  struct Search {
    uint32_t leader = 0;
    city::Point from;
    city::Level level = city::Level::top;
    city::Point to;
    Toll toll;
    std::optional<Route> route;  ///< Nothing if the target cannot be reached.
    float length_m = 0;
    uint32_t work = 0;
  };
  /// Called just before a search runs, to fill in its start and goal. Returns false if the search is no longer wanted.
  using Prepare = std::function<bool(Search&)>;

  PathQueue(const city::GroundMap& ground, const city::Walkways& ways) : ground_(ground), ways_(ways) {}

  void ask(uint32_t leader, bool urgent) { urgent ? waiting_.push_front(leader) : waiting_.push_back(leader); }
  /// Runs as many waiting searches as `budget`, in nodes settled, usually pays for. The results are valid until the
  /// next call.
  std::span<const Search> step(int64_t budget, const Prepare& prepare, base::ThreadPool& pool);

  [[nodiscard]] size_t waiting() const { return waiting_.size(); }
  [[nodiscard]] uint64_t work() const { return work_; }

 private:
  void run(Search& search, Router& router) const;

  const city::GroundMap& ground_;
  const city::Walkways& ways_;
  std::deque<uint32_t> waiting_;
  std::vector<Search> batch_;
  std::vector<Router> routers_;  ///< One for each thread that has been needed.
  int64_t credit_ = 0;
  uint64_t work_ = 0;
};

}  // namespace parisians::sim
