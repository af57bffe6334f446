#pragma once

#include "parisians/messages/birds.hpp"
#include "parisians/sim/flocks/boids.hpp"
#include "parisians/sim/scheduler.hpp"

namespace parisians::sim {

inline constexpr TimeMs kFlapMs = 2 * kTickMs;
inline constexpr float kFlapS = static_cast<float>(kFlapMs) / 1000;

/// Birds that rest, take off and land together. A resting flock is not stepped: its pecking is a function of time.
class Flock {
 public:
  using Species = messages::BirdView::Kind;

  Flock(Species kind, geo::Vec2 home, base::Random stream) : species(kind), roost(home), random(stream), spot_(home) {}

  /// The radius of the ground that a resting flock of this size covers.
  static float spread_m(size_t birds);
  /// How far from the middle of such a flock a bird may rest. Gulls string themselves out, well beyond its spread.
  static float reach_m(Species species, size_t birds);

  /// Adds a bird, which is resting if the flock is.
  void add(uint32_t id, geo::Vec2 at);
  /// The birds take off away from `from`, and start to land at `until`.
  void take_off(geo::Vec2 from, TimeMs now, TimeMs until);
  /// Sets where the flock will land.
  void aim_for(geo::Vec2 spot);
  void send_kestrel(TimeMs now);
  /// Advances an airborne flock by kFlapMs. If `wanders`, also moves `sky.target`.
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
  bool wanders = true;  ///< Whether the flock chases a moving target. False only in the early steps of a Lesson.
  TimeMs calm_until = INT64_MIN;

 private:
  void move_target(TimeMs now);
  void hunt(const FlockRules& rules, TimeMs now);
  void come_down(TimeMs now);
  [[nodiscard]] geo::Vec2 perch_of(size_t place, uint32_t id) const;

  std::vector<Bird> birds_;  ///< Ordered: flying, then gliding in to land, then on the ground.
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
