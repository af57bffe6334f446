#pragma once

#include <map>
#include <set>
#include <string>

#include "parisians/sim/world.hpp"

namespace parisians::test {

/// Watches boats, trams and trains from outside, by plain geometry: it knows nothing of timetables or claims.
class TransitWatch {
 public:
  explicit TransitWatch(const city::City& city) : city_(city) {}

  void look(const sim::World& world);
  /// Lives for `seconds`, and looks at every step of the traffic.
  void watch(sim::World& world, double seconds);
  [[nodiscard]] std::string summary() const;

  int collisions = 0;  ///< With each other.
  int cars_hit = 0;
  int walkers_hit = 0;
  int aground = 0;  ///< Boats in the open that are not on water.
  int jumps = 0;
  float longest_stand_s = 0;
  float longest_without_boat_s = 0;  ///< From one boat's coming into the opening view to the next's.
  std::map<city::Craft, std::set<uint32_t>> seen;
  double tram_m = 0;
  double tram_s = 0;
  std::string log;  ///< The first few faults.

 private:
  struct Body;
  struct Last {
    geo::Vec2 at;
    sim::TimeMs moved = 0;
    bool is_in_view = false;
  };

  void follow(const messages::TransitView& vehicle, city::Craft craft, sim::TimeMs now);
  void check_street(const sim::World& world, const Body& body, const city::TransitPath& path, float along_m);
  void note(int& count, const std::string& what, geo::Vec2 at, sim::TimeMs now);

  const city::City& city_;
  std::map<uint32_t, Last> last_;
  std::optional<sim::TimeMs> looked_;
  sim::TimeMs boat_came_ = 0;
};

}  // namespace parisians::test
