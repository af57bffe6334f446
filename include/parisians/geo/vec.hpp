#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

namespace parisians::geo {

inline constexpr float kPi = std::numbers::pi_v<float>;

/// The size in metres of one map pixel. Zoom is screen pixels per map pixel.
inline constexpr double kMapPixelM = 12000.0 / 23000.0;

/// A 2D point or vector. On the map it is in metres from the city's centre, x east and y south, as on a screen.
struct Vec2 {
  float x = 0;
  float y = 0;

  friend constexpr bool operator==(Vec2, Vec2) = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
  friend constexpr Vec2 operator*(Vec2 a, float k) { return {a.x * k, a.y * k}; }
  friend constexpr Vec2 operator/(Vec2 a, float k) { return {a.x / k, a.y / k}; }
  constexpr Vec2& operator+=(Vec2 b) { return *this = *this + b; }
  constexpr Vec2& operator-=(Vec2 b) { return *this = *this - b; }
};

constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
/// Positive when `b` points to the right of `a`.
constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
/// A quarter turn clockwise: the right hand of someone facing along `a`.
constexpr Vec2 right_of(Vec2 a) { return {-a.y, a.x}; }
constexpr Vec2 lerp(Vec2 a, Vec2 b, float t) { return a + (b - a) * t; }
inline float length(Vec2 a) { return std::sqrt(dot(a, a)); }
inline float distance(Vec2 a, Vec2 b) { return length(b - a); }

/// `a` at unit length; east when `a` has no length.
inline Vec2 unit(Vec2 a) {
  const float size = length(a);
  return size > 0 ? a / size : Vec2{1, 0};
}

/// The unit vector `radians` clockwise from east. The simulation avoids it, as libm's results differ between machines.
inline Vec2 polar(float radians) { return {std::cos(radians), std::sin(radians)}; }

constexpr float clamp01(float value) { return std::min(std::max(value, 0.0F), 1.0F); }

/// Rises smoothly from 0 at `from` to 1 at `to`.
constexpr float smoothstep(float from, float to, float value) {
  const float t = clamp01((value - from) / (to - from));
  return t * t * (3 - 2 * t);
}

/// Avoids std::floor, which takes a dozen instructions unless the target processor is known to have a rounding one.
inline int floor_int(double value) {
  const auto whole = static_cast<int>(value);
  return whole - (value < whole ? 1 : 0);
}
inline int ceil_int(double value) { return -floor_int(-value); }
inline int round_int(double value) { return floor_int(value + 0.5); }

/// An axis-aligned bounding box, empty until a point is added.
struct Box {
  Vec2 min{std::numeric_limits<float>::max(), std::numeric_limits<float>::max()};
  Vec2 max{std::numeric_limits<float>::lowest(), std::numeric_limits<float>::lowest()};

  static constexpr Box around(Vec2 centre, Vec2 half) { return {centre - half, centre + half}; }
  static constexpr Box around(Vec2 centre, float half) { return around(centre, {half, half}); }
  static constexpr Box spanning(Vec2 a, Vec2 b) {
    return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
  }

  friend constexpr bool operator==(const Box&, const Box&) = default;

  constexpr void add(Vec2 p) {
    min = {std::min(min.x, p.x), std::min(min.y, p.y)};
    max = {std::max(max.x, p.x), std::max(max.y, p.y)};
  }
  [[nodiscard]] constexpr bool empty() const { return min.x > max.x; }
  [[nodiscard]] constexpr Vec2 size() const { return max - min; }
  [[nodiscard]] constexpr Vec2 centre() const { return (min + max) * 0.5F; }
  [[nodiscard]] constexpr Box grown(float by) const { return {min - Vec2{by, by}, max + Vec2{by, by}}; }
  /// Clockwise on the screen, from the top left.
  [[nodiscard]] constexpr std::array<Vec2, 4> corners() const { return {{min, {max.x, min.y}, max, {min.x, max.y}}}; }
  [[nodiscard]] constexpr bool contains(Vec2 p) const { return touches({p, p}); }
  /// It has no branches, as in a search of an index each of the four would be mispredicted half the time.
  [[nodiscard]] constexpr bool touches(const Box& other) const {
    return (int{min.x <= other.max.x} & int{max.x >= other.min.x} & int{min.y <= other.max.y} &
            int{max.y >= other.min.y}) != 0;
  }
};

/// The part that two boxes share, if they touch.
constexpr Box overlap(const Box& a, const Box& b) {
  return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
          {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)}};
}

}  // namespace parisians::geo
