#pragma once

#include "parisians/sim/traffic/road_crossing.hpp"
#include "parisians/sim/walkers/local_avoidance.hpp"
#include "parisians/sim/walkers/wander.hpp"

namespace parisians::sim {

/// Gets walkers across roads. A leg that would lead into traffic is cut at the kerb, and the whole road is then crossed
/// in one leg that drivers are told of, so no walker ever stands or decides in the path of a vehicle.
class Kerbs {
 public:
  Kerbs(const city::City& city, const Wander& wander, const LocalAvoidance& avoidance, const Traffic& traffic)
      : city_(city), wander_(wander), avoidance_(avoidance), traffic_(traffic) {}

  /// Cuts or replaces the walker's newly chosen leg if it meets traffic. Returns the extra looks taken. Any thread may
  /// call it.
  int check(Walker& walker, LookScratch& scratch) const;
  /// Decides whether a walker at a kerb crosses, waits or turns away, and appends their requests to drivers. Returns
  /// false if the road has no far side to cross to. Any thread may call it.
  bool decide(Walker& walker, const Party& party, const LocalAvoidance::Decider& decider,
              std::vector<CrossingRequest>& requests) const;

 private:
  /// A candidate straight line from the kerb to the far side. Lower `cost` is better.
  struct Way {
    Point end;
    float cost = 0;
    bool crosses = false;
    bool is_marked = false;  ///< The line never touches the carriageway outside a marked crossing.
  };

  [[nodiscard]] std::optional<Way> way_over(const Walker& walker, geo::Vec2 ahead, float most_m, float firm_m,
                                            float most_cost) const;
  [[nodiscard]] city::Ground ground_at(geo::Vec2 at, city::Level level) const { return city_.ground.at(at, level); }
  [[nodiscard]] geo::Vec2 on_map(Point point) const { return to_map(city_.ground.frame(), point); }
  [[nodiscard]] RoadCrossing crossing(Point from, Point to, const Walker& walker) const;
  [[nodiscard]] city::GroundSet ground_under(const Leg& leg) const;
  bool step_out(Walker& walker, const Party& party, const LocalAvoidance::Decider& decider,
                const RoadCrossing& straight, bool is_bold, std::vector<CrossingRequest>& requests) const;
  bool thread_through(Walker& walker, const Party& party, const LocalAvoidance::Decider& decider,
                      std::vector<CrossingRequest>& requests) const;
  void stop_at_kerb(Walker& walker, float danger_m) const;
  [[nodiscard]] std::optional<Point> refuge_by(const Walker& walker, Point mark) const;
  [[nodiscard]] std::optional<Point> far_side(const Walker& walker) const;

  const city::City& city_;
  const Wander& wander_;
  const LocalAvoidance& avoidance_;
  const Traffic& traffic_;
};

}  // namespace parisians::sim
