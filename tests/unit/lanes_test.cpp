#include "catch.hpp"
#include "lane_audit.hpp"
#include "written_map.hpp"

namespace parisians::test {
namespace {

using city::Cover;
using city::Lanes;
using city::Turn;
using city::VehicleKind;
using geo::Vec2;
using Gate = city::Lane::Gate;

void require_sound(const city::City& town) {
  REQUIRE(!town.lanes.lanes.empty());
  for (const LaneAudit::Fault& fault : LaneAudit(town).faults)
    FAIL(fault.what << " at " << fault.at.x << ", " << fault.at.y);
}

Vec2 start_of(const Lanes& map, uint32_t lane) { return map.spot(lane, city::kNoTrack, 0).at; }
Vec2 end_of(const Lanes& map, uint32_t lane) { return map.spot(lane, city::kNoTrack, map.tracks[lane].length_m).at; }

/// The first turn that goes some way from a lane that starts near a point.
uint32_t turn_from(const Lanes& map, Vec2 near, Turn::Way way) {
  const auto turn = std::ranges::find_if(
      map.turns, [&](const Turn& one) { return one.way == way && distance(start_of(map, one.from), near) < 10; });
  REQUIRE(turn != map.turns.end());
  return static_cast<uint32_t>(turn - map.turns.begin());
}

enum class Meeting : uint8_t { none, goes_first, gives_way };

Meeting meeting(const Lanes& map, uint32_t turn, uint32_t other) {
  for (const city::Conflict& conflict : map.conflicts_of(map.turns[turn])) {
    if (conflict.turn == other) return conflict.has_priority != 0 ? Meeting::gives_way : Meeting::goes_first;
  }
  return Meeting::none;
}

WrittenMap tagged_crossroads(const std::string& across, const std::string& down) {
  WrittenMap map;
  map.way({{-150, 0}, {0, 0}, {150, 0}}, across).way({{0, -150}, {0, 0}, {0, 150}}, down);
  return map;
}

constexpr Vec2 kWest{-119, 0};
constexpr Vec2 kEast{119, 0};
constexpr Vec2 kNorth{0, -119};
constexpr Vec2 kSouth{0, 119};

}  // namespace

TEST_CASE("The lanes of a whole town keep their promises", "[lanes]") { require_sound(slanted_town()); }

TEST_CASE("At a plain crossroads drivers keep right and give way to the right", "[lanes]") {
  const BakedCity baked(tagged_crossroads("highway=residential", "highway=residential"));
  const Lanes& map = baked.city.lanes;
  require_sound(baked.city);
  CHECK(map.lanes.size() == 8);
  CHECK(map.turns.size() == 12);
  const uint32_t east = turn_from(map, kWest, Turn::Way::straight);
  const uint32_t lane = map.turns[east].from;
  CHECK(map.lanes[lane].way_in == Gate::rim);
  CHECK(map.tracks[lane].limit_kmh == 30);
  CHECK(!map.tracks[lane].admits(VehicleKind::bus));
  CHECK(end_of(map, lane).y > 1);
  CHECK(meeting(map, east, turn_from(map, kEast, Turn::Way::straight)) == Meeting::none);
  CHECK(meeting(map, east, turn_from(map, kSouth, Turn::Way::straight)) == Meeting::gives_way);
  CHECK(meeting(map, east, turn_from(map, kNorth, Turn::Way::straight)) == Meeting::goes_first);
  CHECK(meeting(map, east, turn_from(map, kEast, Turn::Way::left)) == Meeting::goes_first);
  CHECK(map.tracks[map.track_of_turn(turn_from(map, kWest, Turn::Way::right))].slowest_kmh < 20);

  const Vec2 line = end_of(map, lane);
  CHECK(baked.metres_of(city::Ground::crossing, line - Vec2{20, 0}, line + Vec2{0.7F, 0}) == 0);
  CHECK(baked.metres_of(city::Ground::crossing, line, {0, line.y}) > 2);
}

TEST_CASE("Where traffic keeps left, so do the lanes", "[lanes]") {
  const BakedCity baked(
      tagged_crossroads("highway=residential|driving_side=left", "highway=residential|driving_side=left"));
  const Lanes& map = baked.city.lanes;
  require_sound(baked.city);
  const uint32_t east = turn_from(map, kWest, Turn::Way::straight);
  CHECK(end_of(map, map.turns[east].from).y < -1);
  CHECK(meeting(map, east, turn_from(map, kNorth, Turn::Way::straight)) == Meeting::gives_way);
  CHECK(meeting(map, east, turn_from(map, kEast, Turn::Way::right)) == Meeting::goes_first);
}

TEST_CASE("A signalled avenue has a phase for each axis and a lane for each turn", "[lanes]") {
  const BakedCity baked(tagged_crossroads("highway=primary|lanes=4|maxspeed=40", "highway=secondary")
                            .point({0, 0}, "highway=traffic_signals"));
  const Lanes& map = baked.city.lanes;
  require_sound(baked.city);
  REQUIRE(map.signals.size() == 1);
  CHECK(map.signals[0].phase_count == 2);
  CHECK(map.signals[0].mapped == 1);
  const Turn& left = map.turns[turn_from(map, kWest, Turn::Way::left)];
  const Turn& right = map.turns[turn_from(map, kWest, Turn::Way::right)];
  CHECK(left.control == Turn::Control::signal);
  CHECK(left.phase == map.turns[turn_from(map, kEast, Turn::Way::left)].phase);
  CHECK(left.phase != map.turns[turn_from(map, kNorth, Turn::Way::left)].phase);
  CHECK(end_of(map, left.from).y < end_of(map, right.from).y);
  CHECK(map.lanes[left.from].beside[0] == right.from);
  CHECK(map.tracks[right.from].limit_kmh == 40);
  CHECK(map.tracks[right.from].admits(VehicleKind::bus));
  CHECK(meeting(map, map.lanes[left.from].first_turn + 1,
                map.lanes[right.from].first_turn + map.lanes[right.from].turn_count - 1) == Meeting::none);
}

TEST_CASE("Lights at a crossing cut a street with one phase", "[lanes]") {
  WrittenMap written;
  written.way({{-150, 0}, {0, 0}, {150, 0}}, "highway=tertiary").point({0, 0}, "highway=traffic_signals");
  const BakedCity baked(written);
  REQUIRE(baked.city.lanes.signals.size() == 1);
  CHECK(baked.city.lanes.signals[0].phase_count == 1);
  CHECK(baked.city.lanes.turns.size() == 2);
}

TEST_CASE("A road under a bridge or in a tunnel is on a layer of its own", "[lanes]") {
  WrittenMap written;
  written.way({{-150, 0}, {150, 0}}, "highway=secondary")
      .way({{0, -150}, {0, -30}}, "highway=secondary")
      .way({{0, -30}, {0, 30}}, "highway=secondary|bridge=yes")
      .way({{0, 30}, {0, 150}}, "highway=secondary")
      .way({{60, -150}, {60, 150}}, "highway=secondary|tunnel=yes");
  const BakedCity baked(written);
  const Lanes& map = baked.city.lanes;
  require_sound(baked.city);
  std::set<std::pair<Cover, int>> middles;
  for (uint32_t lane = 0; lane < map.lanes.size(); ++lane) {
    const city::TrackPoint& middle = *map.spot(lane, city::kNoTrack, map.tracks[lane].length_m / 2).stretch;
    middles.emplace(middle.cover, middle.layer);
  }
  CHECK(map.lanes.size() == 6);
  CHECK(middles ==
        std::set<std::pair<Cover, int>>{{Cover::on_bridge, 1}, {Cover::under_bridge, 0}, {Cover::tunnel, -2}});
  CHECK(baked.at(7.5F, 2.0F) == city::Ground::pavement);
}

TEST_CASE("One-way streets that lead into a trap get no lanes", "[lanes]") {
  WrittenMap written;
  written.way({{-150, 0}, {0, 0}, {150, 0}}, "highway=residential")
      .way({{0, 0}, {0, 40}}, "highway=residential|oneway=yes")
      .way({{0, 40}, {40, 40}, {40, 90}, {-40, 90}, {-40, 40}, {0, 40}}, "highway=residential|oneway=yes");
  const BakedCity baked(written);
  require_sound(baked.city);
  CHECK(std::ranges::all_of(baked.city.lanes.points, [](const city::TrackPoint& point) { return point.at.y < 5; }));
}

TEST_CASE("Those who enter a roundabout give way", "[lanes]") {
  const geo::Line ring{{40, 0},   {35, -20}, {20, -35}, {0, -40}, {-20, -35}, {-35, -20}, {-40, 0},
                       {-35, 20}, {-20, 35}, {0, 40},   {20, 35}, {35, 20},   {40, 0}};
  WrittenMap written;
  written.way(ring, "highway=tertiary|junction=roundabout|lanes=1")
      .way({{-150, 0}, {-40, 0}}, "highway=primary|lanes=2")
      .way({{150, 0}, {40, 0}}, "highway=primary|lanes=2");
  const BakedCity baked(written);
  const Lanes& map = baked.city.lanes;
  require_sound(baked.city);
  const Turn& entry = map.turns[turn_from(map, kWest, Turn::Way::right)];
  CHECK(entry.control == Turn::Control::give_way);
  REQUIRE(entry.conflict_count > 0);
  for (const city::Conflict& conflict : map.conflicts_of(entry)) CHECK(conflict.has_priority == 1);
}

}  // namespace parisians::test
