#pragma once

#include <array>
#include <cstdint>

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

  /// The most lanes in any processor's vector of floats. Every column is padded to a multiple of it.
  static constexpr size_t kWidest = 16;
  /// The strangers, as a structure of arrays.
  struct Columns {
    using Column = std::array<float, kMost + kWidest>;

    alignas(64) Column x, y;  ///< Where they are now, once `complete` has run.
    Column east, south, end_x, end_y, starts_s, ends_s, rests_s;
    size_t count = 0;
  };
  /// Legs from the walker's own place that are to be tried together.
  struct Trials {
    using Column = std::array<float, 2 * kWidest>;

    alignas(64) Column east{}, south{};  ///< Their velocities.
    Column contact_s;
    size_t count = 0;
  };

  void clear() { all_.count = 0; }
  /// Returns false if there is no room for it.
  bool add(const Stranger& stranger) {
    const size_t i = all_.count;
    if (i == kMost) return false;
    all_.x[i] = stranger.from.x;
    all_.y[i] = stranger.from.y;
    all_.end_x[i] = stranger.to.x;
    all_.end_y[i] = stranger.to.y;
    all_.starts_s[i] = stranger.starts_s;
    all_.ends_s[i] = stranger.ends_s;
    all_.rests_s[i] = stranger.goes_on ? kNeverS : stranger.ends_s;
    all_.count = i + 1;
    return true;
  }
  /// Call it after the last `add`.
  void complete();
  [[nodiscard]] int size() const { return static_cast<int>(all_.count); }

  /// When someone who sets off from `from` first comes within `room_m` of a stranger, or kNeverS. From a stranger who
  /// is nearer than that already, it is enough not to come nearer still.
  [[nodiscard]] float contact_s(geo::Vec2 from, geo::Vec2 velocity, const Room& room) const;
  /// Fills in `contact_s` for each of the trials.
  void find_contacts(Trials& trials, const Room& room) const;
  /// Whether a stranger comes within `room_m` of `at` between two times.
  [[nodiscard]] bool is_taken(geo::Vec2 at, float from_s, float until_s, float room_m) const;
  /// How many are within `radius_m` of `at` now.
  [[nodiscard]] int count_near(geo::Vec2 at, float radius_m) const;
  /// How many legs end within `radius_m` of `at`.
  [[nodiscard]] int count_bound_for(geo::Vec2 at, float radius_m) const;
  /// The sum of the velocities of those who walk roughly along `ahead`, with those who come the other way reversed.
  [[nodiscard]] geo::Vec2 flow_along(geo::Vec2 ahead) const;
  /// When the first of the legs that end within `radius_m` of `at` after `from_s` does so, or kNeverS.
  [[nodiscard]] float first_arrival_s(geo::Vec2 at, float radius_m, float from_s) const;
  /// Bit i is set if a stranger's leg ends within `radius_m` of `at` in the i-th of 32 periods after `from_s`.
  [[nodiscard]] uint32_t arrivals_near(geo::Vec2 at, float radius_m, float from_s, float period_s) const;
  /// Of those who come the other way within `reach_m` along `ahead`, how far the rightmost is to the right of that
  /// line. Those who are over `widest_m` from it do not count, and with nobody it is -`widest_m`.
  [[nodiscard]] float oncoming_edge_m(geo::Vec2 ahead, float reach_m, float widest_m) const;

 private:
  using Column = Columns::Column;

  /// Counts those within the circle whose place in `xs` and `ys` holds from `by_s` or earlier.
  [[nodiscard]] int count_within(const Column& xs, const Column& ys, const Column& from_s, float by_s, geo::Vec2 at,
                                 float radius_m) const;

  Columns all_;
};

}  // namespace parisians::sim
