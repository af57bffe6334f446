#include <set>

#include "lived_city.hpp"
#include "parisians/people/diary.hpp"
#include "written_map.hpp"

namespace parisians::test {
namespace {

using people::Purpose;

constexpr int kMonday = 20584;  // 2026-05-11

engine::Population population_with(const city::City& city, const LivedCity::Assignments& changes) {
  return engine::Population::of(city, LivedCity::settings_with(changes));
}

auto essentials(const people::Trip& trip) {
  return std::tuple(trip.leave_s, trip.arrive_s, trip.from, trip.to, trip.members);
}

TEST_CASE("A sight's visitors are spread over viewpoints that differ", "[census]") {
  const BakedCity baked(WrittenMap()
                            .way({{-110, 40}, {110, 40}}, "highway=footway")
                            .area(rectangle(-30, -30, 30, 30), "building=cathedral|name=Le Dôme|wikidata=Q1"));
  const people::Sites sites(baked.city);
  base::Random random(1);
  std::map<std::pair<float, float>, people::SiteId> seen;
  for (int draw = 0; draw < 400; ++draw) {
    const people::Site site = sites.viewpoint(random).value();
    REQUIRE(seen.try_emplace({site.at.x, site.at.y}, site.id).first->second == site.id);
  }
  CHECK(seen.size() > 3);
}

TEST_CASE("Opening hours are read as mappers write them", "[census]") {
  const auto is_open = [](const char* text, int day, double from_h, double to_h) {
    return city::is_open(city::parse_opening_hours(text), static_cast<int>((24 * day + from_h) * 60),
                         static_cast<int>((24 * day + to_h) * 60));
  };
  const char* const bakery = "Tu-Sa 07:00-13:00,15:30-20:00; Su off";
  CHECK(is_open(bakery, 1, 7, 13));
  CHECK(is_open(bakery, 5, 16, 17));
  CHECK_FALSE(is_open(bakery, 1, 12.5, 16));
  CHECK_FALSE(is_open(bakery, 0, 9, 10));
  CHECK(is_open("24/7", 6, 23, 26));
  CHECK(is_open("Fr-Su 20:00-02:00", 0, 1, 1.5));
  CHECK_FALSE(is_open("Fr-Su 20:00-02:00", 1, 1, 1.5));
  CHECK_FALSE(is_open("Mo-Fr 09:00-18:00; We 09:00-12:00", 2, 14, 15));
  CHECK(is_open("Mo-Fr 09:00-12:00, We 14:00-18:00", 2, 10, 11));
  CHECK(is_open("Mo-Fr 09:00-12:00, We 14:00-18:00", 2, 14, 15));
  CHECK(is_open("Mo,We,PH 9:00 - 18:00; PH off; Dec 25 off; Jul-Aug 10:00-11:00", 2, 9, 18));
  CHECK(is_open("Sa-Tu 18:00+", 0, 19, 20));
  CHECK(is_open("sunrise-sunset", 3, 12, 13));
  CHECK(city::parse_opening_hours("off") == std::vector<city::OpenSpan>(1));
  for (const char* unknown :
       {"", "by appointment", "\"ring first\"", "Su off", "PH off", "99:99-100:00", ",,,;;", "\""})
    CHECK(city::parse_opening_hours(unknown).empty());
  base::Random random(1);
  for (int tries = 0; tries < 2000; ++tries) {
    std::string text = "Mo-Fr 08:00-12:00,13:00-17:30+; Sa,Su off \"x\" || 24/7";
    for (int edits = 0; edits < 4; ++edits) text[random.below(text.size())] = text[random.below(text.size())];
    for (const city::OpenSpan span : city::parse_opening_hours(text.substr(0, random.below(text.size() + 1))))
      REQUIRE(span.from_min <= span.to_min);
  }
}

TEST_CASE("Everyone is in one household, behind a real door, whatever the seed or the population", "[census]") {
  const auto few = population_with(market_town(), {{"walkers", "310"}, {"seed", "1"}});
  const auto many = population_with(market_town(), {{"walkers", "2000"}, {"seed", "2"}});
  const people::Census& census = *few.residents.census;
  std::set<uint32_t> ids;
  std::set<people::Occupation> occupations;
  for (uint32_t number = 0; number < census.households(); ++number) {
    const people::Household household = census.household(number);
    CHECK(household.home.id == many.residents.census->household(number).home.id);
    CHECK(household[0].is_adult());
    CHECK(market_town().ground.at(city::Level::top, census.sites().door_of(household.home.id).inside.cell()) ==
          city::Ground::building);
    for (const people::Member& member : household.all()) {
      CHECK(census.household_of(member.id) == number);
      CHECK(few.names->of(member.id) == many.names->of(member.id));
      CHECK((member.is_dog() || ids.insert(member.id).second));
      occupations.insert(member.occupation);
    }
  }
  CHECK(ids.size() == 310);
  CHECK(occupations.size() >= 8);
}

TEST_CASE("Plans hang together, in a town with places and in one with none", "[census]") {
  const auto population = population_with(GENERATE(true, false) ? market_town() : slanted_town(), {{"walkers", "400"}});
  const people::Census& census = *population.residents.census;
  people::DayPlan plan;
  people::DayPlan other;
  for (uint32_t number = 0; number < census.households(); ++number) {
    const people::Household household = census.household(number);
    for (int day = kMonday; day < kMonday + 7; ++day) {
      INFO("household " << number << ", day " << day);
      plan_day(census, household, day, plan);
      for (int rank = 0; rank < household.size; ++rank) {
        people::Trip last{.to = household.home.id};
        for (const people::Trip& trip : plan.trips) {
          if (!people::has(trip.members, rank)) continue;
          REQUIRE(trip.leave_s >= last.arrive_s);
          REQUIRE((trip.from == last.to || last.ends_in_ride));
          // A party changes only indoors, or at the school gate.
          REQUIRE((trip.members == last.members || !is_outdoor(last.purpose) || last.purpose == Purpose::school_gate));
          if (household[rank].is_small()) REQUIRE((trip.members & household.those(&people::Member::is_adult)) != 0);
          last = trip;
        }
        REQUIRE(last.to == household.home.id);
        REQUIRE(last.arrive_s < (household[rank].is_child() ? geo::kDayS : people::DayPlan::kLatestEndS));
      }
      const int now_s = static_cast<int>(base::mix(number, static_cast<uint64_t>(day)) % geo::kDayS);
      plan_day(census, household, day, other, now_s);
      const bool is_over = std::ranges::all_of(plan.trips, [&](const auto& trip) { return trip.arrive_s <= now_s; });
      for (size_t i = 0; !is_over && i < plan.trips.size() && plan.trips[i].leave_s < other.cut_s.value_or(INT32_MAX);
           ++i)
        REQUIRE(essentials(plan.trips[i]) == essentials(other.trips.at(i)));
      if (!plan.meeting) continue;
      const auto theirs = census.meeting(census.household(plan.meeting->friend_household), day);
      REQUIRE(theirs.value().friend_id == household[plan.meeting->rank].id);
      REQUIRE(std::pair(theirs->site.id, theirs->from_s) == std::pair(plan.meeting->site.id, plan.meeting->from_s));
      REQUIRE(std::ranges::count(plan.trips, Purpose::meeting, &people::Trip::purpose) >= 1);
    }
  }
}

TEST_CASE("Small children go to the infant school, and the others to the lycée", "[census]") {
  WrittenMap map = WrittenMap().way({{-110, 0}, {110, 0}}, "highway=residential");
  for (const float x : {-100.0F, -60.0F, -20.0F, 20.0F, 60.0F}) map.area(rectangle(x, -30, x + 38, -7), "building=yes");
  map.point({-40, -10}, "amenity=school|name=Lycée du Sel").point({40, -10}, "amenity=school|name=École Maternelle");
  map.point({0, -10}, "amenity=school|name=École Supérieure de Commerce");
  const BakedCity baked(map);
  const auto census = population_with(baked.city, {{"walkers", "400"}}).residents.census;
  std::set<std::pair<bool, std::string_view>> found;
  for (uint32_t number = 0; number < census->households(); ++number) {
    const people::Household household = census->household(number);
    for (int rank = 0; rank < household.size; ++rank) {
      if (household[rank].occupation == people::Occupation::school)
        found.emplace(household[rank].is_small(), census->sites().name_of(census->workplace(household, rank).id));
    }
  }
  CHECK(found == decltype(found){{true, "École Maternelle"}, {false, "Lycée du Sel"}});
}

TEST_CASE("Nobody is sent to stroll in a courtyard", "[census]") {
  const BakedCity baked(WrittenMap()
                            .way({{-110, 0}, {0, 0}, {110, 0}}, "highway=pedestrian|width=8")
                            .area_with_hole(rectangle(-30, -44, 30, -5), rectangle(-10, -34, 10, -20), "building=yes")
                            .area(rectangle(-10, -34, 10, -20), "highway=pedestrian|area=yes")
                            .way({{0, 0}, {0, -8}, {-18, -12}, {-8, -22}}, "highway=footway|tunnel=building_passage"));
  const people::Sites sites(baked.city);
  base::Random random(1);
  for (int draw = 0; draw < 300; ++draw) {
    const geo::Vec2 at = sites.any(people::SiteKind::promenade, random).value().at;
    CHECK_FALSE(geo::Box{{-10, -34}, {10, -20}}.contains(at));
  }
}

TEST_CASE("A place of work is behind a door, even if a stall in the open is nearer", "[census]") {
  const BakedCity baked(WrittenMap()
                            .way({{-110, 0}, {110, 0}}, "highway=pedestrian|width=12")
                            .area(rectangle(-100, -30, -20, -7), "building=yes")
                            .point({60, 2}, "amenity=cafe|name=Le Kiosque"));
  const TempFolder folder;
  const auto names = folder.write("us.csv", "name,age,work\nLéa,38,Le Kiosque\n");
  const auto census = population_with(baked.city, {{"walkers", "20"}, {"names", names.string()}}).residents.census;
  const city::HouseDoor door =
      census->sites().door_of(census->workplace(census->household(census->household_of(0).value()), 0).id);
  CHECK(door.inside != door.step);
}

TEST_CASE("People keep to a place's own hours, and go to schools, offices, parks, benches and playgrounds",
          "[census]") {
  WrittenMap map;
  for (const float line : {-80.0F, 0.0F, 80.0F}) {
    map.way({{-80, line}, {0, line}, {80, line}}, "highway=residential")
        .way({{line, -80}, {line, 0}, {line, 80}}, "highway=residential");
  }
  for (const geo::Vec2 corner : {geo::Vec2{-71, -71}, geo::Vec2{9, -71}, geo::Vec2{-71, 9}})
    map.area(rectangle(corner.x, corner.y, corner.x + 62, corner.y + 62), "building=yes");
  const BakedCity town(map.area(rectangle(9, 9, 71, 71), "leisure=park|name=Square Vert")
                           .way({{0, 0}, {40, 40}, {80, 80}}, "highway=footway")
                           .area(rectangle(45, 25, 58, 38), "leisure=playground")
                           .point({-40, -12}, "shop=bakery|opening_hours=We 16:00-19:00")
                           .point({40, -12}, "amenity=school|name=École du Sel")
                           .point({-40, 12}, "office=lawyer"),
                       160);
  const auto population = population_with(town.city, {{"walkers", "600"}});
  const people::Census& census = *population.residents.census;
  std::set<people::SiteKind> visited;
  people::DayPlan plan;
  for (uint32_t number = 0; number < census.households(); ++number) {
    for (int day = kMonday; day < kMonday + 7; ++day) {
      plan_day(census, census.household(number), day, plan);
      for (const people::Trip& trip : plan.trips) {
        visited.insert(census.sites().kind_of(trip.to));
        if (trip.purpose == Purpose::bread)
          REQUIRE((day == kMonday + 2 && trip.arrive_s / geo::kHourS >= 16 && trip.arrive_s / geo::kHourS < 19));
        if (trip.purpose == Purpose::school)
          REQUIRE((day < kMonday + 5 && census.sites().name_of(trip.to) == "École du Sel"));
      }
    }
  }
  using Kind = people::SiteKind;
  for (const Kind kind : {Kind::bakery, Kind::school, Kind::office, Kind::park, Kind::bench, Kind::playground}) {
    INFO(static_cast<int>(kind));
    CHECK(visited.contains(kind));
  }
}

TEST_CASE("A diary covers its day with no gap, in varied words, and no two days are the same", "[census]") {
  const auto population = population_with(market_town(), {{"walkers", "120"}});
  std::set<std::string> sentences;
  for (uint32_t id = 0; id < 120; ++id) {
    std::set<std::vector<int>> days;
    for (int day = kMonday; day < kMonday + 3; ++day) {
      const people::Diary diary(*population.residents.census, *population.names, id, day);
      std::vector<int> times{0};
      for (const people::DiaryEntry& entry : diary.entries()) {
        REQUIRE((entry.from_s == times.back() && entry.to_s > entry.from_s));
        times.push_back(entry.to_s);
        for (const std::string& sentence : diary.story(entry.from_s)) {
          REQUIRE(sentence.find_first_of("@#|") == std::string::npos);
          sentences.insert(sentence);
        }
      }
      CHECK(times.back() == geo::kDayS);
      CHECK((days.insert(times).second || times.size() <= 4));
    }
  }
  CHECK(sentences.size() > 500);
}

}  // namespace
}  // namespace parisians::test
