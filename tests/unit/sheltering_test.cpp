#include "lived_city.hpp"

namespace parisians::test {
namespace {

LivedCity::Assignments afternoon_of(const std::string& weather) {
  return {{"walkers", "4000"}, {"hour", "18"}, {"date", "2026-05-16"}, {"weather", weather}};
}

size_t seated_in(const LivedCity& lived) {
  const auto is_at_table = [&](const messages::WalkerView& walker) {
    const uint32_t venue = lived.world.errands().of(walker.party_index).venue;
    return walker.stance == messages::Stance::seated &&
           lived.city.places.all[lived.city.venues.all[venue].place].kind != city::PlaceKind::bench;
  };
  return static_cast<size_t>(std::ranges::count_if(lived.outdoors(lived.everywhere()), is_at_table));
}

TEST_CASE("In rain, fewer are out, the terraces are empty, and people hurry", "[weather]") {
  const LivedCity dry(market_town(), afternoon_of("clear"));
  LivedCity wet(market_town(), afternoon_of("rain"));
  REQUIRE(seated_in(dry) > 5);
  for (int quarter = 0; quarter < 2; ++quarter, wet.live(300)) {
    CHECK(wet.people_outdoors(wet.everywhere()) < dry.people_outdoors(dry.everywhere()) * 8 / 10);
    CHECK(wet.people_outdoors(wet.everywhere()) > 30);
    CHECK(seated_in(wet) == 0);
  }
  const sim::Walker& anyone = dry.world.walkers().leaders().back();
  CHECK(wet.world.walkers().wander().speed_of(anyone) > 1.1 * dry.world.walkers().wander().speed_of(anyone));
}

TEST_CASE("Those who are caught in a shower walk to shelter", "[weather]") {
  LivedCity lived(market_town(), afternoon_of("clear"));
  const size_t before = lived.people_outdoors(lived.everywhere());
  lived.world.submit(messages::SetWeather{{.cloud = 1, .rain = 0.7F}});
  lived.live(1);
  CHECK(lived.people_outdoors(lived.everywhere()) > before * 95 / 100);
  lived.live(360);
  CHECK(lived.people_outdoors(lived.everywhere()) < before * 8 / 10);
  CHECK(seated_in(lived) == 0);
}

TEST_CASE("Nobody sits out in a frost", "[weather]") {
  const auto terraces = [](double latitude, const char* date) {
    const geo::Weather weather =
        engine::set_weather(config::WeatherChoice::clear, {latitude, 0}, platform::parse_date(date).value());
    return sim::WeatherResponse::to(weather).terraces;
  };
  CHECK(terraces(60.17, "2026-12-26") == 0);
  CHECK(terraces(60.17, "2026-07-14") == 1);
  CHECK(terraces(48.86, "2026-12-26") == Approx(0.5).margin(0.2));
}

TEST_CASE("Changes of weather give the same life on any number of threads", "[weather]") {
  const auto hash_with = [](const char* threads) {
    LivedCity::Assignments changes = afternoon_of("snow");
    changes.emplace_back("threads", threads);
    LivedCity lived(market_town(), changes);
    for (const geo::Weather& weather : {geo::Weather(), geo::Weather{.rain = 1}}) {
      lived.world.submit(messages::SetWeather{weather});
      lived.live(20);
    }
    return lived.world.state_hash();
  };
  CHECK(hash_with("1") == hash_with("3"));
}

TEST_CASE("Those out in rain and in fair weather, in the city that PARISIANS_CITY names", "[.rain]") {
  const city::City city = named_city();
  std::ostringstream shares;
  for (const char* hour : {"8.5", "13", "15.5", "18", "22"}) {
    const auto count = [&](const char* weather) {
      LivedCity lived(city, {{"walkers", "20000"}, {"hour", hour}, {"weather", weather}, {"threads", "0"}});
      lived.live(1200);
      return static_cast<double>(lived.people_outdoors(lived.everywhere()));
    };
    const double fewer = 1 - count("rain") / count("clear");
    shares << hour << ": " << geo::round_int(100 * fewer) << "% fewer; ";
    CHECK(fewer >= 0.2);
  }
  WARN(shares.str());
}

}  // namespace
}  // namespace parisians::test
