#include "parisians/sim/journeys/journeys.hpp"

#include <algorithm>

#include "catch.hpp"
#include "parisians/base/random.hpp"
#include "parisians/sim/journeys/journey_script.hpp"

namespace parisians::sim {
namespace {

using geo::Line;
using geo::Vec2;
using Rule = Transition::Rule;
using What = JourneyEvent::What;

const Line kQueueSlots{{0, 0}, {0, 5}, {0, 10}};
const Line kSetSlots{{60, 0}, {59, 0}, {58, 0}};
const Line kSquare{{0, 0}, {2, 0}, {2, 2}, {0, 2}};

Transition fixed(StageId from, StageId to) { return {from, Rule::fixed, {{to}}}; }

/// An engine on ground that can be walked on everywhere but west of x = -100.
struct Rig : Journeys {
  Rig() : Journeys(64, [](Vec2 at) { return at.x >= -100; }) {}

  StageId far() { return add_waypoint({1000, 1000}, 1); }
  JourneyId plan(const std::vector<StageId>& stages, const std::vector<Transition>& transitions = {}) {
    return add_journey(stages, transitions);
  }
  /// Agents from `first` on, one at each place.
  void put(JourneyId journey, StageId stage, const Line& places, AgentId first = 0) {
    for (const Vec2 at : places) {
      enter(first, journey, stage);
      report(first++, at);
    }
  }
  /// Ticks, and returns those with such news.
  std::vector<AgentId> hear(What what) {
    std::vector<AgentId> agents;
    for (const JourneyEvent& news : tick()) {
      if (news.what == what) agents.push_back(news.agent);
    }
    std::ranges::sort(agents);
    return agents;
  }
  /// The stages of a run of agents, with A for stage 0.
  [[nodiscard]] std::string letters(AgentId first, AgentId count) const {
    std::string text;
    for (AgentId agent = first; agent < first + count; ++agent)
      text += static_cast<char>('A' + stage_of(agent).value_or(25));
    return text;
  }
};

using Agents = std::vector<AgentId>;

TEST_CASE("a waypoint is complete within its distance, the boundary included") {
  Rig rig;
  const StageId point = rig.add_waypoint({0, 0}, 2);
  const StageId next = rig.far();
  rig.put(rig.plan({point, next}, {fixed(point, next)}), point, {{2, 0}, {2.01F, 0}});
  CHECK(rig.hear(What::moved_on) == Agents{0});
  CHECK(rig.letters(0, 2) == "BA");
}

TEST_CASE("an agent advances one stage a tick, and stays on the last") {
  Rig rig;
  for (int i = 0; i < 3; ++i) rig.add_waypoint({0, 0}, 1);
  rig.put(rig.plan({0, 1, 2}, {fixed(0, 1), fixed(1, 2)}), 0, {{0, 0}});
  for (const char* expected : {"B", "C", "C", "C"}) {
    rig.tick();
    CHECK(rig.letters(0, 1) == expected);
  }
  CHECK(rig.tick().empty());
}

TEST_CASE("an exit removes, at the next tick, only those who target it") {
  Rig rig;
  const StageId exit = rig.add_exit(kSquare);
  const StageId other = rig.far();
  const JourneyId journey = rig.plan({exit, other});
  rig.put(journey, exit, {{2, 1}, {2.1F, 1}, {1, 1}});
  rig.put(journey, other, {{1, 1}}, 3);
  CHECK(rig.target_of(0) == Vec2{1, 1});
  CHECK(rig.tick().empty());
  CHECK(rig.stage_of(0) == exit);
  rig.enter(2, journey, other);
  CHECK(rig.hear(What::removed) == Agents{0});
  CHECK(rig.letters(0, 4) == "ZABB");
  CHECK(rig.targeting(exit) == 1);
}

TEST_CASE("a round robin sends blocks in listed order") {
  Rig rig;
  for (int i = 0; i < 3; ++i) rig.far();
  const StageId start = rig.add_waypoint({0, 0}, 1);
  rig.put(rig.plan({0, 1, 2, start}, {{start, Rule::round_robin, {{0, 10}, {1, 5}, {2, 1}}}}), start, Line(33));
  rig.tick();
  CHECK(rig.letters(0, 33) == "AAAAAAAAAABBBBBCAAAAAAAAAABBBBBCA");
}

TEST_CASE("least targeted counts over all journeys and within a tick, with ties to the first") {
  Rig rig;
  for (int i = 0; i < 3; ++i) rig.far();
  const StageId start = rig.add_waypoint({0, 0}, 1);
  const JourneyId other = rig.plan({0, 2});
  rig.enter(10, other, 0);
  rig.enter(11, other, 0);
  rig.enter(12, other, 2);
  rig.put(rig.plan({0, 1, 2, start}, {{start, Rule::least_targeted, {{0}, {1}, {2}}}}), start, Line(6));
  rig.tick();
  CHECK(rig.letters(0, 6) == "BBCABC");
}

TEST_CASE("a queue fills, overflows at its tail and moves up") {
  Rig rig;
  const StageId queue = rig.add_queue(kQueueSlots);
  const StageId next = rig.far();
  const JourneyId journey = rig.plan({queue, next}, {fixed(queue, next)});

  SECTION("when popped") {
    rig.put(journey, queue, {{0, 0}, {0, 5}, {0, 10}, {0, 11}, {0, 12}});
    rig.enter(5, journey, queue);
    CHECK(rig.hear(What::retargeted) == Agents{0, 1, 2, 3, 4});
    CHECK(rig.waiting(queue) == 3);
    for (const AgentId agent : {3, 4, 5}) CHECK(rig.target_of(agent) == Vec2{0, 10});
    CHECK(rig.tick().empty());
    rig.pop(queue, 2);
    CHECK(rig.hear(What::retargeted) == Agents{2, 3, 4});
    CHECK(rig.letters(0, 5) == "BBAAA");
    CHECK(rig.target_of(2) == Vec2{0, 0});
    for (const AgentId agent : {3, 4, 5}) CHECK(rig.target_of(agent) == Vec2{0, 5});
  }
  SECTION("and drops surplus pops") {
    rig.pop(queue, 3);
    rig.put(journey, queue, {{0, 0}});
    for (int i = 0; i < 3; ++i) CHECK(rig.hear(What::moved_on).empty());
    rig.pop(queue, 1);
    CHECK(rig.hear(What::moved_on) == Agents{0});
  }
  SECTION("for two journeys, each of which goes its own way") {
    const StageId elsewhere = rig.far();
    rig.put(journey, queue, {{0, 0}});
    rig.put(rig.plan({queue, elsewhere}, {fixed(queue, elsewhere)}), queue, {{0, 5}}, 1);
    rig.tick();
    rig.pop(queue, 2);
    rig.tick();
    CHECK(rig.letters(0, 2) == "BC");
  }
  SECTION("without passing on the pop of someone who left") {
    rig.put(journey, queue, kQueueSlots);
    rig.tick();
    rig.pop(queue, 1);
    rig.leave(0);
    CHECK(rig.hear(What::moved_on).empty());
  }
}

TEST_CASE("leaving a queue in any way frees its slot") {
  Rig rig;
  const StageId queue = rig.add_queue(kQueueSlots);
  const StageId next = rig.far();
  const JourneyId journey = rig.plan({queue, next}, {fixed(queue, next)});
  rig.put(journey, queue, {{0, 0}, {0, 5}, {0, 10}, {0, 11}});
  rig.tick();
  SECTION("popped") { rig.pop(queue, 1); }
  SECTION("taken off its journey") { rig.leave(0); }
  SECTION("put on another stage") { rig.enter(0, journey, next); }
  SECTION("put on another journey") { rig.enter(0, rig.plan({next}), next); }
  CHECK(rig.hear(What::retargeted) == Agents{1, 2, 3});
  CHECK_FALSE(rig.slot_of(0));
  for (const AgentId agent : {1, 2, 3}) CHECK(rig.slot_of(agent) == agent - 1);
  CHECK(rig.targeting(queue) == 3);
}

TEST_CASE("a waiting set holds people until it is made inactive") {
  Rig rig;
  const StageId set = rig.add_waiting_set(kSetSlots);
  const StageId next = rig.far();
  rig.put(rig.plan({set, next}, {fixed(set, next)}), set, {{60, 0}, {59, 0}, {58, 0}, {56, 0}});
  rig.tick();
  CHECK(rig.target_of(3) == Vec2{58, 0});

  SECTION("and is then a waypoint at its first slot") {
    rig.set_active(set, false);
    CHECK(rig.hear(What::moved_on) == Agents{0, 1, 2});
    CHECK(rig.target_of(3) == Vec2{60, 0});
    rig.report(3, {58.9F, 0});
    CHECK(rig.tick().empty());
    rig.report(3, {59, 0});
    CHECK(rig.hear(What::moved_on) == Agents{3});
  }
  SECTION("and fills a gap without moving up") {
    rig.leave(0);
    CHECK(rig.hear(What::retargeted) == Agents{3});
    CHECK(rig.target_of(3) == Vec2{60, 0});
    rig.report(3, {58, 0});
    rig.tick();
    CHECK(rig.slot_of(3) == 0U);
    CHECK(rig.slot_of(1) == 1U);
  }
}

TEST_CASE("stages and journeys that cannot be are refused with the reason") {
  Rig rig;
  for (int i = 0; i < 3; ++i) rig.far();
  const StageId exit = rig.add_exit(kSquare);
  CHECK_THROWS_WITH(rig.plan({0, 1}, {{0, Rule::round_robin, {{1, 0}}}}), mentions("weight"));
  CHECK_THROWS_WITH(rig.plan({0, 1}, {{0, Rule::least_targeted, {}}}), mentions("empty"));
  CHECK_THROWS_WITH(rig.plan({}), mentions("empty"));
  CHECK_THROWS_WITH(rig.add_queue({}), mentions("empty"));
  CHECK_THROWS_WITH(rig.add_queue(Line{{0, 0}, {-200, 0}}), mentions("slot 2 is on ground that cannot be walked on"));
  CHECK_THROWS_WITH(rig.plan({0, 1}, {fixed(0, 2)}), mentions("out of the journey"));
  CHECK_THROWS_WITH(rig.plan({0, 1}, {fixed(2, 0)}), mentions("not in the journey"));
  CHECK_THROWS_WITH(rig.plan({0, 1}, {fixed(0, 1), fixed(0, 0)}), mentions("two transitions"));
  CHECK_THROWS_WITH(rig.plan({0, exit}, {fixed(exit, 0)}), mentions("exit ends a journey"));
  CHECK_THROWS_WITH(rig.plan({0, 9}), mentions("does not exist"));
  CHECK_THROWS_WITH(rig.add_exit(Line{{0, 0}, {1, 1}, {2, 2}}), mentions("enclose an area"));
  CHECK_THROWS_WITH(rig.add_waypoint({0, 0}, -1), mentions("distance"));
  CHECK(rig.stage_count() == 4);
}

TEST_CASE("whatever is done to the engine, its counts agree with its agents") {
  Rig rig;
  rig.add_queue(Line{{0, 0}, {1, 0}, {2, 0}});
  rig.add_waiting_set(Line{{0, 1}, {1, 1}, {2, 1}});
  rig.add_waypoint({1, 1}, 1);
  rig.add_exit(kSquare);
  rig.plan({0, 1, 2, 3});
  rig.plan({0, 1, 2, 3}, {{0, Rule::round_robin, {{0}, {1}}}, {1, Rule::least_targeted, {{0}, {1}, {2}}}, fixed(2, 3)});
  base::Random random(1);
  for (int step = 0; step < 4000; ++step) {
    if (random.chance(0.3)) rig.enter(random.below(16), random.below(2), random.below(4));
    if (random.chance(0.1)) rig.leave(random.below(16));
    if (random.chance(0.2)) rig.pop(0, static_cast<int>(random.below(4)));
    if (random.chance(0.1)) rig.set_active(1, random.chance(0.7));
    rig.report(random.below(16), {random.between(0, 4), random.between(0, 4)});
    if (random.chance(0.5)) rig.tick();
    for (StageId stage = 0; stage < 4; ++stage) {
      uint32_t on = 0;
      uint32_t slots = 0;
      for (AgentId agent = 0; agent < 16; ++agent) {
        if (rig.stage_of(agent) != stage) continue;
        ++on;
        if (const auto slot = rig.slot_of(agent)) slots |= 1U << *slot;
      }
      REQUIRE(rig.targeting(stage) == on);
      REQUIRE(rig.waiting(stage) == (slots & 1U) + (slots >> 1U & 1U) + (slots >> 2U));
      if (stage == 0) REQUIRE((slots & (slots + 1)) == 0);
    }
  }
}

TEST_CASE("a script pops queues and switches waiting sets by its timers and hours") {
  using Itinerary = messages::Itinerary;
  const std::vector<Itinerary::Hours> night{{23 * 60, 25 * 60}};
  const Itinerary itinerary{
      {{"shop", StageKind::queue, kQueueSlots, 0, Itinerary::Release{.hours = night, .every_ms = 1000, .count = 2}},
       {"gate", StageKind::waiting_set, kSetSlots, 0, Itinerary::Release{.every_ms = 1000, .for_ms = 200}},
       {"club", StageKind::waiting_set, kSetSlots, 0, Itinerary::Release{.hours = night}}},
      {{{0, 1}, {fixed(0, 1)}, 5000, {1}}}};
  Rig rig;
  rig.far();
  const JourneyScript script(itinerary, rig);
  CHECK(script.name_of(0).empty());
  CHECK(script.name_of(1) == "shop");
  CHECK_FALSE(script.part_of(0));
  CHECK_FALSE(script.part_of(2));
  const JourneyScript::Part part = script.part_of(1).value_or(JourneyScript::Part{});
  CHECK(part.away_ms == 5000);
  rig.put(part.journey, part.first, kQueueSlots);
  const auto play_second = [&](TimeMs from, double hour) {
    int open_ticks = 0;
    for (TimeMs now = from; now < from + 1000; now += kTickMs) {
      script.step(now, hour, rig);
      rig.tick();
      open_ticks += rig.is_active(2) ? 0 : 1;
    }
    return open_ticks;
  };
  CHECK(play_second(-2000, 1.0) == 200 / kTickMs);
  CHECK(rig.letters(0, 3) == "BBB");
  CHECK(rig.is_active(3));
  play_second(-1000, 0.5);
  CHECK(rig.letters(0, 3) == "CCB");
  CHECK_FALSE(rig.is_active(3));
}

}  // namespace
}  // namespace parisians::sim
