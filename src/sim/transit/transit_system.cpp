#include "parisians/sim/transit/transit_system.hpp"

#include "parisians/base/random.hpp"

namespace parisians::sim {

using city::Craft;
using city::PathStep;
using messages::TransitView;
using VehicleState = messages::VehicleView::State;

VehicleState TransitSystem::state_of(float speed_m_s, float accel_m_s2) {
  constexpr float kSteadyMS2 = 0.04F;
  if (speed_m_s == 0) return VehicleState::stopped;
  if (std::abs(accel_m_s2) < kSteadyMS2) return VehicleState::cruising;
  return accel_m_s2 > 0 ? VehicleState::accelerating : VehicleState::braking;
}

std::vector<TransitView> TransitSystem::view_all(TimeMs time) const {
  std::vector<TransitView> all = locate_all(time);
  for (TransitView& vehicle : all) {
    const city::Service& service = service_for(vehicle.id);
    const city::TransitPath path = transit_.path_of(service);
    const geo::Pose pose = path.body_at(vehicle.along_m, city::spec_of(service.craft).car_m);
    vehicle.at = pose.at;
    vehicle.facing = pose.forward;
    if (path.step_at(vehicle.along_m).is(PathStep::kHidden) || !city_.about.extent.contains(pose.at))
      vehicle.state = VehicleState::away;
  }
  return all;
}

std::vector<messages::TraceRow> TransitSystem::trace(TimeMs time) const {
  std::vector<messages::TraceRow> rows;
  for (const TransitView& vehicle : view_all(time)) {
    const Craft craft = service_for(vehicle.id).craft;
    const char* const kind = is_boat(craft) ? "boat" : (craft == Craft::tram ? "tram" : "train");
    rows.push_back({vehicle.id - messages::kFirstTransit, kind, name_of(vehicle.state), vehicle.at, vehicle.facing});
    if (vehicle.state == VehicleState::away) rows.back().at.reset();
  }
  std::ranges::sort(rows, {}, &messages::TraceRow::id);
  return rows;
}

float TransitSystem::open_ahead_m(const TransitView& vehicle, float most_m) const {
  constexpr float kStrideM = 20;
  const city::Service& service = service_for(vehicle.id);
  const city::TransitPath path = transit_.path_of(service);
  if (vehicle.shown < 1) return 0;
  if (service.is_circuit != 0) return most_m;
  float ahead_m = 0;
  while (ahead_m < most_m && vehicle.along_m + ahead_m < path.length_m() &&
         !path.step_at(vehicle.along_m + ahead_m).is(PathStep::kHidden))
    ahead_m += kStrideM;
  return ahead_m;
}

void TransitSystem::choose_ridden(uint32_t chosen, std::span<const TransitView> all,
                                  messages::Snapshot& snapshot) const {
  constexpr float kGoodRideM = 1500;
  if (!messages::is_transit(chosen) || messages::service_of(chosen) >= transit_.services.size()) return;
  snapshot.ridden_for = chosen;
  const city::Service& line = service_for(chosen);
  const bool is_any = chosen == messages::transit_id(messages::service_of(chosen), 0);
  float best = std::numeric_limits<float>::lowest();
  for (const TransitView& vehicle : all) {
    if (vehicle.id == chosen) snapshot.ridden = vehicle;
    const city::Service& service = service_for(vehicle.id);
    const bool is_of_line = service.name == line.name && service.craft == line.craft;
    // Boats that have no line stand in for one another, as a small river seldom has each sort on it.
    if (!is_any || !(is_of_line || (line.name == 0 && is_boat(line.craft) && is_boat(service.craft)))) continue;
    const float ahead_m = open_ahead_m(vehicle, kGoodRideM);
    const float worth = ahead_m - distance(vehicle.at, city_.about.home_m) / 10 - (is_of_line ? 0 : 2 * kGoodRideM);
    if (ahead_m == 0 || worth <= best) continue;
    best = worth;
    snapshot.ridden = vehicle;
  }
}

/// The gulls wheel astern, one behind another. Nothing else heeds them, so they need no state.
void TransitSystem::add_gulls(const TransitView& boat, TimeMs time, messages::Snapshot& snapshot) const {
  const city::Service& service = service_for(boat.id);
  base::Random random(boat.id, base::hash_text("gulls"));
  const float by_day =
      geo::smoothstep(6, 6.1F, static_cast<float>(hour_)) * geo::smoothstep(20, 19.9F, static_cast<float>(hour_));
  for (uint32_t gull = random.below(5); gull > 0 && by_day > 0; --gull) {
    const float astern_m = service.length_m() / 2 + 9 * static_cast<float>(gull) - random.between(3, 6);
    const float radius_m = random.between(2.5F, 6);
    const int64_t period_ms = 7000 + random.below(7000);
    const int turn = gull % 2 == 0 ? 1 : -1;
    const geo::Vec2 out =
        geo::direction(geo::turned(0, turn * static_cast<int>(time % period_ms * geo::kFullTurn / period_ms)));
    const geo::Vec2 at = boat.at - boat.facing * astern_m + out * radius_m;
    const geo::Vec2 velocity =
        boat.facing * boat.speed_m_s + right_of(out) * (static_cast<float>(turn) * 0.6F * radius_m);
    snapshot.all<messages::BirdView>().push_back(
        {boat.id * 8 + gull, messages::BirdView::Kind::gull, messages::BirdView::State::flying, at, unit(velocity),
         7 + out.x, by_day * boat.shown * geo::smoothstep(0, -60, city_.about.extent.beyond_m(at))});
  }
}

void TransitSystem::observe(const messages::ViewQuery& query, messages::Snapshot& snapshot) const {
  constexpr float kWakeM = 70;
  const std::vector<TransitView> all = view_all(query.time_ms);
  if (query.chosen) choose_ridden(*query.chosen, all, snapshot);
  for (const TransitView& vehicle : all) {
    const city::Service& service = service_for(vehicle.id);
    if (query.scouting && service.craft != Craft::rowboat && service.craft != Craft::train) {
      const float speed_m_s = city::spec_of(service.craft).speed_m_s;
      // The middle of town is where there is most to see from it.
      const float interest = 1 - 0.7F * geo::smoothstep(1000, 4000, distance(vehicle.at, city_.about.home_m));
      snapshot.happenings.push_back(
          {messages::Happening::Kind::ride, true, vehicle.id, vehicle.at, vehicle.at, interest,
           open_ahead_m(vehicle, 300 * speed_m_s) / (is_boat(service.craft) ? speed_m_s : 0.6F * speed_m_s)});
    }
    if (!query.box.grown(service.length_m() / 2 + kWakeM).contains(vehicle.at)) continue;
    snapshot.all<TransitView>().push_back(vehicle);
    if (has_gulls_ && query.tracks && service.craft >= Craft::sightseer && is_boat(service.craft))
      add_gulls(vehicle, query.time_ms, snapshot);
  }
}

}  // namespace parisians::sim
