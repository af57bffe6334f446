#pragma once

#include "parisians/sim/actor_system.hpp"
#include "parisians/sim/flocks/roosts.hpp"

namespace parisians::sim {

/// The ActorSystem for all the city's birds, and for the flock of the boids tutorial (messages::Lesson).
class Flocks : public ActorSystem {
 public:
  /// The most birds that AddBirds commands may add, in total.
  static constexpr size_t kMostAdded = 1500;

  Flocks(const city::City& city, const config::WorldSettings& settings, uint64_t seed, TimeMs now);

  void step(const TickContext& tick) override;
  void obey(const messages::Command& command, TimeMs now) override;
  void configure(const config::WorldSettings& settings) override;

  void observe(const messages::ViewQuery& query, messages::Snapshot& snapshot) const override;
  [[nodiscard]] std::vector<messages::TraceRow> trace(TimeMs time) const override;
  [[nodiscard]] std::span<const Flock> all() const { return flocks_; }
  [[nodiscard]] size_t birds() const { return birds_; }
  [[nodiscard]] uint64_t hash() const override;

 private:
  void apply(const messages::Startle& tap, TimeMs now);
  void apply(const messages::ScatterCrumbs& crumbs, TimeMs now);
  void apply(const messages::AddBirds& order, TimeMs now);
  void apply(const messages::Lesson& lesson, TimeMs now);
  void apply(const auto& /*for_another_system*/, TimeMs /*now*/) {}
  Flock& add_flock(Flock::Species species, geo::Vec2 at, size_t birds, TimeMs now);
  void settle(const city::City& city, size_t birds, TimeMs now);
  void rest(Flock& flock, const TickContext& tick);
  void startle(Flock& flock, geo::Vec2 from, TimeMs now);
  void wake(const Flock& flock, TimeMs when);
  void teach(TimeMs now);

  Roosts roosts_;
  FlockRules rules_;
  double kestrel_chance_ = 0;
  base::Random random_;
  Scheduler scheduler_;
  Boids boids_;
  std::vector<Flock> flocks_;
  std::vector<TimeMs> due_;  ///< When each flock is next due, to detect stale wake-ups: Scheduler cannot cancel one.
  size_t birds_ = 0;
  size_t added_ = 0;
  std::optional<messages::ScatterCrumbs> crumbs_;
  TimeMs crumbs_until_ = 0;
  std::optional<Flock> lesson_flock_;  ///< The Lesson's flock.
  messages::Lesson::Step lesson_step_ = messages::Lesson::Step::none;
  TimeMs next_lesson_tick_ = 0;
};

}  // namespace parisians::sim
