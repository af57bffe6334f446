#pragma once

#include "parisians/messages/birds.hpp"
#include "parisians/sim/flocks/boids.hpp"
#include "parisians/sim/scheduler.hpp"

namespace parisians::sim {

inline constexpr TimeMs kFlapMs = 2 * kTickMs;
inline constexpr float kFlapS = static_cast<float>(kFlapMs) / 1000;

/// Birds that rest, rise and settle together. At rest nothing is computed: their pecking about follows from the time.
class Flock {
 public:
  using Species = messages::BirdView::Kind;

  Flock(Species kind, geo::Vec2 home, base::Random stream) : species(kind), roost(home), random(stream), spot_(home) {}

  /// The radius of the ground that so many birds take up.
  static float spread_m(size_t birds);

  /// Adds a bird, which is resting if the flock is.
  void add(uint32_t id, geo::Vec2 at);
  /// They burst up away from a point, and stay up until `until`.
  void take_off(geo::Vec2 from, TimeMs now, TimeMs until);
  /// Where they will come down.
  void aim_for(geo::Vec2 spot);
  void send_kestrel(TimeMs now);
  /// One step of a flock that is in the air. Its sky's target is its own to move.
  void fly(Boids& boids, const FlockRules& rules, TimeMs now);

  void observe(const geo::Box& box, TimeMs time, std::vector<messages::BirdView>& views) const;
  [[nodiscard]] bool is_resting() const { return landed_ == birds_.size(); }
  [[nodiscard]] bool is_landing(TimeMs now) const { return now >= lands_at_; }
  [[nodiscard]] geo::Vec2 spot() const { return spot_; }
  [[nodiscard]] geo::Vec2 middle() const { return middle_; }
  [[nodiscard]] std::span<const Bird> birds() const { return birds_; }

  Species species;
  geo::Vec2 roost;
  base::Random random;
  FlockEnvironment sky;
  bool wanders = true;  ///< After a target. Only a lesson's flock has none.
  TimeMs calm_until = INT64_MIN;

 private:
  void move_target(TimeMs now);
  void hunt(const FlockRules& rules, TimeMs now);
  void come_down(TimeMs now);
  [[nodiscard]] geo::Vec2 perch_of(size_t place, uint32_t id) const;

  std::vector<Bird> birds_;  ///< Those flying, then those gliding in, then those on the ground.
  size_t flying_ = 0;
  size_t landed_ = 0;
  geo::Vec2 spot_;
  geo::Vec2 middle_ = spot_;
  geo::Heading bearing_ = 0;
  TimeMs stepped_ = 0;
  TimeMs lands_at_ = 0;
  TimeMs hunt_ends_ = 0;
  std::optional<Bird> kestrel_;
};

}  // namespace parisians::sim
