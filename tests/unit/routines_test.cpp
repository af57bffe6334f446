#include <map>
#include <sstream>

#include "lived_city.hpp"
#include "parisians/people/diary.hpp"

namespace parisians::test {
namespace {

using messages::WalkerState;
using messages::WalkerView;

bool is_at_home(const LivedCity& lived, uint32_t id) {
  const people::SiteId home = lived.census.household(lived.census.household_of(id).value()).home.id;
  const WalkerView walker = lived.see(id);
  return walker.state == WalkerState::indoors &&
         distance(walker.at, to_map(lived.city.ground.frame(), lived.census.sites().door_of(home).inside)) < 1;
}

void check_night(const LivedCity& lived) {
  std::array<double, 2> adults{};
  for (uint32_t id = 0; id < lived.census.population(); ++id) {
    const people::Household household = lived.census.household(lived.census.household_of(id).value());
    if (household[household.rank_of(id).value()].is_child()) {
      CHECK(is_at_home(lived, id));
    } else {
      ++adults[is_at_home(lived, id) ? 1 : 0];
    }
  }
  CHECK(adults[1] / (adults[0] + adults[1]) >= 0.9);
}

/// The share of people whom two worlds have in the same place indoors, or out on the same part of their plan.
double agreement(const LivedCity& a, const LivedCity& b) {
  const auto doing = [](const LivedCity& lived, uint32_t id) {
    messages::Snapshot seen;
    lived.world.observe({.time_ms = lived.world.now(), .chosen = id}, seen);
    const int day = geo::day_of(lived.world.clock());
    const people::Diary diary(lived.census, *lived.population.names, id, day);
    const auto time_s = seen.chosen_clock_s.value() - geo::midnight_of(day);
    const auto entry = std::ranges::count_if(diary.entries(), [&](const auto& each) { return each.to_s <= time_s; });
    return std::pair(entry, std::max(seen.chosen.value().state, WalkerState::waiting));
  };
  double same = 0;
  for (uint32_t id = 0; id < a.census.population(); ++id) same += doing(a, id) == doing(b, id) ? 1 : 0;
  return same / static_cast<double>(a.census.population());
}

TEST_CASE("A world that starts in the afternoon agrees with one that has lived until then", "[routines]") {
  LivedCity early(market_town(), {{"walkers", "150"}, {"hour", "13.5"}});
  early.live(1.5 * geo::kHourS);
  CHECK(agreement(early, LivedCity(market_town(), {{"walkers", "150"}, {"hour", "15"}})) >= 0.9);
}

TEST_CASE("At three in the morning the children and nearly all adults are at home, and somebody is out", "[routines]") {
  LivedCity lived(market_town(), {{"walkers", "800"}, {"hour", "2.5"}});
  lived.live(1800);
  check_night(lived);
  CHECK(lived.people_outdoors(lived.everywhere()) > 0);
}

TEST_CASE("Lives are the same for any number of threads, and through a jump of the clock", "[routines]") {
  const auto hash_with = [](const char* threads) {
    LivedCity lived(market_town(), {{"walkers", "5000"}, {"hour", "8.2"}, {"threads", threads}, {"vehicles", "20"}});
    lived.live(15);
    lived.world.submit(messages::SetHour{18, 1.0 / 3600});
    lived.live(15);
    return lived.world.state_hash();
  };
  CHECK(hash_with("1") == hash_with("3"));
}

TEST_CASE("When the clocks jump, everyone is put where the new time has them", "[routines]") {
  LivedCity lived(market_town(), {{"walkers", "500"}, {"hour", "18"}});
  lived.live(20);
  const size_t evening = lived.people_outdoors(lived.everywhere());
  lived.world.submit(messages::SetHour{3, 1.0 / 3600, geo::day_of(lived.world.clock()) + 1});
  lived.live(1);
  check_night(lived);
  CHECK(lived.people_outdoors(lived.everywhere()) < evening / 3);
}

TEST_CASE("Children and dogs stray and come back, on footways and with no jump", "[routines]") {
  LivedCity lived(market_town(), {{"walkers", "1200"}, {"hour", "16.6"}});
  std::map<uint32_t, WalkerView> before;
  std::map<messages::Build, std::pair<int, int>> far_and_all;
  for (int second = 0; second < 150; ++second) {
    lived.live(1);
    std::map<uint32_t, WalkerView> now;
    for (const WalkerView& walker : lived.outdoors(lived.everywhere())) now[walker.id] = walker;
    for (const auto& [id, walker] : now) {
      if (walker.rank == 0 || walker.stance != messages::Stance::standing || !now.contains(walker.leader)) continue;
      const float apart_m = distance(walker.at, now[walker.leader].at);
      REQUIRE(apart_m < 10);
      REQUIRE(lived.city.ground.at(walker.at) != city::Ground::water);
      if (before.contains(id) && before[id].stance == walker.stance) REQUIRE(distance(before[id].at, walker.at) < 3);
      far_and_all[walker.build].first += apart_m > 1.5F + 0.85F * static_cast<float>(walker.rank) ? 1 : 0;
      ++far_and_all[walker.build].second;
    }
    before = std::move(now);
  }
  CHECK(far_and_all[messages::Build::adult].first == 0);
  for (const auto build : {messages::Build::child, messages::Build::dog}) {
    CHECK(far_and_all[build].first > 0);
    CHECK(far_and_all[build].first < far_and_all[build].second / 2);
  }
}

TEST_CASE("Friends who meet stand face to face and talk", "[routines]") {
  LivedCity lived(market_town(), {{"walkers", "500"}, {"hour", "18.9"}});
  lived.live(1500);
  std::vector<WalkerView> talking = lived.outdoors(lived.everywhere());
  std::erase_if(talking, [](const WalkerView& walker) { return walker.stance != messages::Stance::talking; });
  REQUIRE(talking.size() >= 2);
  for (const WalkerView& walker : talking) {
    const auto meeting = lived.census.meeting(lived.census.household(lived.census.household_of(walker.id).value()),
                                              geo::day_of(lived.world.clock()));
    const geo::Vec2 other = lived.see(meeting.value().friend_id).at;
    CHECK(distance(walker.at, other) < 2.5F);
    CHECK(dot(walker.facing, unit(other - walker.at)) > 0.9F);
  }
}

TEST_CASE("Regulars fill the opening view at night, and leave it to a crowd", "[routines]") {
  const geo::Box view = people::Sites::opening_view_of(market_town());
  const auto regulars_in = [](const LivedCity& lived, const geo::Box& box) {
    return std::ranges::count_if(lived.outdoors(box), [&](const WalkerView& walker) {
      return lived.census.household(lived.census.household_of(walker.id).value()).regular.has_value();
    });
  };
  LivedCity night(market_town(), {{"walkers", "3000"}, {"hour", "4"}});
  LivedCity noon(market_town(), {{"walkers", "3000"}, {"hour", "13"}});
  for (int round = 0; round < 2; ++round, night.live(120), noon.live(120)) {
    CHECK(2 * regulars_in(night, view) > regulars_in(night, night.everywhere()));
    CHECK(2 * regulars_in(noon, view) < regulars_in(noon, noon.everywhere()));
  }
}

TEST_CASE("Traffic has rush hours on weekdays", "[routines]") {
  const auto on_road = [](const char* date, const char* hour) {
    const LivedCity lived(market_town(), {{"walkers", "0"}, {"vehicles", "40"}, {"date", date}, {"hour", hour}});
    return std::ranges::count_if(lived.world.traffic().trace(0), [](const auto& row) { return row.at.has_value(); });
  };
  CHECK(on_road("2026-05-12", "8.3") > on_road("2026-05-12", "11") + 8);
  CHECK(on_road("2026-05-12", "18") > on_road("2026-05-12", "14") + 8);
  CHECK(on_road("2026-05-17", "8.3") < on_road("2026-05-12", "8.3") / 2);
}

TEST_CASE("A week in the city that PARISIANS_CITY names", "[.week]") {
  const city::City city = named_city();
  LivedCity lived(city, {{"walkers", "2000"}, {"date", "2026-05-11"}, {"hour", "0"}});
  std::array<std::array<double, 48>, 7> out{};
  std::ostringstream table;
  for (auto& day : out) {
    for (size_t half = 0; half < day.size(); ++half, lived.live(1800)) {
      table << (day[half] = static_cast<double>(lived.people_outdoors(lived.everywhere())) / 20)
            << (half == 47 ? "\n" : " ");
      if (half == 6) check_night(lived);
    }
  }
  const sim::ErrandStats& stats = lived.world.errands().stats();
  WARN("% out of doors, each half hour from Monday:\n"
       << table.str() << stats.completed << " walks, " << stats.late << " late, " << stats.abandoned << " abandoned");
  for (size_t day = 0; day < out.size(); ++day) {
    const auto most = [&](size_t from_h, size_t to_h) {
      return std::ranges::max(std::span(out[day]).subspan(2 * from_h, 2 * (to_h - from_h)));
    };
    CHECK(out[day][6] >= 0.03 * out[day][36]);
    CHECK(out[day][6] <= 0.2 * out[day][36]);
    if (day >= 5) continue;
    CHECK(most(7, 10) > 1.15 * std::max(out[day][20], out[day][21]));
    CHECK(most(12, 14) > 1.15 * std::max(out[day][22], out[day][30]));
    CHECK(most(17, 20) > 1.15 * std::max(out[day][30], out[day][42]));
  }
  CHECK(out[6][17] < 0.6 * out[1][17]);
}

TEST_CASE("A start at 15:00 against a life since 06:00, in the city that PARISIANS_CITY names", "[.agreement]") {
  const city::City city = named_city();
  LivedCity early(city, {{"walkers", "4000"}, {"hour", "6"}, {"vehicles", "300"}});
  early.live(9 * geo::kHourS);
  const double share = agreement(early, LivedCity(city, {{"walkers", "4000"}, {"hour", "15"}}));
  WARN(100 * share << "% agree");
  CHECK(share >= 0.9);
}

TEST_CASE("The opening view, hour by hour, of the city that PARISIANS_CITY names", "[.opening]") {
  const city::City city = named_city();
  const geo::Box view =
      geo::Box::around(city.about.home_m, geo::Vec2{960, 540} * static_cast<float>(geo::kMapPixelM / 4));
  std::ostringstream counts;
  for (const int hour : {0, 3, 5, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 22}) {
    LivedCity lived(city, {{"hour", std::to_string(hour)}, {"threads", "0"}});
    std::vector<size_t> each_minute{lived.people_outdoors(view)};
    for (; each_minute.size() <= 10; each_minute.push_back(lived.people_outdoors(view))) lived.live(60);
    const auto [least, most] = std::ranges::minmax(each_minute);
    counts << hour << ": " << least << " to " << most << "; ";
    CHECK(least >= (hour >= 7 && hour <= 19 ? 40 : 12));
    CHECK(most <= 80);
  }
  WARN(counts.str());
}

}  // namespace
}  // namespace parisians::test
