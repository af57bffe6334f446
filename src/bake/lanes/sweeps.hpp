#pragma once

#include "parisians/city/lanes.hpp"

namespace parisians::bake {

/// The points of a track. Until the track joins the network, `speed_kmh` holds the speed limit.
using Course = std::vector<city::TrackPoint>;

/// An oriented bounding box round consecutive positions of a vehicle's body, with a margin.
struct Slab {
  static constexpr float kMarginM = 0.12F;

  geo::Vec2 at;
  geo::Vec2 forward;
  float half_length_m = 0;
  float half_width_m = 0;
  int8_t layer = 0;
  city::Cover cover = city::Cover::open;  ///< At the body's middle; under_bridge if any part is.
  float rear_m = 0;                       ///< The first position's rear, as a distance along the track.

  [[nodiscard]] geo::Box box() const;
  [[nodiscard]] bool overlaps(const Slab& other) const;
};

/// The swept path of a vehicle's body along a track.
struct Sweep {
  std::vector<Slab> slabs;
  /// How far the body reaches sideways from the track's line: before the track, on it, and after it.
  std::array<float, 3> reach_m{};
};

/// `sweep_lane` and `sweep_turn` use the largest vehicle kind in `access`.
Sweep sweep_lane(const Course& lane, uint8_t access);
Sweep sweep_turn(const Course& from, const Course& turn, const Course& to, uint8_t access);

bool overlap(std::span<const Slab> a, std::span<const Slab> b, bool on_any_layer);
/// How far along its track a vehicle's rear must be for the rest of `sweep` to miss `other`. Huge if it never does.
float clear_of(const Sweep& sweep, const Sweep& other);

/// A spatial index of sweeps, for overlap queries. The sweeps must outlive the index, unchanged.
class SweepIndex {
 public:
  SweepIndex(std::span<const Sweep* const> sweeps, const geo::Box& area);

  /// How to test a candidate sweep: not at all, only where the layers match, or whatever the layers.
  enum class Test : uint8_t { skip, one_layer, any_layer };

  /// The sorted indices of the sweeps that overlap `sweep`. `test_for` maps a candidate's index to a Test.
  template <class TestFor>
  [[nodiscard]] std::vector<uint32_t> overlapping(const Sweep& sweep, TestFor&& test_for) const {
    std::vector<uint32_t> found;
    std::vector<Bundle> own;
    bundle(sweep, 0, own);
    for (const Bundle& mine : own) {
      index_.view().near(mine.box, [&](uint32_t number) {
        const Bundle& other = bundles_[number];
        if (!mine.box.touches(other.box) || std::ranges::count(found, other.sweep) > 0) return;
        const Test test = test_for(other.sweep);
        if (test != Test::skip && mine.hull.overlaps(other.hull) &&
            overlap(mine.slabs, other.slabs, test == Test::any_layer))
          found.push_back(other.sweep);
      });
    }
    std::ranges::sort(found);
    return found;
  }

 private:
  /// A few consecutive slabs with their common bounds, for the broad phase.
  struct Bundle {
    geo::Box box;
    uint32_t sweep = 0;
    Slab hull;
    std::span<const Slab> slabs;
  };

  static void bundle(const Sweep& sweep, uint32_t number, std::vector<Bundle>& bundles);

  std::vector<Bundle> bundles_;
  geo::BoxIndex index_;
};

}  // namespace parisians::bake
