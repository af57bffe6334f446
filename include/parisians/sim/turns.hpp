#pragma once

#include "parisians/sim/errands/errands.hpp"
#include "parisians/sim/traffic/kerbs.hpp"

namespace parisians::sim {

/// The heart of a tick: everyone whose leg has ended chooses the next. Each changes only themselves, and sees the rest
/// as the last tick left them, so the work can be shared between threads, and between frames, with one result.
class Turns {
 public:
  Turns(const city::City& city, const config::Settings& settings, TimeMs start, Walkers& walkers, Errands& errands,
        Traffic& traffic);
  void retune(const config::Settings& settings) { courtesy_.retune(settings); }

  void begin(TimeMs now);
  /// Takes that share of the turns that are left.
  void take(double share, base::Crew& crew);
  /// Whether there are enough of them for a thread to be worth waking.
  [[nodiscard]] bool are_many() const { return due_.size() > 400; }

  /// These two pass on what came of them, in the order of the lookers. They touch nothing in common.
  std::span<const Caller> commit_legs();
  void announce_legs();

  [[nodiscard]] const Intentions& intentions() const { return intentions_; }
  [[nodiscard]] uint64_t looks() const { return looks_; }

 private:
  static constexpr size_t kBatch = 128;
  struct alignas(64) Outcome {
    std::vector<Walkers::Change> changes;
    std::vector<Caller> callers;
    std::vector<Intentions::Intention> intentions;
    std::vector<Intentions::Intention> withdrawn;
    std::vector<Plea> pleas;
    uint64_t looks = 0;
  };

  void take_batch(size_t batch);
  void take_turn(uint32_t looker, LookScratch& scratch, Outcome& outcome);
  void fetch_surroundings(uint32_t looker) const;
  void fetch_last(uint32_t looker) const;

  city::GroundFrame frame_;
  Walkers& walkers_;
  Errands& errands_;
  Traffic& traffic_;
  Intentions intentions_;
  Courtesy courtesy_;
  Kerbs kerbs_;
  TimeMs now_ = 0;
  std::vector<uint32_t> due_;
  std::vector<Outcome> outcomes_;
  size_t batches_ = 0;
  size_t batches_taken_ = 0;
  std::vector<Caller> callers_;
  uint64_t looks_ = 0;
};

}  // namespace parisians::sim
