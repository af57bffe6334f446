#pragma once

#include "parisians/sim/traffic/crossing.hpp"
#include "parisians/sim/walkers/walkers.hpp"

namespace parisians::sim {

/// Where walkers meet traffic. A leg that would lead into it is cut at the kerb, and the whole road is then crossed in
/// one leg that drivers know of, so nobody ever stands, or makes up their mind, in the way of a vehicle.
class Kerbs {
 public:
  Kerbs(const city::City& city, const Manner& manner, Traffic& traffic)
      : city_(city), manner_(manner), traffic_(traffic) {}

  /// Checks the leg that a walker has just chosen. Returns the further looks that took. Any thread may call it.
  int check(Walker& walker, LookScratch& scratch) const;
  /// What someone does whose leg has ended at a kerb. `better_side` may move the end of their leg over the road.
  /// Any thread may call it.
  Decision decide(Walker& walker, const std::function<std::optional<Point>(const Walker&)>& better_side) const;
  /// Tells the drivers and the lights of those who have stepped out, or wish to.
  void answer(std::span<const Caller> callers, std::span<const Walker> walkers, TimeMs now);

 private:
  struct Way {
    Point end;
    float cost = 0;
    bool crosses = false;
  };

  [[nodiscard]] std::optional<Way> way_over(const Walker& walker, geo::Vec2 ahead, float most_m, float firm_m) const;
  [[nodiscard]] city::Ground ground_at(geo::Vec2 at, city::Level level) const { return city_.ground.at(at, level); }
  [[nodiscard]] geo::Vec2 on_map(Point point) const { return to_map(city_.ground.frame(), point); }
  [[nodiscard]] Crossing crossing(Point from, Point to, const Walker& walker) const;
  [[nodiscard]] bool touches(const Leg& leg, city::GroundSet ground) const;
  void stop_at_kerb(Walker& walker, float danger_m) const;
  [[nodiscard]] std::optional<Point> far_side(const Walker& walker) const;

  const city::City& city_;
  const Manner& manner_;
  Traffic& traffic_;
};

}  // namespace parisians::sim
