#pragma once

#include "parisians/sim/errands/errand.hpp"
#include "parisians/sim/walkers/wander.hpp"

namespace parisians::sim {

/// Chooses a walker's next leg along a Route. It aims the walker's look (see look.hpp) at the route's mark, a point
/// further along that stays in line of sight. Like Wander, it writes only to the walker and route given.
class PathFollower {
 public:
  PathFollower(const city::GroundMap& ground, const city::Walkways& ways, const Wander& wander)
      : ground_(ground), ways_(ways), wander_(wander) {}

  /// `follow` and `close_in` give the walker a leg and add to `looks`. They return false if the mark or the target is
  /// out of sight.
  bool follow(Walker& walker, Route& route, LookScratch& scratch, int& looks) const;
  bool close_in(Walker& walker, Point target, LookScratch& scratch, int& looks) const;

  /// Whether the crowd holds the walker up within a few steps of `mark`. That counts as reaching it: a crowd cannot all
  /// stand on one point, and a ring of people about it would keep each other out for ever.
  [[nodiscard]] bool is_held_by(const Walker& walker, Point mark) const;
  /// Whether the route's mark is on a carriageway or a crossing.
  [[nodiscard]] bool is_on_road(const Route& route) const;
  [[nodiscard]] bool sees_over_footways(const Walker& walker, Point target, city::Level level) const;
  [[nodiscard]] float metres(Point from, Point to) const {
    return length(from.step_to(to)) * ground_.frame().cell_m / Point::kPerCell;
  }

 private:
  void catch_up(Point here, Route& route) const;
  [[nodiscard]] Route off_the_road(const Route& route) const;
  [[nodiscard]] Route along_the_road(Point here, Route route) const;
  [[nodiscard]] bool can_aim_at(Point here, city::Level level, const Route& ahead) const;
  void walk_for(Walker& walker, Point to, Point mark, city::Level level) const;
  [[nodiscard]] bool sees(Point from, Point to, city::Level level, city::GroundSet over) const;
  int look_toward(Walker& walker, Point mark, city::Level level, LookScratch& scratch) const;
  void walk_straight(Walker& walker, Point mark, city::Level level) const;
  [[nodiscard]] float reach_m() const;

  const city::GroundMap& ground_;
  const city::Walkways& ways_;
  const Wander& wander_;
};

}  // namespace parisians::sim
