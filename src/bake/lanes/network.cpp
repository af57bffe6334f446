#include "network.hpp"

#include "curves.hpp"
#include "plan.hpp"

namespace parisians::bake {

using city::TrackPoint;

namespace {

constexpr float kKmh = 1 / 3.6F;
constexpr float kSidewaysM_S2 = 2.6F;
constexpr float kBrakingM_S2 = 1.5F;
constexpr float kSlowestM_S = 8.5F * kKmh;

/// The highest speed at each point, in m/s, given its own curvature and limit, and braking for those ahead.
std::vector<float> passing_speeds(const Course& course) {
  std::vector<float> speeds(course.size());
  for (size_t i = course.size(); i-- > 0;) {
    speeds[i] = static_cast<float>(course[i].speed_kmh) * kKmh;
    if (i + 1 == course.size()) continue;
    const float run_m = course[i + 1].along_m - course[i].along_m;
    speeds[i] = std::min(speeds[i], std::sqrt(speeds[i + 1] * speeds[i + 1] + 2 * kBrakingM_S2 * run_m));
    if (i == 0) continue;
    const float bend_m_s = std::sqrt(kSidewaysM_S2 * radius_m(course[i - 1].at, course[i].at, course[i + 1].at));
    speeds[i] = std::min(speeds[i], std::max(bend_m_s, kSlowestM_S));
  }
  return speeds;
}

/// Appends a course's points with their speeds. A segment takes the speed of its slower end, but a long one is split so
/// that its middle runs at the limit.
void add_points(const Course& course, std::vector<TrackPoint>& points) {
  constexpr float kLeavingBendM = 4;
  const std::vector<float> speeds = passing_speeds(course);
  for (size_t i = 0; i < course.size(); ++i) {
    const size_t next = std::min(i + 1, course.size() - 1);
    const auto add = [&](float on_m, float speed_m_s) {
      TrackPoint& point = points.emplace_back(course[i]);
      point.at += unit(course[next].at - point.at) * on_m;
      point.along_m += on_m;
      point.speed_kmh = static_cast<uint8_t>(geo::round_int(speed_m_s / kKmh));
    };
    const float limit = static_cast<float>(course[i].speed_kmh) * kKmh;
    const float run_m = course[next].along_m - course[i].along_m;
    const float leaving_m = speeds[i] < 0.9F * limit ? kLeavingBendM : 0;
    const float braking_m =
        speeds[next] < 0.9F * limit ? (limit * limit - speeds[next] * speeds[next]) / (2 * kBrakingM_S2) : 0;
    if (run_m < leaving_m + braking_m + 10) {
      add(0, std::min(speeds[i], speeds[next]));
      continue;
    }
    if (leaving_m > 0) add(0, speeds[i]);
    add(leaving_m, limit);
    if (braking_m > 0) add(run_m - braking_m, speeds[next]);
  }
}

void add_track(TrackDraft& draft, city::StreetClass kind, LaneNetwork& network) {
  const auto first = static_cast<uint32_t>(network.points.size());
  add_points(draft.course, network.points);
  const auto points = std::span(network.points).subspan(first);
  for (TrackPoint& point : points) {
    point.track = static_cast<uint32_t>(network.tracks.size());
    point.half_width_dm = static_cast<uint8_t>(geo::ceil_int(10 * draft.sweep.reach_m[1]));
  }
  network.tracks.push_back({first, static_cast<uint32_t>(points.size()), draft.length_m(),
                            std::ranges::max(draft.course, {}, &TrackPoint::speed_kmh).speed_kmh,
                            std::ranges::min(points, {}, &TrackPoint::speed_kmh).speed_kmh, draft.access, kind});
  std::erase_if(draft.sweep.slabs, [&](const Slab& slab) {
    return slab.cover == city::Cover::tunnel || (kind == city::StreetClass::motorway && slab.layer > 0);
  });
  network.driven.push_back(std::move(draft.sweep.slabs));
}

/// The final index of each draft once those with no access are left out. Those get kNoTrack.
template <class Draft>
std::vector<uint32_t> renumber(const std::vector<Draft>& drafts) {
  std::vector<uint32_t> numbers(drafts.size());
  uint32_t next = 0;
  std::ranges::transform(drafts, numbers.begin(),
                         [&](const Draft& draft) { return draft.access == 0 ? city::kNoTrack : next++; });
  return numbers;
}

/// Widens each lane's reach, because a vehicle that is partly on a turn swings out over the lanes at its ends.
void widen_lanes(LanePlan& plan) {
  for (const TurnDraft& turn : plan.turns) {
    for (const auto& [lane, part] : {std::pair{turn.record.from, 0U}, {turn.record.to, 2U}}) {
      float& reach_m = plan.lanes[lane].sweep.reach_m[1];
      if (turn.access != 0) reach_m = std::max(reach_m, turn.sweep.reach_m[part]);
    }
  }
}

void add_tracks(LanePlan& plan, LaneNetwork& network) {
  const std::vector<uint32_t> lane_numbers = renumber(plan.lanes);
  const std::vector<uint32_t> turn_numbers = renumber(plan.turns);
  for (LaneDraft& lane : plan.lanes) {
    if (lane.access == 0) continue;
    add_track(lane, plan.roads[lane.way.road].kind, network);
    for (uint32_t& beside : network.lanes.emplace_back(lane.record).beside) {
      if (beside != city::kNoTrack) beside = lane_numbers[beside];
    }
  }
  for (TurnDraft& draft : plan.turns) {
    if (draft.access == 0) continue;
    city::Turn turn = draft.record;
    add_track(draft, std::max(plan.road_of(turn.from).kind, plan.road_of(turn.to).kind), network);
    turn.from = lane_numbers[turn.from];
    turn.to = lane_numbers[turn.to];
    turn.first_conflict = static_cast<uint32_t>(network.conflicts.size());
    for (const city::Conflict& conflict : draft.conflicts) {
      if (turn_numbers[conflict.turn] != city::kNoTrack)
        network.conflicts.push_back({turn_numbers[conflict.turn], conflict.has_priority, conflict.clear_dm});
    }
    turn.conflict_count = static_cast<uint16_t>(network.conflicts.size() - turn.first_conflict);
    city::Lane& lane = network.lanes[turn.from];
    if (lane.turn_count++ == 0) lane.first_turn = static_cast<uint32_t>(network.turns.size());
    network.turns.push_back(turn);
  }
}

geo::BoxIndex index_stretches(std::span<const TrackPoint> points, const geo::Box& area) {
  std::vector<geo::Box> boxes(points.size());
  for (size_t i = 0; i + 1 < points.size(); ++i) {
    if (points[i].track == points[i + 1].track)
      boxes[i] = geo::Box::spanning(points[i].at, points[i + 1].at)
                     .grown(static_cast<float>(points[i].half_width_dm) / 10 + 1);
  }
  // The empty box of a track's last point falls in no grid cell, provided that the grid has at least two.
  return {boxes, area, 28};
}

}  // namespace

LaneNetwork build_lanes(const StreetGraph& graph, std::vector<Road> roads, const geo::Box& area,
                        base::ThreadPool& pool) {
  LanePlan plan{graph, area, std::move(roads)};
  fit_lanes(plan.roads, graph, plan.area, pool);
  plan.junctions = cluster_junctions(plan.roads, graph);
  lay_lanes(plan, pool);
  lay_turns(plan, pool);
  find_conflicts(plan, pool);
  prune(plan);
  settle_rules(plan, pool);
  widen_lanes(plan);

  LaneNetwork network{.signals = std::move(plan.signals), .keeps_left = graph.keeps_left};
  add_tracks(plan, network);
  network.index = index_stretches(network.points, plan.area);
  return network;
}

}  // namespace parisians::bake
