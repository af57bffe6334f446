#pragma once

#include "parisians/sim/errands/errands.hpp"
#include "parisians/sim/traffic/kerbs.hpp"
#include "parisians/sim/transit/right_of_way.hpp"

namespace parisians::sim {

/// The main pass of a tick: every leader whose leg has ended chooses the next leg. A decision writes only its own
/// leader and reads all other state as the last tick left it, so the result does not depend on the number of threads or
/// on how the tick is sliced.
class DecisionPass {
 public:
  DecisionPass(const city::City& city, const config::WorldSettings& settings, TimeMs start, Walkers& walkers,
               Errands& errands, Traffic& traffic, const RightOfWay& right_of_way);
  void configure(const config::WorldSettings& settings) { avoidance_.configure(settings); }

  /// Takes the leaders who are due from the scheduler, and groups them into batches.
  void begin(TimeMs now);
  /// Runs up to `batches` of the remaining batches for each thread of `pool`.
  void run(size_t batches, base::ThreadPool& pool);
  [[nodiscard]] bool is_done() const { return batches_run_ == batches_; }
  /// Whether this tick has enough decisions for a second thread to be worth waking.
  [[nodiscard]] bool are_many() const { return due_.size() > 400; }

  /// Hands the new legs to the scheduler and the leg index, and gathers `events`.
  void commit_legs();
  /// Hands the new legs to the proximity grid, and crossing requests to the traffic. Safe in parallel with
  /// `commit_legs`.
  void announce_legs();
  /// What the leaders ask of Errands after this tick's decisions, in the order of the leaders.
  [[nodiscard]] std::span<const WalkerEvent> events() const { return events_; }

  [[nodiscard]] const LocalAvoidance& avoidance() const { return avoidance_; }
  [[nodiscard]] const ProximityGrid& proximity() const { return proximity_; }
  [[nodiscard]] uint64_t looks() const { return looks_; }

 private:
  static constexpr size_t kBatch = 128;
  /// The output of one batch of decisions. Cache-line aligned, so that threads do not share a line.
  struct alignas(64) Outcome {
    std::vector<Walkers::Change> changes;
    std::vector<WalkerEvent> events;
    std::vector<ProximityGrid::Entry> posted;
    std::vector<ProximityGrid::Entry> withdrawn;
    std::vector<CrossingRequest> requests;
    uint64_t looks = 0;
  };

  void run_batch(size_t batch);
  void decide(uint32_t leader, LookScratch& scratch, Outcome& outcome);
  void choose_leg(uint32_t leader, Walker& walker, const Party& party, LookScratch& scratch, Outcome& outcome);
  void prefetch_surroundings(uint32_t leader) const;
  void prefetch_last(uint32_t leader) const;

  const city::GroundMap& ground_;
  Walkers& walkers_;
  Errands& errands_;
  Traffic& traffic_;
  const RightOfWay& right_of_way_;
  ProximityGrid proximity_;
  LocalAvoidance avoidance_;
  Kerbs kerbs_;
  TimeMs now_ = 0;
  std::vector<uint32_t> due_;
  std::vector<Outcome> outcomes_;
  size_t batches_ = 0;
  size_t batches_run_ = 0;
  std::vector<WalkerEvent> events_;
  uint64_t looks_ = 0;
};

}  // namespace parisians::sim
