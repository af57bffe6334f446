#include "parisians/sim/traffic/road_crossing.hpp"

namespace parisians::sim {

using city::Cover;
using city::Turn;
using geo::Vec2;

namespace {

/// Walkers hold back this long for a driver who has lost patience, which is time enough for the driver to move off.
constexpr TimeMs kUrgeMs = 3000;

/// Narrows a range of shares to those at which `start + share * step` is between `low` and `high`.
[[gnu::always_inline]] inline bool clip(float start, float step, float low, float high,
                                        std::pair<float, float>& range) {
  if (std::abs(step) < 1e-6F) return start >= low && start <= high;
  const float per_step = 1 / step;
  const float a = (low - start) * per_step;
  const float b = (high - start) * per_step;
  range = {std::max(range.first, std::min(a, b)), std::min(range.second, std::max(a, b))};
  return range.first <= range.second;
}

/// Whether a point in a tunnel is near its mouth, where a vehicle that is half out is drawn over the ground.
bool is_by_mouth(const city::Lanes& map, const city::TrackPoint& point, float along_m) {
  constexpr float kHalfBusM = 6;
  const city::Track& track = map.tracks[point.track];
  const auto line = map.points.subspan(track.first_point, track.point_count);
  for (size_t i = 1; i < line.size(); ++i) {
    if (line[i - 1].cover != Cover::tunnel && line[i - 1].along_m < along_m + kHalfBusM &&
        line[i].along_m > along_m - kHalfBusM)
      return true;
  }
  return false;
}

}  // namespace

RoadCrossing::RoadCrossing(const city::City& city, const StretchFinder& stretches, Vec2 from, Vec2 to,
                           city::Level level, float half_width_m)
    : map_(city.lanes), from_(from), to_(to) {
  zones_.reserve(16);
  const Cover other_level = level == city::Level::top ? Cover::under_bridge : Cover::on_bridge;
  const auto is_on_their_level = [&](const city::TrackPoint& point) {
    if (point.layer > 0 && map_.tracks[point.track].kind == city::StreetClass::motorway) return false;
    const Vec2 near = geo::nearest_on_segment(point.at, (&point)[1].at, geo::nearest_on_segment(from, to, point.at));
    if (point.cover == Cover::tunnel) return is_by_mouth(map_, point, point.along_m + distance(point.at, near));
    // Under a flyover, or at the end of a bridge, the two levels are one.
    return point.cover != other_level || city.ground.is_one_level(city.ground.frame().cell_at(near));
  };
  stretches.near(geo::Box::spanning(from, to).grown(2 * half_width_m + 0.3F), [&](uint32_t number) {
    const city::TrackPoint& point = map_.points[number];
    const city::TrackPoint& next = map_.points[number + 1];
    if (point.cover == Cover::open || is_on_their_level(point)) add(point, next, half_width_m);
  });
}

void RoadCrossing::add(const city::TrackPoint& first, const city::TrackPoint& second, float half_width_m) {
  const float span_m = std::max(second.along_m - first.along_m, 1e-3F);
  const Vec2 ahead = (second.at - first.at) * (1 / span_m);
  const Vec2 start = from_ - first.at;
  const Vec2 walk = to_ - from_;
  const float beside_m = static_cast<float>(first.half_width_dm) / 10 + half_width_m;
  const float margin_m = half_width_m + 0.2F;
  std::pair<float, float> range{0, 1};
  if (!clip(cross(ahead, start), cross(ahead, walk), -beside_m, beside_m, range) ||
      !clip(dot(ahead, start), dot(ahead, walk), -margin_m, span_m + margin_m, range))
    return;
  const float a = first.along_m + dot(ahead, start + walk * range.first);
  const float b = first.along_m + dot(ahead, start + walk * range.second);
  const Zone zone{first.track, std::min(a, b) - margin_m, std::max(a, b) + margin_m, range.first * length(walk),
                  range.second * length(walk)};
  const auto same = std::ranges::find(zones_, zone.track, &Zone::track);
  if (same == zones_.end()) return zones_.push_back(zone);
  *same = {zone.track, std::min(same->from_m, zone.from_m), std::max(same->to_m, zone.to_m),
           std::min(same->entered_m, zone.entered_m), std::max(same->left_m, zone.left_m)};
}

float RoadCrossing::first_m() const { return std::ranges::min(zones_, {}, &Zone::entered_m).entered_m; }

float RoadCrossing::first_refuge_m() const {
  constexpr float kGoodGapM = 2;
  float refuge_m = first_m();
  for (float before_m = -1; refuge_m != before_m;) {
    before_m = refuge_m;
    for (const Zone& zone : zones_)
      refuge_m = zone.entered_m < refuge_m + kGoodGapM ? std::max(refuge_m, zone.left_m) : refuge_m;
  }
  return refuge_m + kGoodGapM / 2;
}

const Turn* RoadCrossing::turn_of(const Zone& zone) const {
  return zone.track < map_.lanes.size() ? nullptr : &map_.turns[zone.track - map_.lanes.size()];
}

/// Whether walkers have a red light for this zone. Traffic that turns into a street has green together with the walkers
/// who cross that street, and gives way to them.
bool RoadCrossing::is_red_for_walkers(const Traffic& traffic, const Zone& zone) const {
  const Turn* turn = turn_of(zone);
  return turn != nullptr && turn->control == Turn::Control::signal &&
         traffic.lights.colour_of(*turn) != TrafficLights::Colour::red &&
         (turn->way == Turn::Way::straight || zone.from_m < 4);
}

bool RoadCrossing::has_impatient_driver(const Traffic& traffic, const Zone& zone, TimeMs now) const {
  const RoadState& roads = traffic.roads;
  return now - (turn_of(zone) != nullptr ? roads.turns[zone.track - map_.lanes.size()].driver_impatient_at
                                         : roads.lanes[zone.track].driver_impatient_at) <=
         kUrgeMs;
}

bool RoadCrossing::is_safe(const Traffic& traffic, const Zone& zone, bool has_priority, TimeMs now) const {
  const RoadState& roads = traffic.roads;

  if (const Turn* turn = turn_of(zone)) {
    const auto number = static_cast<uint32_t>(turn - map_.turns.data());
    const TurnState& state = roads.turns[number];
    if (!has_priority && now - state.wanted <= kDriveMs) return false;
    return state.claims == 0 || roads.is_clear(number, zone.to_m);
  }
  const LaneState& lane = roads.lanes[zone.track];
  if (lane.incoming > 0 && zone.from_m < RoadState::kMouthM) return false;
  return std::ranges::all_of(lane.queue, [&](const Vehicle& vehicle) {
    const float speed = vehicle.speed_m_s;
    const float needs_m = speed * speed / 4 + speed * (has_priority ? kDriveS : 2.5F);
    return vehicle.was_m - vehicle.length_m > zone.to_m || zone.from_m - vehicle.front_m >= needs_m;
  });
}

RoadCrossing::Verdict RoadCrossing::judge(const Traffic& traffic, bool has_priority, TimeMs now) const {
  if (std::ranges::any_of(zones_, [&](const Zone& zone) { return is_red_for_walkers(traffic, zone); }))
    return Verdict::wait_for_light;
  const bool safe = std::ranges::all_of(zones_, [&](const Zone& zone) {
    return !has_impatient_driver(traffic, zone, now) && is_safe(traffic, zone, has_priority, now);
  });
  return safe ? Verdict::go : Verdict::wait;
}

TimeMs RoadCrossing::red_lasts_ms(const Traffic& traffic, TimeMs now) const {
  TimeMs least_ms = 0;
  for (const Zone& zone : zones_) {
    if (is_red_for_walkers(traffic, zone))
      least_ms = std::max(least_ms, traffic.lights.least_until_red_ms(*turn_of(zone), now));
  }
  return least_ms;
}

bool RoadCrossing::can_drivers_stop(const Traffic& traffic, TimeMs now) const {
  return std::ranges::all_of(zones_, [&](const Zone& zone) { return is_safe(traffic, zone, true, now); });
}

void RoadCrossing::hold(const Leg& leg, bool has_stragglers, std::vector<CrossingRequest>& requests) const {
  for (const Zone& zone : zones_) {
    const float share = has_stragglers ? 1 : std::min(1.0F, zone.left_m / distance(from_, to_));
    requests.push_back({CrossingRequest::Kind::right_of_way, zone.track, zone.from_m,
                        leg.start + geo::ceil_int(share * static_cast<float>(leg.duration_ms)) + kDriveMs});
  }
}

void RoadCrossing::keep_light(std::vector<CrossingRequest>& requests) const {
  for (const Zone& zone : zones_) {
    if (const Turn* turn = turn_of(zone); turn != nullptr && turn->control == Turn::Control::signal)
      return requests.push_back({CrossingRequest::Kind::longer_light, turn->signal});
  }
}

void RoadCrossing::block(std::vector<Blockage>& blockages) const {
  for (const Zone& zone : zones_) blockages.push_back({zone.track, zone.from_m, zone.to_m});
}

void RoadCrossing::request_gap(const Traffic& traffic, TimeMs now, TimeMs until,
                               std::vector<CrossingRequest>& requests) const {
  const auto red = std::ranges::find_if(zones_, [&](const Zone& zone) { return is_red_for_walkers(traffic, zone); });
  if (red != zones_.end()) return requests.push_back({CrossingRequest::Kind::light, turn_of(*red)->signal, 0, until});
  for (const Zone& zone : zones_) {
    if (!has_impatient_driver(traffic, zone, now))
      requests.push_back({CrossingRequest::Kind::gap, zone.track, zone.from_m, until});
  }
}

}  // namespace parisians::sim
