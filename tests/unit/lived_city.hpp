#pragma once

#include <cstdlib>

#include "catch.hpp"
#include "market_town.hpp"
#include "parisians/engine/simulation.hpp"
#include "parisians/engine/weather_choice.hpp"

namespace parisians::test {

/// A world whose people have routines, with no vehicles or birds unless the changes ask for them.
struct LivedCity {
  using Assignments = std::vector<std::pair<std::string, std::string>>;

  LivedCity(const city::City& town, const Assignments& changes)
      : city(town),
        settings(settings_with(changes)),
        population(engine::Population::of(town, settings)),
        census(*population.residents.census),
        world(town, settings, population.seed, population.residents,
              engine::set_weather(settings.weather, town.about.centre, config::time_after(settings, 0).day)) {}

  static config::Settings settings_with(const Assignments& changes) {
    config::Settings settings = config::defaults();
    settings.seed = settings.threads = 1;
    settings.vehicles = settings.birds = 0;
    for (const auto& [key, value] : changes) config::set(settings, key, value);
    return settings;
  }

  void live(double seconds) { world.run_until(world.now() + static_cast<sim::TimeMs>(seconds * 1000)); }
  [[nodiscard]] messages::WalkerView see(uint32_t id) const { return world.view_of(id, world.now()).value(); }
  /// Those who are out of doors in a box, dogs too.
  [[nodiscard]] std::vector<messages::WalkerView> outdoors(const geo::Box& box) const {
    messages::Snapshot snapshot;
    world.observe({.box = box, .time_ms = world.now()}, snapshot);
    std::erase_if(snapshot.walkers, [](const auto& walker) { return walker.state > messages::WalkerState::waiting; });
    return snapshot.walkers;
  }
  [[nodiscard]] size_t people_outdoors(const geo::Box& box) const {
    return static_cast<size_t>(
        std::ranges::count_if(outdoors(box), [](const auto& walker) { return walker.build != messages::Build::dog; }));
  }
  [[nodiscard]] geo::Box everywhere() const { return city.about.extent.box().grown(100); }

  const city::City& city;
  config::Settings settings;
  engine::Population population;
  const people::Census& census;
  sim::World world;
};

/// The city that PARISIANS_CITY names, for the long tests that are hidden from a plain run.
inline city::City named_city() {
  const char* const folder = std::getenv("PARISIANS_CITY");
  REQUIRE(folder != nullptr);
  return city::City::open(folder);
}

}  // namespace parisians::test
