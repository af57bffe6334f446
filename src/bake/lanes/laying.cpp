// The lanes along each road.

#include "curves.hpp"
#include "plan.hpp"

namespace parisians::bake {

namespace {

void restrict(LaneDraft& lane, uint8_t allowed) {
  lane.access &= allowed;
  if ((lane.access & (kCars | kBuses)) == 0) lane.access = 0;
  lane.sweep = lane.access == 0 ? Sweep{} : sweep_lane(lane.course, lane.access);
}

void shape_lane(const LanePlan& plan, LaneDraft& lane) {
  const Road& road = plan.roads[lane.way.road];
  Guide guide;
  guide.add(road, lane.way.direction, plan.start_of(lane.way).trim_m, road.length_m - plan.end_of(lane.way).trim_m);
  const geo::Line line = geo::simplify(geo::offset(guide.line, plan.kerb_side() * road.offset_m(lane.place)), 0.05F);
  lane.course = guide.dress(line);
  lane.record.way_in = plan.start_of(lane.way).gate;
  lane.record.way_out = plan.end_of(lane.way).gate;
  lane.access = road.access[lane.way.direction];
  const float tightest_m = tightest_radius_m(line);
  const auto fits = [&](city::VehicleKind kind, float least_radius_m) {
    return lane.length_m() >= city::kVehicleSizes[static_cast<size_t>(kind)].length_m + 2 &&
           tightest_m >= least_radius_m;
  };
  if (!fits(city::VehicleKind::car, 2.5F)) lane.access = 0;
  restrict(lane, fits(city::VehicleKind::bus, 9) ? kAllVehicles : kCars | kBicycles);
}

/// The distance along `line` at which it meets a deck's edge, which passes through `point` in direction `deck`. With no
/// deck, the distance at which it is abreast of `point`.
float meeting_m(geo::LineView line, geo::Vec2 point, geo::Vec2 deck) {
  const float abreast_m = along_m(line, point);
  const geo::Pose pose = pose_along(line, abreast_m);
  const float sine = cross(pose.forward, deck);
  return abreast_m + (std::abs(sine) > 0.25F ? cross(point - pose.at, deck) / sine : 0);
}

/// Resolves an overlap of two lanes: bars buses from the lesser, then from the other, then closes the lesser.
void part_lanes(LanePlan& plan, uint32_t a, uint32_t b) {
  const auto lowliness = [&](uint32_t lane) {
    return std::tuple(plan.lanes[lane].place > 0, plan.road_of(lane).kind, plan.lanes[lane].place,
                      -plan.road_of(lane).length_m, lane);
  };
  if (lowliness(a) < lowliness(b)) std::swap(a, b);
  for (const auto& [lane, allowed] :
       {std::pair<uint32_t, uint8_t>{a, kCars | kBicycles}, {b, kCars | kBicycles}, {a, 0}}) {
    if (!overlap(plan.lanes[a].sweep.slabs, plan.lanes[b].sweep.slabs, false)) return;
    restrict(plan.lanes[lane], allowed);
  }
}

}  // namespace

void Guide::add(const Road& road, size_t direction, float from_m, float to_m) {
  const auto on_road_m = [&](float along_m) { return direction == 0 ? along_m : road.length_m - along_m; };
  geo::Line part =
      geo::slice(road.line, std::min(on_road_m(from_m), on_road_m(to_m)), std::max(on_road_m(from_m), on_road_m(to_m)));
  if (direction == 1) std::ranges::reverse(part);
  line.insert(line.end(), part.begin() + (line.empty() ? 0 : 1), part.end());
  half_widths_m.resize(line.size(), std::max(road.reach_m(), std::min(road.width_m / 2, 7.0F)));

  std::vector<float> changes_m{from_m};
  for (const auto& [at_m, setting] : road.settings) {
    if (on_road_m(at_m) > from_m && on_road_m(at_m) < to_m) changes_m.push_back(on_road_m(at_m));
  }
  std::ranges::sort(changes_m);
  for (const float at_m : changes_m) {
    const Setting setting = road.setting(on_road_m(at_m + 0.05F));
    if (settings.empty() || setting != settings.back().second)
      settings.emplace_back(pose_along(road.line, on_road_m(at_m)).at, setting);
  }
}

Course Guide::dress(geo::LineView beside) const {
  constexpr float kSamePointM = 0.2F;
  Course course;
  Setting setting = settings.front().second;
  const auto add_point = [&](geo::Vec2 at) {
    const float at_m = course.empty() ? 0 : course.back().along_m + distance(course.back().at, at);
    course.push_back({at, at_m, 0, setting.limit_kmh, 0, setting.cover, setting.layer});
  };
  add_point(beside.front());
  size_t next = 1;
  for (size_t i = 1; i < beside.size(); ++i) {
    const float end_m = course.back().along_m + distance(course.back().at, beside[i]);
    for (; next < settings.size(); ++next) {
      const float change_m =
          meeting_m(beside, settings[next].first,
                    setting.cover == city::Cover::under_bridge ? setting.deck : settings[next].second.deck);
      if (change_m > end_m - kSamePointM) break;
      setting = settings[next].second;
      geo::Vec2 at = course.back().at;
      if (change_m < course.back().along_m + kSamePointM) {
        course.pop_back();
      } else {
        at += unit(beside[i] - at) * (change_m - course.back().along_m);
      }
      add_point(at);
    }
    add_point(beside[i]);
  }
  return course;
}

void lay_lanes(LanePlan& plan, base::ThreadPool& pool) {
  plan.first_lanes.resize(plan.roads.size());
  for (uint32_t road = 0; road < plan.roads.size(); ++road) {
    for (size_t direction = 0; direction < 2 && plan.roads[road].use == Road::Use::lanes; ++direction) {
      plan.first_lanes[road][direction] = static_cast<uint32_t>(plan.lanes.size());
      for (int place = 0; place < plan.roads[road].lanes[direction]; ++place)
        plan.lanes.push_back({{}, {road, direction}, place, {}});
    }
  }
  pool.for_each(plan.lanes.size(), 128, [&](size_t lane) { shape_lane(plan, plan.lanes[lane]); });
  std::vector<std::vector<uint32_t>> rivals(plan.lanes.size());
  const SweepIndex index = index_sweeps(plan.lanes, plan.area);
  pool.for_each(plan.lanes.size(), 128, [&](size_t lane) {
    rivals[lane] = index.overlapping(plan.lanes[lane].sweep, [&](uint32_t other) {
      return other > lane ? SweepIndex::Test::one_layer : SweepIndex::Test::skip;
    });
  });
  for (uint32_t lane = 0; lane < rivals.size(); ++lane) {
    for (const uint32_t rival : rivals[lane]) part_lanes(plan, lane, rival);
  }
}

}  // namespace parisians::bake
