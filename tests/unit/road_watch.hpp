#pragma once

#include <map>
#include <string>

#include "parisians/sim/world.hpp"

namespace parisians::test {

/// Watches traffic from outside, by plain geometry: it knows nothing of queues, claims or holds.
class RoadWatch {
 public:
  explicit RoadWatch(const city::City& city);

  void look(const sim::World& world);

  int overlaps = 0;
  int red_lights_run = 0;
  int walkers_hit = 0;
  int pops = 0;  ///< Vehicles that came or went in full view.
  int lines_crossed = 0;
  std::string log;  ///< The first few faults.

 private:
  struct Line {
    geo::Pose pose;
    int8_t layer = 0;
    const city::Turn* turn = nullptr;
    bool was_red = false;
  };

  void note(int& count, const std::string& what, geo::Vec2 at, sim::TimeMs now);
  void check_lines(const sim::World& world, const messages::VehicleView& before, const messages::VehicleView& after);

  const city::City& city_;
  std::vector<Line> lines_;
  geo::BoxIndex line_index_;
  std::vector<messages::VehicleView> before_;
};

}  // namespace parisians::test
