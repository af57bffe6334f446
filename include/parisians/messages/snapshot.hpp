#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "parisians/geo/line.hpp"
#include "parisians/messages/birds.hpp"
#include "parisians/messages/puppets.hpp"
#include "parisians/messages/transit.hpp"
#include "parisians/messages/view_lists.hpp"

/// The read-only view of the World: a ViewQuery asks and a Snapshot answers. Observing never changes the simulation.
namespace parisians::messages {

enum class WalkerState : uint8_t { walking, waiting, indoors, away };

/// The posture of a waiting walker.
enum class Stance : uint8_t { standing, queuing, seated, talking, watching };

/// What kind of prints a walker leaves.
enum class Build : uint8_t { adult, child, dog };

std::string_view name_of(WalkerState state);

/// A point on a walker's track, and when the walker passes it.
struct Waypoint {
  geo::Vec2 at;
  float time_s = 0;    ///< Relative to the query's time; negative in the past.
  bool under = false;  ///< The leg that ends here may pass under a bridge.
};

/// One parisian at one moment, with the recent track from which their footprints are drawn.
struct WalkerView {
  static constexpr size_t kLongestTrack = 15;

  uint32_t id = 0;
  uint32_t leader = 0;       ///< The id of the party's leader.
  uint32_t party_index = 0;  ///< The index of that party's leader in the simulation's own arrays.
  uint8_t party_size = 1;
  uint8_t rank = 0;  ///< In the party, from the leader's 0.
  /// Which of the leader's household the party is, as a people::MemberSet. If 0, the companions' ids follow the
  /// leader's.
  uint8_t members = 0;
  Build build = Build::adult;
  WalkerState state = WalkerState::walking;
  Stance stance = Stance::standing;
  geo::Vec2 at;
  geo::Vec2 facing;
  uint32_t waypoint_count = 0;
  float shown = 1;  ///< Opacity, from 0 to 1. Only a puppet fades.
  std::array<Waypoint, kLongestTrack> waypoints;

  /// The last few legs, oldest first, and the end of the present one.
  [[nodiscard]] std::span<const Waypoint> track() const { return {waypoints.data(), waypoint_count}; }
};

/// The terms of one walker's next look (see sim/walkers/look.hpp), row by row over its square window of `side` cells.
/// Each term is from 0 to 127, and `scores` from 0 to 254.
struct Vision {
  int side = 0;
  geo::Vec2 centre;
  float cell_m = 0;
  std::vector<uint8_t> heat;    ///< g
  std::vector<uint8_t> cone;    ///< h
  std::vector<uint8_t> noise;   ///< p
  std::vector<uint8_t> scores;  ///< f
  std::optional<geo::Vec2> choice;
};

/// A walker's errand: its purpose, its progress and the route ahead.
struct ErrandView {
  enum class Purpose : uint8_t {
    bread,
    terrace,
    meal,
    show,
    museum,
    sight,
    shopping,
    hotel,
    worship,
    metro,
    train,
    own
  };
  enum class Phase : uint8_t { on_the_way, waiting, inside };

  Purpose purpose = Purpose::own;
  Phase phase = Phase::on_the_way;
  std::string name;              ///< The name of the venue or of the user-defined stage. May be empty.
  std::vector<geo::Vec2> route;  ///< From the walker's position onward, as far as the route is known.
};

/// One stage of a journey, for drawing.
struct StageView {
  enum class Kind : uint8_t { waypoint, exit, queue, waiting_set };

  Kind kind = Kind::waypoint;
  std::vector<geo::Vec2> points;  ///< A waypoint's position, an exit's corners, or the slots.
  float distance_m = 0;           ///< A waypoint is complete within this distance.
  bool active = true;
  uint32_t waiting = 0;    ///< How many slots are occupied.
  uint32_t targeting = 0;  ///< How many agents are on this stage, including those still on their way.
  std::string name;
};

/// Something that is going on, for the tour to choose from.
struct Happening {
  enum class Kind : uint8_t {
    passer_by,
    school,  ///< Parents at the gate, or children on their way in.
    queue,
    meeting,  ///< Someone who is about to reach a friend, or is talking to one.
    terrace,
    sight,
    park,
    family,
    dog,
    night_shift,  ///< A waiter or a baker, walking by night.
    ride,         ///< A boat, a tram or the Métro, with a good way still to go.
    gathering,    ///< An occasion in the street.
    spectacle,    ///< An occasion that is seen from afar.
  };
  static constexpr size_t kKinds = static_cast<size_t>(Kind::spectacle) + 1;

  Kind kind = Kind::passer_by;
  bool is_moving = false;
  uint32_t walker = 0;
  geo::Vec2 at;
  geo::Vec2 backdrop;  ///< The sight that they have come to see, or else `at`.
  float interest = 1;  ///< Against others of its kind, from 0 to 1: a sight's fame, or a queue's length.
  float lasts_s = 0;   ///< Simulated seconds until they go indoors or move on.
};

/// What World::observe should report: the area, the moment and the level of detail.
struct ViewQuery {
  geo::Box box;
  int64_t time_ms = 0;  ///< Within the last tick.
  bool tracks = true;   ///< Report WalkerViews, vehicles and birds. If false, only `specks`.

  size_t most = SIZE_MAX;          ///< Most walkers to report. Thinning is even, and keeps the same people each frame.
  std::optional<uint32_t> chosen;  ///< The id of a walker to report even when outside the box.
  bool vision = false;             ///< Also report the chosen walker's next look.
  bool routes = false;             ///< Also report the stages in the box, and the reported walkers' routes.
  std::vector<uint32_t> featured;  ///< Sorted ids of walkers who are never thinned out, and are always reported.
  float spread_m = 0;  ///< Companions are drawn about this far apart, so that their footprints can be told apart.
  /// If `crowd_parts` is above 0, the population is split into that many slices, and slice `crowd_part` is reported
  /// unthinned in Snapshot::crowd. Reporting the whole population would take too long for one frame.
  uint32_t crowd_part = 0;
  uint32_t crowd_parts = 0;
  bool striders = false;   ///< Also report which way the specks are going.
  size_t more_specks = 0;  ///< With `tracks`: how many of the parties past `most` to report as specks.
  std::optional<uint32_t>
      scouting;  ///< Also report a sample of the whole city's Happenings. Each number gives another.
};

/// The position of one party, and its size.
struct CrowdPoint {
  geo::Vec2 at;
  uint32_t people = 1;
};

/// The answer to a ViewQuery. Vehicles, birds and any other kind of actor are in `all<View>()`.
struct Snapshot : ViewLists {
  int64_t time_ms = 0;
  int64_t clock_s = 0;   ///< The time on the city's clocks, as a geo::ClockS.
  uint32_t edition = 0;  ///< The sim::Residents::edition whose ids it uses.
  std::vector<WalkerView> walkers;
  std::vector<geo::Vec2> specks;       ///< The positions of outdoor walkers who are not in `walkers`.
  std::vector<geo::Pose> striders;     ///< The leaders among `specks` who are under way, if ViewQuery::striders is set.
  std::vector<CrowdPoint> crowd;       ///< The outdoor parties in one slice of the population.
  std::optional<uint32_t> crowd_part;  ///< The ViewQuery::crowd_part that `crowd` holds.
  size_t walkers_in_box = 0;           ///< Before thinning; an estimate when only specks were asked for.
  std::optional<WalkerView> chosen;
  std::optional<TransitView> ridden;  ///< In place of `chosen`, if the chosen id is a boat's, a tram's or a train's.
  uint32_t ridden_for = 0;            ///< The chosen id that `ridden` answers, which may be that of a whole line.
  std::vector<WalkerView> featured;   ///< The featured walkers, then the puppets that carry a portrait.
  std::vector<PuppetView> puppets;    ///< Every puppet. One in the box is also listed as a walker, vehicle or bird.
  std::optional<ErrandView> errand;   ///< The chosen walker's errand.
  /// The time on the city's clocks (a geo::ClockS) at which the chosen walker's plan has them doing what they are
  /// doing. It differs from the real time if they are early or late.
  std::optional<int64_t> chosen_clock_s;
  bool chosen_shelters = false;  ///< The weather keeps the chosen walker from what their plan has them doing.
  std::vector<Happening> happenings;
  std::optional<Vision> vision;
  std::vector<StageView> stages;
  std::vector<std::vector<geo::Vec2>> routes;

  /// Empties the snapshot, but keeps its allocations.
  void clear();
  /// Takes a simulated person out of the lists, as a tracker or a puppet shows where they really are.
  void leave_out(uint32_t id);
};

}  // namespace parisians::messages
