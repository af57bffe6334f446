#include "parisians/sim/transit/right_of_way.hpp"

#include "catch.hpp"
#include "lived_city.hpp"
#include "written_map.hpp"

namespace parisians::test {
namespace {

using geo::Vec2;
using sim::RightOfWay;

/// A written map in which the test itself claims the track, for trams that run along the x axis.
struct Tramway {
  explicit Tramway(const WrittenMap& map, const char* vehicles = "0")
      : baked(map, 250),
        settings(
            LivedCity::settings_with({{"walkers", "1"}, {"vehicles", vehicles}, {"traffic.follows_hour", "false"}})) {}

  /// Of the track nearest to `y`, granted from `tail_x` to `nose_x` and wanted up to `wanted_x`.
  [[nodiscard]] RightOfWay::Claim claim(float y, float tail_x, float nose_x, float wanted_x) const {
    const auto step_at = [&](float x) {
      const auto steps = baked.city.transit.steps;
      const auto off_m = [&](const city::PathStep& step) { return distance(step.at, {x, y}); };
      return static_cast<uint32_t>(std::ranges::min_element(steps, {}, off_m) - steps.begin());
    };
    return {step_at(tail_x), step_at(nose_x), step_at(wanted_x), kHalfWidthM};
  }
  void hold(const std::vector<RightOfWay::Claim>& claims) { right_of_way.assign(RightOfWay::Holder::trams, claims); }

  /// Has a party at `at` try to walk by `stride` on each of `legs` legs, and returns where its members then are.
  std::vector<Vec2> loiter(Vec2 at, Vec2 stride, int size, uint64_t seed, int legs) {
    const city::GroundMap& ground = baked.city.ground;
    sim::Walker walker{.leg = {to_ground(ground.frame(), at), to_ground(ground.frame(), at)},
                       .random = base::Random(seed)};
    walker.heading = geo::turned(0, static_cast<int>(walker.random.below(geo::kFullTurn)));
    walker.party_size = size & 7;
    sim::Party party{.size = static_cast<uint8_t>(size)};
    std::vector<sim::CrossingRequest> requests;
    for (int leg = 0; leg < legs; ++leg) {
      const sim::Leg last = walker.leg;
      party.begin_leg();
      sim::Wander::stand(walker, sim::Activity::pausing, 1000);
      walker.leg.to = to_ground(ground.frame(), to_map(ground.frame(), last.to) + stride);
      right_of_way.heed(walker, party, last, requests);
      party.form(ground, walker);
    }
    std::vector<Vec2> places;
    places.reserve(party.size);
    for (int rank = 0; rank < size; ++rank) places.push_back(to_map(ground.frame(), party.leg_of(rank, walker.leg).to));
    return places;
  }

  void drive(int seconds) {
    for (const sim::TimeMs end = now + 1000 * seconds; now < end;)
      traffic.step({.now = now += sim::kDriveMs, .hour = 8});
  }

  static constexpr float kHalfWidthM = 1.35F;
  BakedCity baked;
  config::Settings settings;
  base::ThreadPool pool{1};
  sim::Traffic traffic{baked.city, settings, 1, 0};
  sim::Walkers walkers{baked.city, settings, 1, 0, 0, pool};
  RightOfWay right_of_way{baked.city, traffic, walkers};
  sim::TimeMs now = 0;
};

/// A tramway between two long walls, `half_m` to either side, with a street further off.
WrittenMap cutting(float half_m) {
  WrittenMap map;
  map.way({{-200, 60}, {200, 60}}, "highway=residential")
      .area(rectangle(-45, half_m, 45, 30), "building=yes")
      .area(rectangle(-45, -30, 45, -half_m), "building=yes");
  return map;
}

TEST_CASE("A party that is hemmed in between two trams gets out of the way over bare ground", "[right-of-way]") {
  Tramway tramway(cutting(3.2F)
                      .way({{-300, 1.6F}, {300, 1.6F}}, "railway=tram|oneway=yes")
                      .way({{300, -1.6F}, {-300, -1.6F}}, "railway=tram|oneway=yes"));
  tramway.hold({tramway.claim(1.6F, -35, -2.5F, 15), tramway.claim(-1.6F, 20, -15, -15)});
  for (uint64_t seed = 0; seed < 20; ++seed) {
    for (const Vec2 at : tramway.loiter({1, 1.6F}, {}, 1 + static_cast<int>(seed % 5), seed, 4))
      REQUIRE(at.x > 15 + Tramway::kHalfWidthM);
  }
}

TEST_CASE("Someone whose way is barred by a tram, in a lane with no room, moves along the track", "[right-of-way]") {
  Tramway tramway(cutting(1.7F)
                      .way({{-60, 0}, {60, 0}}, "highway=pedestrian|width=6")
                      .way({{-300, 0}, {300, 0}}, "railway=tram|oneway=yes"));
  tramway.hold({tramway.claim(0, -30, 10, 45)});
  for (uint64_t seed = 0; seed < 10; ++seed) {
    const Vec2 at = tramway.loiter({12.5F, 0}, {-20, 0}, 1, seed, 12)[0];
    CHECK(distance(at, {12.5F, 0}) > 0.3F);
    CHECK((at.x > 10 && distance(at, {10, 0}) > Tramway::kHalfWidthM));
  }
}

TEST_CASE("Those in a subway pass under a tram, but wait where its ramp comes up beside the track", "[right-of-way]") {
  const auto [mouth_y, passes] = GENERATE(table<float, bool>({{12, true}, {1, false}}));
  Tramway tramway(WrittenMap()
                      .way({{-200, 60}, {0, 60}, {200, 60}}, "highway=residential")
                      .way({{0, 60}, {0, mouth_y}}, "highway=footway")
                      .way({{0, mouth_y}, {0, -12}}, "highway=footway|tunnel=yes|layer=-1")
                      .way({{0, -12}, {0, -60}}, "highway=footway")
                      .way({{-300, 0}, {300, 0}}, "railway=tram|oneway=yes"));
  tramway.hold({tramway.claim(0, -20, 20, 20)});
  const city::GroundFrame& frame = tramway.baked.city.ground.frame();
  const sim::Leg last{to_ground(frame, {0, -6}), to_ground(frame, {0, -4}), 0, 1000, city::Level::under};
  sim::Walker walker;
  walker.leg = {last.to, to_ground(frame, {0, 4}), 1000, 6000, city::Level::under};
  std::vector<sim::CrossingRequest> requests;
  tramway.right_of_way.heed(walker, {}, last, requests);
  CHECK((walker.leg.to != last.to) == passes);
}

WrittenMap crossroads_with_rails() {
  WrittenMap map;
  map.way({{-300, 0}, {0, 0}, {300, 0}}, "highway=pedestrian")
      .way({{0, -300}, {0, 0}, {0, 300}}, "highway=primary")
      .way({{-300, -300}, {-40, -40}, {0, 0}, {40, 40}, {300, 300}}, "highway=primary")
      .way({{-300, 0}, {300, 0}}, "railway=tram|oneway=yes");
  return map;
}

TEST_CASE("Drivers give way to a tram short of the junction, and not inside it", "[right-of-way]") {
  Tramway tramway(crossroads_with_rails(), "30");
  RightOfWay::Claim asking = tramway.claim(0, -50, -20, -20);
  asking.asked = tramway.claim(0, 20, 20, 20).wanted;
  tramway.drive(30);
  tramway.hold({asking});
  tramway.drive(60);
  int waiting = 0;
  const sim::RoadState& roads = tramway.traffic.roads;
  for (uint32_t lane = 0; lane < roads.lanes.size(); ++lane) {
    for (const sim::Vehicle& car : roads.lanes[lane].queue) {
      waiting += car.waited_s > 10 ? 1 : 0;
      CHECK(car.front_m <= roads.length_m(lane));
    }
  }
  CHECK(waiting >= 4);
}

TEST_CASE("The track is owed to drivers after a very long wait, and only until they have gone", "[right-of-way]") {
  const auto [closed_s, is_owed] = GENERATE(table<int, bool>({{30, false}, {110, true}}));
  Tramway tramway(crossroads_with_rails(), "12");
  const RightOfWay::Claim next = tramway.claim(0, -50, -20, 20);
  tramway.hold({tramway.claim(0, -20, 20, 20)});
  tramway.drive(closed_s);
  CHECK_FALSE(tramway.right_of_way.is_owed_to_driver(next, tramway.now));
  tramway.hold({});
  tramway.drive(2);
  CHECK(tramway.right_of_way.is_owed_to_driver(next, tramway.now) == is_owed);
  tramway.drive(30);
  CHECK_FALSE(tramway.right_of_way.is_owed_to_driver(next, tramway.now));
}

}  // namespace
}  // namespace parisians::test
