#pragma once

#include "parisians/sim/traffic/road_crossing.hpp"
#include "parisians/sim/walkers/local_avoidance.hpp"
#include "parisians/sim/walkers/wander.hpp"

namespace parisians::sim {

/// Where walkers meet traffic. A leg that would lead into it is cut at the kerb, and the whole road is then crossed in
/// one leg that drivers know of, so nobody ever stands, or makes up their mind, in the way of a vehicle.
class Kerbs {
 public:
  Kerbs(const city::City& city, const Wander& wander, const LocalAvoidance& avoidance, const Traffic& traffic)
      : city_(city), wander_(wander), avoidance_(avoidance), traffic_(traffic) {}

  /// Checks the leg that a walker has just chosen. Returns the further looks that took. Any thread may call it.
  int check(Walker& walker, LookScratch& scratch) const;
  /// What someone does whose leg has ended at a kerb, and what they ask of the drivers. Any thread may call it.
  void decide(Walker& walker, const Party& party, std::vector<CrossingRequest>& requests) const;

 private:
  struct Way {
    Point end;
    float cost = 0;
    bool crosses = false;
    bool is_marked = false;  ///< It never leaves a crossing for the carriageway.
  };

  [[nodiscard]] std::optional<Way> way_over(const Walker& walker, geo::Vec2 ahead, float most_m, float firm_m,
                                            float most_cost) const;
  [[nodiscard]] city::Ground ground_at(geo::Vec2 at, city::Level level) const { return city_.ground.at(at, level); }
  [[nodiscard]] geo::Vec2 on_map(Point point) const { return to_map(city_.ground.frame(), point); }
  [[nodiscard]] RoadCrossing crossing(Point from, Point to, const Walker& walker) const;
  [[nodiscard]] city::GroundSet ground_under(const Leg& leg) const;
  void step_out(Walker& walker, const Party& party, const RoadCrossing& straight, bool is_bold,
                std::vector<CrossingRequest>& requests) const;
  void stop_at_kerb(Walker& walker, float danger_m) const;
  [[nodiscard]] std::optional<Point> far_side(const Walker& walker) const;

  const city::City& city_;
  const Wander& wander_;
  const LocalAvoidance& avoidance_;
  const Traffic& traffic_;
};

}  // namespace parisians::sim
