#pragma once

#include <array>

#include "parisians/geo/vec.hpp"

namespace parisians::sim {

/// The legs of the strangers near one walker, as ProximityGrid::gather finds them. Positions are in metres from the
/// walker, and times in seconds from the start of the walker's new leg. A stranger is taken to stay where their leg
/// ends, so standing still at the end of one's own is always safe.
class Neighbours {
 public:
  static constexpr size_t kMost = 64;
  static constexpr float kNeverS = 1e6F;

  struct Stranger {
    geo::Vec2 from;
    geo::Vec2 to;
    float starts_s = 0;
    float ends_s = 0;
    bool goes_on = false;  ///< This is a part of a long leg, and not its last.
  };

  /// The distance to keep from those who go the same way as `ahead`, and from all others.
  struct Room {
    float fellows_m = 0;
    float others_m = fellows_m;
    geo::Vec2 ahead{};
  };

  void clear() { count_ = last_blocker_ = 0; }
  /// Returns false if there is no room for it.
  bool add(const Stranger& stranger) {
    if (count_ == kMost) return false;
    x_[count_] = stranger.from.x;
    y_[count_] = stranger.from.y;
    end_x_[count_] = stranger.to.x;
    end_y_[count_] = stranger.to.y;
    starts_s_[count_] = stranger.starts_s;
    ends_s_[count_] = stranger.ends_s;
    rests_s_[count_] = stranger.goes_on ? kNeverS : stranger.ends_s;
    ++count_;
    return true;
  }
  /// Call it after the last `add`.
  void complete();
  [[nodiscard]] int size() const { return static_cast<int>(count_); }

  /// When someone who sets off from `from` first comes within `room_m` of a stranger, or kNeverS. From a stranger who
  /// is nearer than that already, it is enough not to come nearer still. Any time before `hopeless_s` may stand for the
  /// first.
  [[nodiscard]] float contact_s(geo::Vec2 from, geo::Vec2 velocity, const Room& room, float hopeless_s = 0) const;
  /// Whether a stranger comes within `room_m` of `at` between two times.
  [[nodiscard]] bool is_taken(geo::Vec2 at, float from_s, float until_s, float room_m) const;
  /// How many are within `radius_m` of `at` now.
  [[nodiscard]] int count_near(geo::Vec2 at, float radius_m) const;
  /// How many legs end within `radius_m` of `at`.
  [[nodiscard]] int count_bound_for(geo::Vec2 at, float radius_m) const;
  /// The sum of the velocities of those who walk roughly along `ahead`, with those who come the other way reversed.
  [[nodiscard]] geo::Vec2 flow_along(geo::Vec2 ahead) const;
  /// Bit i is set if a stranger's leg ends within `radius_m` of `at` in the i-th of 32 periods after `from_s`.
  [[nodiscard]] uint32_t arrivals_near(geo::Vec2 at, float radius_m, float from_s, float period_s) const;
  /// Of those who come the other way within `reach_m` along `ahead`, how far the rightmost is to the right of that
  /// line. Those who are over `widest_m` from it do not count, and with nobody it is -`widest_m`.
  [[nodiscard]] float oncoming_edge_m(geo::Vec2 ahead, float reach_m, float widest_m) const;

 private:
  using Column = std::array<float, kMost + 4>;

  /// Counts those within the circle whose place in `xs` and `ys` holds from `by_s` or earlier.
  [[nodiscard]] int count_within(const Column& xs, const Column& ys, const Column& from_s, float by_s, geo::Vec2 at,
                                 float radius_m) const;

  size_t count_ = 0;
  /// Whoever blocked one leg is likely to block the next that is tried, so `contact_s` starts with their vector.
  mutable size_t last_blocker_ = 0;
  Column x_, y_;  ///< Where they are now, once `complete` has run.
  Column east_, south_, end_x_, end_y_, starts_s_, ends_s_, rests_s_;
};

}  // namespace parisians::sim
