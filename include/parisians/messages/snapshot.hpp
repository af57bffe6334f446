#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "parisians/geo/vec.hpp"
#include "parisians/messages/birds.hpp"
#include "parisians/messages/puppets.hpp"
#include "parisians/messages/traffic.hpp"
#include "parisians/messages/view_lists.hpp"

/// What the world shows of itself. Asking changes nothing in it.
namespace parisians::messages {

enum class WalkerState : uint8_t { walking, waiting, indoors, away };

/// How someone waits.
enum class Stance : uint8_t { standing, queuing, seated };

std::string_view name_of(WalkerState state);

struct Waypoint {
  geo::Vec2 at;
  float time_s = 0;    ///< From the moment asked for; negative in the past.
  bool under = false;  ///< The leg that ends here may pass under a bridge.
};

struct WalkerView {
  static constexpr size_t kLongestTrack = 15;

  uint32_t id = 0;
  uint32_t leader = 0;       ///< Of their party, whose ids follow the leader's.
  uint32_t party_index = 0;  ///< The index of that party's leader in the simulation's own arrays.
  uint8_t party_size = 1;
  WalkerState state = WalkerState::walking;
  Stance stance = Stance::standing;
  geo::Vec2 at;
  geo::Vec2 facing;
  uint32_t waypoint_count = 0;
  float shown = 1;  ///< Only a puppet fades.
  std::array<Waypoint, kLongestTrack> waypoints;

  /// The last few legs, oldest first, and the end of the present one.
  [[nodiscard]] std::span<const Waypoint> track() const { return {waypoints.data(), waypoint_count}; }
};

/// The terms of one walker's next look, row by row over its square window, from 0 to 127 (f: to 254).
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

/// Where someone is going, or has got to.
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
  std::string name;              ///< Of the place, or of a user's stage. It may be empty.
  std::vector<geo::Vec2> route;  ///< From the walker on, as far as it is known.
};

struct StageView {
  enum class Kind : uint8_t { waypoint, exit, queue, waiting_set };

  Kind kind = Kind::waypoint;
  std::vector<geo::Vec2> points;  ///< A waypoint's place, an exit's corners, or the slots.
  float distance_m = 0;           ///< Of a waypoint.
  bool active = true;
  uint32_t waiting = 0;
  uint32_t targeting = 0;
  std::string name;
};

struct ViewQuery {
  geo::Box box;
  int64_t time_ms = 0;             ///< Within the last tick.
  bool tracks = true;              ///< Whole walkers; otherwise only specks.
  size_t most = SIZE_MAX;          ///< A larger crowd is thinned evenly, and the same people stay.
  std::optional<uint32_t> chosen;  ///< Reported wherever they are.
  bool vision = false;             ///< Of the chosen walker.
  bool routes = false;             ///< The stages in the box, and the routes of the walkers reported.
  uint32_t featured = 0;  ///< The first so many walkers are never thinned out, and are reported wherever they are.
  float spread_m = 0;     ///< Companions are drawn about this far apart, so that their prints can be told apart.
  /// If there are parts, one of so many of the whole crowd is reported, unthinned. A frame has no time for more.
  uint32_t crowd_part = 0;
  uint32_t crowd_parts = 0;
};

struct CrowdPoint {
  geo::Vec2 at;
  uint32_t people = 1;
};

/// The answer to a ViewQuery. Vehicles, birds and any other kind of actor are in `all<View>()`.
struct Snapshot : ViewLists {
  int64_t time_ms = 0;
  std::vector<WalkerView> walkers;
  std::vector<geo::Vec2> specks;       ///< Of those outdoors.
  std::vector<CrowdPoint> crowd;       ///< Likewise.
  std::optional<uint32_t> crowd_part;  ///< The ViewQuery::crowd_part that `crowd` holds.
  size_t walkers_in_box = 0;           ///< Before thinning; an estimate when only specks were asked for.
  std::optional<WalkerView> chosen;
  std::vector<WalkerView> featured;  ///< And after them, the puppets that carry a portrait.
  std::vector<PuppetView> puppets;   ///< All of them. Those in the box are among the walkers, vehicles or birds too.
  std::optional<ErrandView> errand;  ///< Of the chosen walker.
  std::optional<Vision> vision;
  std::vector<StageView> stages;
  std::vector<std::vector<geo::Vec2>> routes;

  /// Empties it, and keeps its memory.
  void clear();
};

}  // namespace parisians::messages
