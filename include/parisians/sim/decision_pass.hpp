#pragma once

#include "parisians/sim/errands/errands.hpp"
#include "parisians/sim/traffic/kerbs.hpp"

namespace parisians::sim {

/// The heart of a tick: everyone whose leg has ended chooses the next. Each changes only themselves, and sees the rest
/// as the last tick left them, so the work can be shared between threads, and between frames, with one result.
class DecisionPass {
 public:
  DecisionPass(const city::City& city, const config::Settings& settings, TimeMs start, Walkers& walkers,
               Errands& errands, Traffic& traffic);
  void configure(const config::Settings& settings) { avoidance_.configure(settings); }

  void begin(TimeMs now);
  /// Takes that share of the turns that are left.
  void run(double share, base::ThreadPool& pool);
  /// Whether there are enough of them for a thread to be worth waking.
  [[nodiscard]] bool are_many() const { return due_.size() > 400; }

  /// These two pass on what came of them, in the order of the leaders. They touch nothing in common.
  std::span<const WalkerEvent> commit_legs();
  void announce_legs();

  [[nodiscard]] const ProximityGrid& proximity() const { return proximity_; }
  [[nodiscard]] uint64_t looks() const { return looks_; }

 private:
  static constexpr size_t kBatch = 128;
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
  void prefetch_surroundings(uint32_t leader) const;
  void prefetch_last(uint32_t leader) const;

  city::GroundFrame frame_;
  Walkers& walkers_;
  Errands& errands_;
  Traffic& traffic_;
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
