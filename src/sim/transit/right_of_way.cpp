#include "parisians/sim/transit/right_of_way.hpp"

#include <utility>

#include "parisians/sim/traffic/road_crossing.hpp"

namespace parisians::sim {

using city::PathStep;
using geo::Vec2;

namespace {

/// People keep this far from the side of a vehicle when it is granted the track, and they choose to keep further.
constexpr float kElbowRoomM = 0.35F;
constexpr float kChosenRoomM = 0.55F;
/// Those who get out of the way may pass closer, or a party that stands round a tram's nose could never close up.
constexpr float kSqueezeRoomM = 0.2F;
/// The greatest cosine at which a lane crosses the track, and does not run along it.
constexpr float kAcross = 0.7F;

bool are_within(Vec2 a, Vec2 b, Vec2 c, Vec2 d, float within_m) {
  if (!geo::Box::spanning(a, b).grown(within_m).touches(geo::Box::spanning(c, d))) return false;
  const auto is_near = [&](Vec2 from, Vec2 to, Vec2 at) {
    return distance(geo::nearest_on_segment(from, to, at), at) < within_m;
  };
  return is_near(a, b, c) || is_near(a, b, d) || is_near(c, d, a) || is_near(c, d, b) || geo::meet(a, b, c, d);
}

city::Level level_of(const PathStep& step) {
  return step.is(PathStep::kUnderBridge) ? city::Level::under : city::Level::top;
}

/// Whether a walk from `from` to `to` comes out into the open within `reach_m` of the track, as on a subway's ramp.
bool surfaces_by(const city::GroundMap& ground, Vec2 from, Vec2 to, Vec2 step, Vec2 next, float reach_m) {
  const int strides = std::max(1, geo::ceil_int(2 * distance(from, to) / ground.frame().cell_m));
  for (int stride = 0; stride <= strides; ++stride) {
    const Vec2 at = lerp(from, to, static_cast<float>(stride) / static_cast<float>(strides));
    if (distance(geo::nearest_on_segment(step, next, at), at) < reach_m &&
        ground.is_one_level(ground.frame().cell_at(at)))
      return true;
  }
  return false;
}

}  // namespace

RightOfWay::RightOfWay(const city::City& city, Traffic& traffic, Walkers& walkers)
    : city_(city),
      traffic_(traffic),
      walkers_(walkers),
      grid_(geo::Grid::over(city.about.extent.box(), 64)),
      holders_near_(grid_.cells()) {}

geo::Box RightOfWay::box_of(uint32_t first, uint32_t last, float margin_m) const {
  geo::Box box;
  for (uint32_t step = first; step <= last; ++step) box.add(city_.transit.steps[step].at);
  return box.grown(margin_m);
}

void RightOfWay::assign(Holder holder, std::span<const Claim> claims) {
  constexpr float kWidestPartyM = 12;
  std::vector<Held>& held = held_[static_cast<size_t>(holder)];
  if (held.empty() && claims.empty()) return;
  const auto bit = static_cast<uint8_t>(1U << static_cast<unsigned>(holder));
  for (const Held& old : held)
    grid_.for_cells(old.box.grown(Leg::kLongestM),
                    [&](size_t cell) { holders_near_[cell] &= static_cast<uint8_t>(~bit); });
  held.clear();
  for (const Claim& claim : claims) {
    held.push_back({claim, box_of(claim.first, claim.wanted, claim.half_width_m + kWidestPartyM)});
    grid_.for_cells(held.back().box.grown(Leg::kLongestM), [&](size_t cell) { holders_near_[cell] |= bit; });
  }
  traffic_.closures.clear();
  traffic_.give_ways.clear();
  for (const std::vector<Held>& list : held_) {
    for (const auto& [claim, box] : list) {
      for (uint32_t step = claim.first; step < std::max(claim.granted, claim.asked); ++step) {
        for (const Overlap& overlap : overlaps_at(step, claim.half_width_m))
          (step < claim.granted ? traffic_.closures : traffic_.give_ways).push_back(overlap.blockage);
      }
    }
  }
  std::ranges::sort(traffic_.give_ways, {}, &Blockage::track);
}

std::vector<RightOfWay::Overlap> RightOfWay::find_overlaps(uint32_t step, float half_width_m) const {
  const PathStep& from = city_.transit.steps[step];
  const Vec2 to = city_.transit.steps[step + 1].at;
  std::vector<Blockage> blockages;
  RoadCrossing(city_, traffic_.stretches, from.at, to, level_of(from), half_width_m).block(blockages);
  std::vector<Overlap> overlaps;
  for (const Blockage& blockage : blockages) {
    const city::Track& track = city_.lanes.tracks[blockage.track];
    const auto points = city_.lanes.points.subspan(track.first_point, track.point_count);
    const auto next = std::ranges::lower_bound(points.begin() + 1, points.end() - 1,
                                               (blockage.from_m + blockage.to_m) / 2, {}, &city::TrackPoint::along_m);
    overlaps.push_back({blockage, dot(unit(next->at - (next - 1)->at), unit(to - from.at))});
  }
  return overlaps;
}

bool RightOfWay::is_shared(uint32_t step) const {
  return city_.transit.steps[step].is(PathStep::kShared) || city_.transit.steps[step + 1].is(PathStep::kShared);
}

std::span<const RightOfWay::Overlap> RightOfWay::overlaps_at(uint32_t step, float half_width_m) {
  if (!is_shared(step) || !traffic_.exists()) return {};
  const auto [known, is_new] = overlaps_.try_emplace(step);
  if (is_new) known->second = find_overlaps(step, half_width_m);
  return known->second;
}

void RightOfWay::mark_rails(const city::Service& service, float half_width_m) {
  for (uint32_t step = service.steps.first; step + 1 < service.steps.first + service.steps.count; ++step) {
    if (!is_shared(step) || !traffic_.exists()) continue;
    for (const auto& [blockage, alignment] : find_overlaps(step, half_width_m)) {
      if (blockage.track < city_.lanes.lanes.size() && std::abs(alignment) < kAcross)
        traffic_.roads.lanes[blockage.track].add_rails(blockage.from_m, blockage.to_m);
    }
  }
}

bool RightOfWay::is_owed_to_driver(const Claim& claim, TimeMs now) {
  constexpr TimeMs kPullingAwayMs = 4000;
  const auto is_owed = [&](const Overlap& overlap) {
    const size_t lanes = city_.lanes.lanes.size();
    return overlap.blockage.track >= lanes &&
           now - traffic_.roads.turns[overlap.blockage.track - lanes].overdue_at < kPullingAwayMs;
  };
  for (uint32_t step = claim.granted; step < claim.wanted; ++step) {
    if (std::ranges::any_of(overlaps_at(step, claim.half_width_m), is_owed)) return true;
  }
  return false;
}

bool RightOfWay::is_clear_of_cars(const Claim& claim) {
  std::vector<Blockage> blockages;
  for (uint32_t step = claim.granted; step < claim.wanted; ++step) {
    for (const Overlap& overlap : overlaps_at(step, claim.half_width_m)) blockages.push_back(overlap.blockage);
  }
  return blockages.empty() ||
         traffic_.can_all_stop_for(blockages, box_of(claim.granted, claim.wanted, claim.half_width_m));
}

bool RightOfWay::touches(const Leg& leg, const Party& party, uint32_t first, uint32_t last, float half_width_m) const {
  const auto on_map = [&](Point point) { return to_map(city_.ground.frame(), point); };
  for (int rank = 0; rank < party.size; ++rank) {
    const Leg own = party.leg_of(rank, leg);
    const Vec2 from = on_map(own.from);
    const Vec2 to = on_map(own.to);
    const Vec2 by = rank > 0 && party.formations[0].kind == Formation::Kind::file ? on_map(leg.from) : from;
    for (uint32_t number = first; number < last; ++number) {
      const PathStep& step = city_.transit.steps[number];
      const Vec2 next = city_.transit.steps[number + 1].at;
      const float reach_m = half_width_m + step.swing_m();
      if (!is_shared(number) ||
          !(are_within(by, to, step.at, next, reach_m) || (by != from && are_within(from, by, step.at, next, reach_m))))
        continue;
      if (leg.level == level_of(step) || surfaces_by(city_.ground, from, by, step.at, next, reach_m) ||
          surfaces_by(city_.ground, by, to, step.at, next, reach_m))
        return true;
    }
  }
  return false;
}

bool RightOfWay::is_clear_of_walkers(const Claim& claim, TimeMs now) {
  bool is_clear = true;
  for (const uint32_t leader : walkers_.leaders_in(box_of(claim.granted, claim.wanted, Leg::kLongestM), true)) {
    Leg rest = walkers_.leaders()[leader].leg;
    const Party party = walkers_.party_of(leader);
    if (party.size == 1) rest.from = rest.at(now);
    if (!touches(rest, party, claim.granted, claim.wanted, claim.half_width_m + kElbowRoomM)) continue;
    is_clear = false;
    if (walkers_.leaders()[leader].leg.end() > now + kDriveMs * 3) walkers_.rouse(leader, now + kDriveMs);
  }
  return is_clear;
}

bool RightOfWay::is_near(const Leg& leg) const {
  return holders_near_[grid_.cell(to_map(city_.ground.frame(), leg.to))] != 0;
}

bool RightOfWay::is_in_way(const Walker& walker, Party party, Berth berth) const {
  const geo::Box reach =
      geo::Box::spanning(to_map(city_.ground.frame(), walker.leg.from), to_map(city_.ground.frame(), walker.leg.to));
  const float room_m = std::array{kSqueezeRoomM, kElbowRoomM, kChosenRoomM}[static_cast<size_t>(berth)];
  bool is_formed = party.size == 1;
  for (const std::vector<Held>& list : held_) {
    for (const auto& [claim, box] : list) {
      if (!box.touches(reach)) continue;
      if (!std::exchange(is_formed, true)) party.form(city_.ground, walker);
      const uint32_t last = berth == Berth::wide ? claim.wanted : claim.granted;
      if (touches(walker.leg, party, claim.first, last, claim.half_width_m + room_m)) return true;
    }
  }
  return false;
}

bool RightOfWay::bars(Point step) const {
  Walker on_step;
  on_step.leg = {step, step};
  return is_near(on_step.leg) && is_in_way(on_step, {}, Berth::safe);
}

}  // namespace parisians::sim
