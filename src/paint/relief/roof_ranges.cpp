#include "roof_ranges.hpp"

#include "parisians/geo/convex.hpp"

namespace parisians::paint {

using city::BuildingKind;
using city::RoofShape;
using geo::Vec2;

namespace {

constexpr float kLeastDepthM = 1.6F;

struct WallHit {
  float away_m = 1e9F;
  const HouseWall* wall = nullptr;
};

/// The wall through which a ray from inside leaves the house.
WallHit leave(const House& house, Vec2 from, Vec2 toward) {
  WallHit hit;
  for (const HouseWall& wall : house.walls) {
    const float facing = dot(wall.outward(), toward);
    if (facing <= 1e-3F) continue;
    const float away_m = dot(wall.from - from, wall.outward()) / facing;
    const float along_m = dot(from + toward * away_m - wall.from, wall.along);
    if (away_m > 0 && away_m < hit.away_m && along_m > -0.01F && along_m < wall.length_m + 0.01F) hit = {away_m, &wall};
  }
  return hit;
}

class RangeBuilder {
 public:
  RangeBuilder(const House& house, const HouseWall& front)
      : house_(house), front_(front), inward_(right_of(front.along)) {}

  /// Has no slopes if there is no room behind the front.
  RoofRange build() {
    std::array<WallHit, 3> backs;
    for (size_t i = 0; i < backs.size(); ++i)
      backs[i] =
          leave(house_, front_.at(front_.length_m * (0.2F + 0.3F * static_cast<float>(i))) + inward_ * 0.02F, inward_);
    std::ranges::sort(backs, {}, &WallHit::away_m);
    const WallHit back = backs[1];
    if (back.wall == nullptr || back.away_m < kLeastDepthM) return {};
    const bool spans = back.away_m <= deepest_m();
    depth_m_ = spans ? back.away_m : 12;
    add_slopes(front_.from, inward_, &front_, true);
    const bool backs_on_wall = spans && !back.wall->is_party && dot(back.wall->along, front_.along) < -0.93F;
    if (backs_on_wall && !house_.has(RoofShape::skillion)) {
      add_slopes(back.wall->from, right_of(back.wall->along), back.wall, true);
    } else if (!house_.has(RoofShape::skillion)) {
      add_slopes(front_.from + inward_ * depth_m_, -inward_, nullptr, !spans || !back.wall->is_party);
    }
    const Vec2 start = front_.at(-end_beyond_m(false));
    const Vec2 end = front_.at(front_.length_m + end_beyond_m(true));
    const Vec2 deep = inward_ * (depth_m_ + (spans ? 3 : 0));
    range_.bounds = {start - inward_, end - inward_, end + deep, start + deep};
    settle_regions();
    return std::move(range_);
  }

 private:
  [[nodiscard]] float deepest_m() const {
    if (house_.is(BuildingKind::dwelling)) return house_.has(RoofShape::mansard) ? 23 : 19;
    return house_.is(BuildingKind::monument) ? 34 : 70;
  }

  [[nodiscard]] float pitch() const {
    const float usual = house_.is(BuildingKind::church)                                    ? 0.75F
                        : house_.is(BuildingKind::hall) || house_.has(RoofShape::skillion) ? 0.16F
                        : house_.vernacular == Vernacular::continental || house_.vernacular == Vernacular::british
                            ? 0.52F
                            : 0.3F;
    const float most_m = house_.is(BuildingKind::church) ? 6 : 3.4F;
    return std::min(usual, 2 * most_m / depth_m_);
  }

  /// Adds the slopes that rise from one line. Without `has_eaves`, a mansard stays at full height up to that line.
  void add_slopes(Vec2 through, Vec2 inward, const HouseWall* wall, bool has_eaves) {
    const auto add = [&](float in_m, float start_m, float slope, bool is_steep) {
      range_.slopes.push_back(
          {{through + inward * in_m, inward * slope, start_m}, in_m == 0 ? wall : nullptr, is_steep});
    };
    if (house_.has(RoofShape::mansard)) {
      const float break_m = house_.is(BuildingKind::monument) ? 2.3F : 1.5F;
      if (has_eaves) add(0, 0, 2.1F, true);
      add(break_m / 2.1F, break_m, std::min(0.24F, 3.2F / depth_m_), false);
    } else if (house_.has(RoofShape::round)) {
      const float half_m = depth_m_ / 2;
      const float top_m = std::min(0.45F * half_m, 5.0F);
      add(0, 0, 2.4F * top_m / half_m, false);
      add(0.22F * half_m, 0.53F * top_m, 1.05F * top_m / half_m, false);
      add(0.55F * half_m, 0.875F * top_m, 0.28F * top_m / half_m, false);
    } else {
      add(0, 0, pitch(), false);
    }
    if (wall != nullptr) used_.push_back(wall);
  }

  void add_hip(const HouseWall& wall) {
    if (!wall.is_party && std::ranges::find(used_, &wall) == used_.end())
      add_slopes(wall.from, right_of(wall.along), &wall, true);
  }

  /// Closes one end of the range, and returns how far past the front's end it runs.
  float end_beyond_m(bool is_forward) {
    const bool is_hipped =
        house_.has(RoofShape::hipped) || house_.has(RoofShape::mansard) || house_.has(RoofShape::pyramidal);
    const Vec2 toward = is_forward ? front_.along : -front_.along;
    const Vec2 middle = front_.at(front_.length_m / 2) + inward_ * (depth_m_ / 2);
    // The roof follows the walls round a convex corner, as at a cut corner or an apse.
    const HouseWall* wall = &front_;
    for (int turns = 0; turns < 4 && !house_.has(RoofShape::skillion); ++turns) {
      const HouseWall& next = house_.walls[is_forward ? wall->next : wall->previous];
      const bool is_convex = cross(wall->along, next.along) * (is_forward ? 1.0F : -1.0F) > 0;
      if (!is_convex || next.is_party || dot(next.along, front_.along) < -0.5F) break;
      if (!is_hipped && dot(next.along, wall->along) < 0.6F) break;
      // A short wall that the outline runs on beyond is a step in the front, not the end of the house.
      if (next.length_m < 3 && dot(next.along, wall->along) < 0.5F) break;
      add_hip(*(wall = &next));
    }
    const WallHit end = leave(house_, middle, toward);
    if (end.wall == nullptr) return 0;
    // A range that runs into another wing stops at that wing's ridge.
    const float beyond_m = end.away_m - front_.length_m / 2;
    if (beyond_m > 1.6F * depth_m_ + 4) {
      add_slopes(middle + toward * (front_.length_m / 2 + depth_m_), -toward, nullptr, true);
      return depth_m_;
    }
    if (dot(end.wall->outward(), toward) > 0.6F && end.wall->length_m > 0.4F * depth_m_ &&
        (is_hipped || beyond_m > 0.6F * depth_m_))
      add_hip(*end.wall);
    return std::max(beyond_m, 0.0F) + 0.4F * depth_m_;
  }

  void settle_regions() {
    for (RoofSlope& slope : range_.slopes) {
      const RoofPlane& own = slope.plane;
      slope.region.reserve(16);
      slope.region = range_.bounds;
      clip_to_half(slope.region, own);
      for (const RoofSlope& other : range_.slopes) {
        if (&other == &slope || slope.region.empty()) continue;
        clip_to_half(slope.region,
                     {own.through, other.plane.gradient - own.gradient, other.plane.at(own.through) - own.start_m});
      }
    }
  }

  const House& house_;
  const HouseWall& front_;
  Vec2 inward_;
  float depth_m_ = 0;
  RoofRange range_;
  std::vector<const HouseWall*> used_;
};

}  // namespace

float RoofRange::rise_at(Vec2 point) const {
  float rise_m = geo::encloses(bounds, point) ? 1e9F : -1;
  for (const RoofSlope& slope : slopes) rise_m = std::min(rise_m, slope.plane.at(point));
  return rise_m;
}

std::vector<RoofRange> ranges_of(const House& house, float least_front_m) {
  std::vector<const HouseWall*> fronts;
  for (const HouseWall& wall : house.walls) {
    if (wall.length_m > std::max(least_front_m, 2.5F)) fronts.push_back(&wall);
  }
  const float across = house.building.is(city::Building::kRidgeAcross) && house.walls.size() < 7 ? -1 : 1;
  std::ranges::stable_sort(fronts, {},
                           [&](const HouseWall* wall) { return std::pair(wall->is_party, -across * wall->length_m); });
  // Each range is cut to the whole outline, so an outline of thousands of walls must not have a range for each.
  constexpr size_t kMostFronts = 250;
  fronts.resize(std::min(fronts.size(), kMostFronts));
  std::vector<RoofRange> ranges;
  for (const HouseWall* front : fronts) {
    const auto is_roofed = [&](float share) {
      const Vec2 inside = front->at(front->length_m * share) + right_of(front->along) * 1.2F;
      return std::ranges::any_of(ranges, [&](const RoofRange& range) { return range.rise_at(inside) > 0; });
    };
    if (is_roofed(0.5F) && (front->length_m < 9 || (is_roofed(0.2F) && is_roofed(0.8F)))) continue;
    if (front->is_party && !ranges.empty() && front->length_m < 7) continue;
    if (RoofRange range = RangeBuilder(house, *front).build(); !range.slopes.empty())
      ranges.push_back(std::move(range));
  }
  return ranges;
}

void clip_to_half(geo::Line& ring, const RoofPlane& half) {
  geo::clip_convex(ring, [&](Vec2 point) { return half.at(point); });
}

void clip_to_region(geo::Line& ring, geo::LineView region) {
  for (size_t i = 0, j = region.size() - 1; i < region.size(); j = i++) {
    if (distance(region[j], region[i]) > 0.02F) clip_to_half(ring, {region[j], right_of(region[i] - region[j])});
  }
}

std::pair<float, float> span_within(geo::LineView region, Vec2 a, Vec2 b) {
  // A wall that lies along the region's edge counts as inside it.
  constexpr float kSlackM = 0.02F;
  std::pair span{0.0F, 1.0F};
  for (size_t i = 0, j = region.size() - 1; i < region.size(); j = i++) {
    // Any estimate of the edge's length will do to scale the slack by.
    const Vec2 edge = region[i] - region[j];
    const float length_m = std::abs(edge.x) + std::abs(edge.y);
    if (length_m <= kSlackM) continue;
    const RoofPlane half{region[j], right_of(edge), kSlackM * length_m};
    const float at_a = half.at(a);
    const float at_b = half.at(b);
    if (at_a < 0 && at_b < 0) return {1, 0};
    if (at_a < 0) span.first = std::max(span.first, at_a / (at_a - at_b));
    if (at_b < 0) span.second = std::min(span.second, at_a / (at_a - at_b));
  }
  return span;
}

void find_crossings(std::span<const geo::Line> rings, Vec2 from, Vec2 toward, std::vector<float>& metres) {
  metres.clear();
  for (const geo::Line& ring : rings) {
    for (size_t i = 0, j = ring.size() - 1; i < ring.size(); j = i++) {
      const float before = cross(toward, ring[j] - from);
      const float here = cross(toward, ring[i] - from);
      if ((before < 0) != (here < 0))
        metres.push_back(dot(lerp(ring[j] - from, ring[i] - from, before / (before - here)), toward));
    }
  }
  std::ranges::sort(metres);
}

}  // namespace parisians::paint
