#include "parisians/sim/traffic/traffic.hpp"

namespace parisians::sim {

using city::Cover;
using city::kNoTrack;
using messages::VehicleView;

VehicleView Traffic::view_of(uint32_t lane, const Vehicle& vehicle, TimeMs time) const {
  const float fade_m = std::max(5.0F, vehicle.speed_m_s);
  const city::Lanes& map = roads.map;
  const float share = geo::clamp01(static_cast<float>(time - stepped_) / kDriveMs);
  // A vehicle's last step may end past the end of an exit lane, where there is no road.
  const float end_m = map.lanes[lane].turn_count == 0 ? roads.length_m(lane) : vehicle.front_m;
  const float front_m = std::min(vehicle.was_m + (vehicle.front_m - vehicle.was_m) * share, end_m);
  geo::Pose pose = map.body(lane, vehicle.turn, front_m, vehicle.length_m);
  if (vehicle.old_lane != kNoTrack) {
    const float old_front_m = front_m * roads.length_m(vehicle.old_lane) / roads.length_m(lane);
    const geo::Vec2 back = map.body(vehicle.old_lane, kNoTrack, old_front_m, vehicle.length_m).at - pose.at;
    const float done = geo::clamp01((front_m - vehicle.change_began_m) / (RoadState::kChangeM - 1));
    pose = {pose.at + back * (1 - geo::smoothstep(0, 1, done)),
            unit(pose.forward - back * (4 * done * (1 - done) / RoadState::kChangeM))};
  }
  if (vehicle.kind == city::VehicleKind::bicycle)
    pose.at += right_of(pose.forward) * (map.keeps_left != 0 ? -0.5F : 0.5F);

  const city::TrackPoint& middle = *map.spot(lane, vehicle.turn, front_m - vehicle.length_m / 2).stretch;
  VehicleView view{.id = vehicle.id,
                   .kind = static_cast<VehicleView::Kind>(vehicle.kind),
                   .state = middle.cover == Cover::tunnel ? VehicleView::State::away : vehicle.state,
                   .layer = middle.layer,
                   .under_bridge = middle.cover == Cover::under_bridge,
                   .at = pose.at,
                   .facing = pose.forward,
                   .length_m = vehicle.length_m,
                   .width_m = city::kVehicleSizes[static_cast<size_t>(vehicle.kind)].width_m};
  constexpr int kSamples = 6;
  for (int i = 0; i < kSamples; ++i) {
    const float along_m = front_m - vehicle.length_m * static_cast<float>(i) / (kSamples - 1);
    if (map.spot(lane, vehicle.turn, along_m).stretch->cover >= Cover::under_bridge) view.shown -= 1.0F / kSamples;
  }
  view.shown = std::max(view.shown, 0.0F);
  if (map.lanes[lane].way_in != city::Lane::Gate::none)
    view.shown *= geo::clamp01((front_m - vehicle.length_m) / fade_m);
  if (map.lanes[lane].turn_count == 0) view.shown *= geo::clamp01((roads.length_m(lane) - front_m) / fade_m);
  if (!vehicle.has_claim && roads.length_m(lane) - front_m < 3)
    view.shown *= geo::clamp01((kLastResortS - vehicle.waited_s) / 4);
  return view;
}

std::vector<VehicleView> Traffic::view_all(TimeMs time) const {
  std::vector<VehicleView> all;
  all.reserve(fleet.kinds().size());
  for (const city::VehicleKind kind : fleet.kinds())
    all.push_back({.id = static_cast<uint32_t>(all.size()), .kind = static_cast<VehicleView::Kind>(kind), .shown = 0});
  roads.for_lanes_in_use([&](uint32_t lane) {
    for (const Vehicle& vehicle : roads.lanes[lane].queue) {
      if (!vehicle.is_stand_in) all[vehicle.id] = view_of(lane, vehicle, time);
    }
  });
  return all;
}

std::vector<messages::TraceRow> Traffic::trace(TimeMs time) const {
  std::vector<messages::TraceRow> rows;
  for (const VehicleView& vehicle : view_all(time)) {
    rows.push_back({vehicle.id, name_of(vehicle.kind), name_of(vehicle.state), vehicle.at, vehicle.facing});
    if (vehicle.state == VehicleView::State::away) rows.back().at.reset();
  }
  return rows;
}

std::vector<uint32_t> Traffic::lanes_near(const geo::Box& box) const {
  const city::Lanes& map = roads.map;
  std::vector<uint32_t> near;
  if (!exists()) return near;
  uint32_t last = kNoTrack;
  stretches.near(box, [&](uint32_t point) {
    const uint32_t track = map.points[point].track;
    if (track != std::exchange(last, track))
      near.push_back(track < map.lanes.size() ? track : map.turns[track - map.lanes.size()].from);
  });
  std::ranges::sort(near);
  near.erase(std::unique(near.begin(), near.end()), near.end());
  return near;
}

std::optional<geo::Vec2> Traffic::moving_near(geo::Vec2 at, float within_m) const {
  constexpr float kEngineHeardM = 3;
  within_m += kEngineHeardM;
  for (const uint32_t lane : lanes_near(geo::Box::around(at, within_m))) {
    for (const Vehicle& vehicle : roads.lanes[lane].queue) {
      if (vehicle.speed_m_s == 0) continue;
      const city::Lanes::Spot front = roads.map.spot(lane, vehicle.turn, vehicle.was_m);
      if (front.stretch->cover < Cover::under_bridge && distance(front.at, at) < within_m) return front.at;
    }
  }
  return std::nullopt;
}

void Traffic::observe(const messages::ViewQuery& query, messages::Snapshot& snapshot) const {
  if (!query.tracks) return;
  std::vector<VehicleView>& seen = snapshot.all<VehicleView>();
  const city::Lanes& map = roads.map;
  for (const uint32_t lane : lanes_near(query.box.grown(8))) {
    for (const Vehicle& vehicle : roads.lanes[lane].queue) {
      if (vehicle.is_stand_in) continue;
      const VehicleView view = view_of(lane, vehicle, query.time_ms);
      if (view.shown > 0.01F && query.box.contains(view.at)) seen.push_back(view);
    }
    const city::Lane& road = map.lanes[lane];
    // One light stands for all the lanes of a road, and is drawn beside the kerbside lane.
    if (road.turn_count == 0 || map.turns[road.first_turn].control != city::Turn::Control::signal) continue;
    const auto line_of = [&](uint32_t number) { return map.spot(number, kNoTrack, roads.length_m(number)); };
    const city::Lanes::Spot line = line_of(lane);
    const geo::Vec2 ahead = unit(line.at - line.stretch->at);
    const geo::Vec2 to_kerb = right_of(ahead) * (map.keeps_left != 0 ? -1.0F : 1.0F);
    const auto is_outside = [&](uint32_t other) {
      return other != kNoTrack && dot(line_of(other).at - line.at, to_kerb) > 0;
    };
    if (line.stretch->cover < Cover::under_bridge && std::ranges::none_of(road.beside, is_outside))
      snapshot.all<messages::LightView>().push_back(
          {line.at + to_kerb * 2, ahead, lights.colour_of(map.turns[road.first_turn])});
  }
}

}  // namespace parisians::sim
