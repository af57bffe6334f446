#pragma once

#include <span>

#include "parisians/geo/vec.hpp"

namespace parisians::geo {

/// A point or a vector in space: a place in plan, and a height above it.
struct Vec3 {
  Vec2 plan;
  float z = 0;

  friend constexpr bool operator==(Vec3, Vec3) = default;
  friend constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.plan + b.plan, a.z + b.z}; }
  friend constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.plan - b.plan, a.z - b.z}; }
  friend constexpr Vec3 operator*(Vec3 a, float k) { return {a.plan * k, a.z * k}; }
};

constexpr float dot(Vec3 a, Vec3 b) { return dot(a.plan, b.plan) + a.z * b.z; }
constexpr Vec3 lerp(Vec3 a, Vec3 b, float t) { return a + (b - a) * t; }
inline float length(Vec3 a) { return std::sqrt(dot(a, a)); }

/// `a` at unit length; straight up when `a` has no length.
inline Vec3 unit(Vec3 a) {
  const float size = length(a);
  return size > 0 ? a * (1 / size) : Vec3{{}, 1};
}

/// A polygon's normal by Newell's method, of twice its area in length. It points up from a ring that runs clockwise.
inline Vec3 normal_of(std::span<const Vec3> polygon) {
  Vec3 normal;
  for (size_t i = 2; i < polygon.size(); ++i) {
    const Vec3 a = polygon[i - 1] - polygon[0];
    const Vec3 b = polygon[i] - polygon[0];
    normal = normal + Vec3{{a.plan.y * b.z - a.z * b.plan.y, a.z * b.plan.x - a.plan.x * b.z}, cross(a.plan, b.plan)};
  }
  return normal;
}

}  // namespace parisians::geo
