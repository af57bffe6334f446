// The curve of one turn: as gentle as it can be without leaving the carriageway.

#include "curves.hpp"
#include "plan.hpp"

namespace parisians::bake {

using geo::Line;
using geo::Pose;
using geo::Vec2;

namespace {

constexpr float kTightestCarM = 2.8F;
constexpr float kTightestBusM = 6.5F;

/// The control polygon of a turn: one corner where the two lanes' lines intersect, or two for a swerve or a U-turn.
Line direct_corners(Pose from, Pose to) {
  const Vec2 step = to.at - from.at;
  const float sine = cross(from.forward, to.forward);
  const float cosine = dot(from.forward, to.forward);
  if (std::abs(sine) > 0.02F && cosine > -0.8F) {
    const float before_m = cross(step, to.forward) / sine;
    const float after_m = cross(from.forward, step) / sine;
    if (std::min(before_m, after_m) > (cosine > 0.8F ? length(step) / 5 : 1.5F))
      return {from.at, from.at + from.forward * before_m, to.at};
  }
  if (cosine > 0.999F && std::abs(cross(from.forward, step)) < 0.1F) return {from.at, to.at};
  const float out_m = length(step) * (cosine < -0.5F ? 0.5F : 0.25F);
  return {from.at, from.at + from.forward * out_m, to.at - to.forward * out_m, to.at};
}

/// A control polygon from the guide's own corners, offset toward the side that the lanes are on.
Line guided_corners(const Guide& guide, Pose from, Pose to, float tolerance_m) {
  const Line centre = geo::simplify(guide.line, tolerance_m);
  const float from_m = cross(from.forward, from.at - centre.front());
  const float to_m = cross(to.forward, to.at - centre.back());
  const Line unit_right = geo::offset(centre, 1);
  Line corners{from.at, from.at + from.forward * 2};
  const Vec2 last = to.at - to.forward * 2;
  for (size_t i = 1; i + 1 < centre.size(); ++i) {
    const auto place = static_cast<size_t>(std::ranges::find(guide.line, centre[i]) - guide.line.begin());
    const float room_m = std::max(0.0F, std::min(guide.half_widths_m[place], guide.half_widths_m[place + 1]) - 1.5F);
    const float share = static_cast<float>(i) / static_cast<float>(centre.size() - 1);
    const Vec2 corner =
        centre[i] + (unit_right[i] - centre[i]) * std::clamp(std::lerp(from_m, to_m, share), -room_m, room_m);
    if (distance(corner, corners[1]) < 3 || distance(corner, last) < 3) continue;
    if (corners.size() > 2 && distance(corner, corners.back()) < 4) {
      corners.back() = lerp(corners.back(), corner, 0.5F);
    } else {
      corners.push_back(corner);
    }
  }
  corners.insert(corners.end(), {last, to.at});
  return corners;
}

/// The furthest that the side of a car following `line` strays off the carriageway.
float stray_m(const Guide& guide, const Line& line) {
  float worst_m = 0;
  for (size_t i = 1; i < line.size(); ++i) {
    const int steps = geo::ceil_int(distance(line[i - 1], line[i]) / 3);
    for (int step = 0; step < steps; ++step) {
      const Vec2 at = lerp(line[i - 1], line[i], static_cast<float>(step) / static_cast<float>(steps));
      float off_m = 1e6F;
      for (size_t j = 1; j < guide.line.size() && off_m > worst_m; ++j)
        off_m = std::min(off_m, distance(at, nearest_on_segment(guide.line[j - 1], guide.line[j], at)) + 0.9F -
                                    guide.half_widths_m[j]);
      worst_m = std::max(worst_m, off_m);
    }
  }
  return worst_m;
}

struct Curve {
  Line line;
  float stray_m = 0;
  float radius_m = 0;
};

/// The gentlest curve that keeps within `slack_m` of the carriageway, or else the one that strays least.
Curve best_curve(const Guide& guide, Pose from, Pose to, float slack_m) {
  // No curve strays further than this, nor more than 9 m from the centre line of the widest avenue.
  Curve best{.stray_m = std::min(2.5F, 9.9F - std::ranges::max(guide.half_widths_m))};
  slack_m = std::min(slack_m, best.stray_m);
  for (const float tolerance_m : {0.0F, 1.5F, 0.5F}) {
    const Line corners = tolerance_m == 0 ? direct_corners(from, to) : guided_corners(guide, from, to, tolerance_m);
    for (const float cut_m : {5.0F, 3.2F, 2.3F, 1.5F, 0.6F}) {
      Line line = round_corners(corners, cut_m, 3.6F);
      Line extended{from.at - from.forward * 2};
      extended.insert(extended.end(), line.begin(), line.end());
      extended.push_back(to.at + to.forward * 2);
      const float radius = tightest_radius_m(extended);
      if (radius < kTightestCarM) break;
      const float stray = stray_m(guide, line);
      if (stray < best.stray_m - 0.1F || stray <= slack_m) best = {std::move(line), stray, radius};
      if (stray <= slack_m) return best;
    }
  }
  return best;
}

}  // namespace

TrackDraft shape_turn(const LanePlan& plan, const Movement& movement, const LaneDraft& from, const LaneDraft& to) {
  auto access = static_cast<uint8_t>(movement.access & from.access & to.access);
  if ((access & (kCars | kBuses)) == 0) return {};
  const float pavement_m = std::min(plan.roads[from.way.road].pavement_m, plan.roads[to.way.road].pavement_m);
  const float bus_slack_m = 0.62F * pavement_m;
  Curve curve;
  // A bus needs more room than a car: it is wider, and its middle cuts inside the bend.
  const auto suits_buses = [&] {
    return curve.radius_m >= kTightestBusM && curve.stray_m + 0.3F + 5.6F / curve.radius_m <= bus_slack_m;
  };
  for (const float slack_m : {0.2F * pavement_m, bus_slack_m - 1}) {
    if ((access & kBuses) != 0 && !suits_buses()) curve = best_curve(movement.guide, from.end(), to.start(), slack_m);
  }
  if (!suits_buses()) {
    access &= kCars | kBicycles;
    curve = best_curve(movement.guide, from.end(), to.start(), 0.15F * pavement_m);
  }
  if (curve.line.empty() || geo::length(curve.line) < 1) return {};
  return {.course = movement.guide.dress(geo::simplify(curve.line, 0.06F)), .access = access};
}

}  // namespace parisians::bake
