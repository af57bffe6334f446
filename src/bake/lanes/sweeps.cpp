#include "sweeps.hpp"

#include "streets/street_graph.hpp"

namespace parisians::bake {

using city::Cover;
using city::TrackPoint;
using geo::Vec2;

namespace {

constexpr float kSweepStepM = 0.35F;
constexpr float kLongestSlabM = 32;
/// The share of a body that is ahead of its front axle, or behind its rear one, as in city::Lanes::body.
constexpr float kOverhang = 0.18F;

city::VehicleSize largest(uint8_t access) {
  return city::kVehicleSizes[static_cast<size_t>((access & kBuses) != 0 ? city::VehicleKind::bus
                                                                        : city::VehicleKind::car)];
}

/// Half of a slab's extent along a direction.
float half_along(const Slab& slab, Vec2 axis) {
  return slab.half_length_m * std::abs(dot(slab.forward, axis)) +
         slab.half_width_m * std::abs(cross(slab.forward, axis));
}

/// The smallest slab that contains both, with the orientation of `slab`.
Slab joined(Slab slab, const Slab& other) {
  const auto stretch = [&](Vec2 axis, float& half_m) {
    const float middle_m = dot(other.at - slab.at, axis);
    const float low_m = std::min(-half_m, middle_m - half_along(other, axis));
    const float high_m = std::max(half_m, middle_m + half_along(other, axis));
    slab.at += axis * ((low_m + high_m) / 2);
    half_m = (high_m - low_m) / 2;
  };
  stretch(slab.forward, slab.half_length_m);
  stretch(right_of(slab.forward), slab.half_width_m);
  return slab;
}

/// A position on a course that only moves forward, so that it needs no search.
struct Cursor {
  const TrackPoint* stretch;
  const TrackPoint* last;

  Vec2 move_to(float along_m) {
    while (stretch + 1 < last && stretch[1].along_m <= along_m) ++stretch;
    return lerp(stretch->at, stretch[1].at,
                (along_m - stretch->along_m) / std::max(stretch[1].along_m - stretch->along_m, 1e-3F));
  }
};

void add_body(std::vector<Slab>& slabs, const Slab& body) {
  if (!slabs.empty() && slabs.back().layer == body.layer && slabs.back().cover == body.cover) {
    const Slab both = joined(slabs.back(), body);
    if (both.half_width_m < body.half_width_m + 0.04F &&
        both.half_length_m < (kLongestSlabM + 2 * body.half_length_m) / 4) {
      slabs.back() = both;
      return;
    }
  }
  slabs.push_back(body);
}

/// Sweeps a body's front from `front_m` to `last_front_m`. The track itself runs from 0 to `track_m` of `course`.
Sweep sweep(const Course& course, float track_m, float front_m, float last_front_m, city::VehicleSize size) {
  constexpr std::array kShares{0.0F, kOverhang, 0.5F, 1 - kOverhang, 1.0F};
  std::array<Cursor, kShares.size()> cursors{};
  cursors.fill({course.data(), &course.back()});
  Sweep swept;
  for (bool is_last = false; !is_last;) {
    is_last = front_m >= last_front_m;
    std::array<Vec2, kShares.size()> spots;
    for (size_t i = 0; i < spots.size(); ++i) spots[i] = cursors[i].move_to(front_m - kShares[i] * size.length_m);
    const TrackPoint& middle = *cursors[2].stretch;
    Slab body{(spots[1] + spots[3]) * 0.5F,
              unit(spots[1] - spots[3]),
              size.length_m / 2 + Slab::kMarginM,
              size.width_m / 2 + Slab::kMarginM,
              middle.layer,
              middle.cover,
              front_m - size.length_m};
    for (const size_t i : {0U, 2U, 4U}) {
      const float along_m = front_m - kShares[i] * size.length_m;
      float& reach_m = swept.reach_m[(along_m >= 0 ? 1U : 0U) + (along_m > track_m ? 1U : 0U)];
      reach_m = std::max(reach_m, body.half_width_m + std::abs(cross(body.forward, spots[i] - body.at)));
    }
    // Test the body's whole length, because a footbridge may be narrower than a bus is long.
    const auto is_below = [](const TrackPoint& point) { return point.cover == Cover::under_bridge; };
    if (body.cover != Cover::tunnel && std::any_of(cursors[4].stretch, cursors[0].stretch + 1, is_below))
      body.cover = Cover::under_bridge;
    add_body(swept.slabs, body);
    // A body that lies wholly on one straight segment only translates, so it can take a longer step.
    const float slide_m = cursors[0].stretch == cursors[4].stretch ? cursors[0].stretch[1].along_m - front_m : 0;
    front_m = std::min(last_front_m, front_m + std::clamp(slide_m, kSweepStepM, size.length_m));
  }
  swept.slabs.shrink_to_fit();
  return swept;
}

}  // namespace

geo::Box Slab::box() const { return geo::Box::around(at, {half_along(*this, {1, 0}), half_along(*this, {0, 1})}); }

bool Slab::overlaps(const Slab& other) const {
  const Vec2 apart = other.at - at;
  const float along = std::abs(dot(forward, other.forward));
  const float across = std::abs(cross(forward, other.forward));
  const auto reaches = [&](const Slab& a, const Slab& b) {
    return std::abs(cross(a.forward, apart)) < a.half_width_m + b.half_length_m * across + b.half_width_m * along &&
           std::abs(dot(a.forward, apart)) < a.half_length_m + b.half_length_m * along + b.half_width_m * across;
  };
  return reaches(*this, other) && reaches(other, *this);
}

Sweep sweep_lane(const Course& lane, uint8_t access) {
  return sweep(lane, lane.back().along_m, largest(access).length_m, lane.back().along_m, largest(access));
}

Sweep sweep_turn(const Course& from, const Course& turn, const Course& to, uint8_t access) {
  const city::VehicleSize size = largest(access);
  const float turn_m = turn.back().along_m;
  Course course;
  const auto add = [&](TrackPoint point, float start_m) {
    point.along_m += start_m;
    course.push_back(point);
  };
  for (size_t i = 0; i + 1 < from.size(); ++i) {
    if (from[i + 1].along_m > from.back().along_m - size.length_m) add(from[i], -from.back().along_m);
  }
  course.insert(course.end(), turn.begin(), turn.end() - 1);
  for (size_t i = 0; i < to.size() && (i == 0 || to[i - 1].along_m < size.length_m); ++i) add(to[i], turn_m);
  return sweep(course, turn_m, 0, turn_m + size.length_m, size);
}

bool overlap(std::span<const Slab> a, std::span<const Slab> b, bool on_any_layer) {
  return std::ranges::any_of(a, [&](const Slab& one) {
    return std::ranges::any_of(
        b, [&](const Slab& other) { return (on_any_layer || one.layer == other.layer) && one.overlaps(other); });
  });
}

float clear_of(const Sweep& sweep, const Sweep& other) {
  float clear_m = 1e6F;
  for (auto slab = sweep.slabs.rbegin(); slab != sweep.slabs.rend() && !overlap({&*slab, 1}, other.slabs, true); ++slab)
    clear_m = slab->rear_m;
  return clear_m;
}

SweepIndex::SweepIndex(std::span<const Sweep* const> sweeps, const geo::Box& area) {
  for (uint32_t number = 0; number < sweeps.size(); ++number) bundle(*sweeps[number], number, bundles_);
  std::vector<geo::Box> boxes(bundles_.size());
  std::ranges::transform(bundles_, boxes.begin(), &Bundle::box);
  index_ = {boxes, area, 24};
}

void SweepIndex::bundle(const Sweep& sweep, uint32_t number, std::vector<Bundle>& bundles) {
  constexpr size_t kMostSlabs = 10;
  const std::span<const Slab> slabs = sweep.slabs;
  for (size_t first = 0, end = 0; first < slabs.size(); first = end) {
    Slab hull = slabs[first];
    for (++end; end < std::min(slabs.size(), first + kMostSlabs) && hull.half_length_m < kLongestSlabM / 3; ++end)
      hull = joined(hull, slabs[end]);
    bundles.push_back({hull.box(), number, hull, slabs.subspan(first, end - first)});
  }
}

}  // namespace parisians::bake
