#include "transit_watch.hpp"

#include <fmt/core.h>

#include "bodies.hpp"

namespace parisians::test {

using city::Craft;
using city::PathStep;
using geo::Vec2;

struct TransitWatch::Body {
  Vec2 at;
  Vec2 facing;
  float length_m = 0;
  float width_m = 0;
  uint32_t id = 0;
  Craft craft = Craft::train;
  PathStep step;
  bool is_moving = false;
  bool is_on_bridge = false;  ///< With some part of it, as is the next.
  bool is_under_bridge = false;

  [[nodiscard]] bool passes_under(const Body& other) const {
    return is_under_bridge && other.is_on_bridge && !is_on_bridge;
  }
};

void TransitWatch::note(int& count, const std::string& what, Vec2 at, sim::TimeMs now) {
  const geo::LatLon place = city_.projection.to_globe(at);
  if (++count <= 6 || count % 20 == 0)
    log += fmt::format("{} at {:.6f},{:.6f} after {} ms\n", what, place.lat, place.lon, now);
}

void TransitWatch::follow(const messages::TransitView& vehicle, Craft craft, sim::TimeMs now) {
  const auto [entry, is_new] = last_.try_emplace(vehicle.id, Last{vehicle.at, now});
  Last& last = entry->second;
  const float gone_s = static_cast<float>(now - looked_.value_or(now)) / 1000;
  const float moved_m = distance(last.at, vehicle.at);
  if (moved_m > 1.15F * city::spec_of(craft).speed_m_s * gone_s + 0.3F)
    note(jumps, fmt::format("jump of {} m", moved_m), vehicle.at, now);
  if (moved_m > 0) last.moved = now;
  longest_stand_s = std::max(longest_stand_s, static_cast<float>(now - last.moved) / 1000);
  if (craft == Craft::tram) {
    tram_m += moved_m;
    tram_s += gone_s;
  }
  const bool is_in_view = is_boat(craft) && geo::Box::around(city_.about.home_m, {125, 70}).contains(vehicle.at);
  if (is_in_view && !last.is_in_view) boat_came_ = now;
  last = {vehicle.at, last.moved, is_in_view};
  seen[craft].insert(vehicle.id);
}

void TransitWatch::check_street(const sim::World& world, const Body& body, const city::TransitPath& path,
                                float along_m) {
  // One end of a carriage may be on a bridge or under one while its middle is not, so levels are compared on the spot.
  const auto street_step_at = [&](Vec2 at) -> std::optional<PathStep> {
    const PathStep& step = path.step_at(along_m + dot(at - body.at, body.facing));
    const bool is_apart = (step.layer > 0 && !step.is(PathStep::kShared)) ||
                          (step.is(PathStep::kUnderBridge) && body.craft != Craft::tram);
    return is_apart ? std::nullopt : std::optional(step);
  };
  const auto has_two_levels = [&](Vec2 at) { return city_.ground.at(at) != city_.ground.at(at, city::Level::under); };
  messages::Snapshot street;
  world.observe({.box = geo::Box::around(body.at, body.length_m / 2 + 6), .time_ms = world.now()}, street);
  for (const messages::VehicleView& car : street.all<messages::VehicleView>()) {
    const auto step = street_step_at(car.at);
    if (!step) continue;
    // A car by the parapet is still on its bridge, though the step of the track nearest to it is just out in the open.
    const float car_along_m = along_m + dot(car.at - body.at, body.facing);
    const bool is_by_bridge = path.step_at(car_along_m - 2 * PathStep::kStepM).is(PathStep::kUnderBridge) ||
                              path.step_at(car_along_m + 2 * PathStep::kStepM).is(PathStep::kUnderBridge);
    const bool is_on_other_level =
        step->is(PathStep::kUnderBridge) != car.under_bridge ||
        (car.layer > 0 && static_cast<uint8_t>(car.layer) != step->layer && (has_two_levels(step->at) || is_by_bridge));
    if (!is_on_other_level && car.shown > 0.9F && overlap(body, car)) note(cars_hit, "car hit", car.at, world.now());
  }
  for (const messages::WalkerView& walker : street.walkers) {
    const auto step = street_step_at(walker.at);
    if (!step || walker.state > messages::WalkerState::waiting || !body.is_moving || walker.track().empty()) continue;
    const bool is_under = step->is(PathStep::kUnderBridge);
    const bool is_on_other_level = (has_two_levels(walker.at) || is_under) && walker.track().back().under != is_under;
    if (!is_on_other_level && overlap(body, Body{walker.at, {1, 0}, 0.3F, 0.3F}))
      note(walkers_hit, fmt::format("walker of rank {} hit", walker.rank), walker.at, world.now());
  }
}

void TransitWatch::look(const sim::World& world) {
  const sim::TimeMs now = world.now();
  if (!looked_) boat_came_ = now;
  std::vector<Body> bodies;
  for (const messages::TransitView& vehicle : world.transit_at(now)) {
    const city::Service& service = city_.transit.services[messages::service_of(vehicle.id)];
    const city::CraftSpec spec = city::spec_of(service.craft);
    const city::TransitPath path = city_.transit.path_of(service);
    follow(vehicle, service.craft, now);
    for (int car = 0; car < service.cars; ++car) {
      const float along_m = vehicle.along_m + spec.car_m * (static_cast<float>(2 * car + 1 - service.cars) / 2);
      const auto [at, forward] = path.body_at(along_m, spec.car_m);
      // Maps draw neighbouring tracks closer than they are.
      const float width_m = spec.width_m * (service.craft > Craft::tram ? 0.75F : 1);
      const PathStep& step = path.step_at(along_m);
      if (step.is(PathStep::kHidden)) continue;
      const bool is_under_bridge = std::ranges::any_of(std::array{-0.4F, -0.2F, 0.0F, 0.2F, 0.4F}, [&](float share) {
        return path.step_at(along_m + share * spec.car_m).is(PathStep::kUnderBridge);
      });
      bodies.push_back({at, forward, spec.car_m, width_m, vehicle.id, service.craft, step, vehicle.speed_m_s > 0,
                        path.step_at(along_m - spec.car_m / 2).layer + path.step_at(along_m + spec.car_m / 2).layer > 0,
                        is_under_bridge});
      if (service.craft == Craft::tram || step.is(PathStep::kShared)) check_street(world, bodies.back(), path, along_m);
    }
  }
  std::ranges::sort(bodies, {}, [](const Body& body) { return body.at.x; });
  for (auto body = bodies.begin(); body != bodies.end(); ++body) {
    for (auto other = body + 1; other != bodies.end() && other->at.x - body->at.x < 40; ++other) {
      if (other->id != body->id && other->step.layer == body->step.layer &&
          is_boat(other->craft) == is_boat(body->craft) && !body->passes_under(*other) && !other->passes_under(*body) &&
          overlap(*body, *other))
        note(collisions, fmt::format("collision of {:x} and {:x}", body->id, other->id), body->at, now);
    }
    const city::Ground ground = city_.ground.at(body->at);
    if (is_boat(body->craft) && !body->step.is(PathStep::kUnderBridge) && ground != city::Ground::water &&
        ground != city::Ground::outside)
      note(aground, "aground", body->at, now);
  }
  longest_without_boat_s = std::max(longest_without_boat_s, static_cast<float>(now - boat_came_) / 1000);
  looked_ = now;
}

void TransitWatch::watch(sim::World& world, double seconds) {
  for (const sim::TimeMs end = world.now() + static_cast<sim::TimeMs>(seconds * 1000); world.now() < end;) {
    world.run_until(world.now() + sim::kDriveMs);
    look(world);
  }
}

std::string TransitWatch::summary() const {
  std::string counts;
  for (const auto& [craft, ids] : seen) counts += fmt::format(" {}:{}", static_cast<int>(craft), ids.size());
  return fmt::format(
      "{} collisions, {} cars hit, {} walkers hit, {} aground, {} jumps; longest stand {} s; trams at {:.1f} km/h; "
      "no boat came for {} s; by craft{}\n{}",
      collisions, cars_hit, walkers_hit, aground, jumps, longest_stand_s, 3.6 * tram_m / std::max(tram_s, 1.0),
      longest_without_boat_s, counts, log);
}

}  // namespace parisians::test
