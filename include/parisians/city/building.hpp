#pragma once

#include <cstdint>

namespace parisians::city {

/// The values of these two are stored in city files.
enum class BuildingKind : uint8_t {
  dwelling,
  office,
  hall,  ///< A factory, a market or a warehouse.
  shed,  ///< A garage, a hut or a kiosk.
  monument,
  church,
  steeple,
  glasshouse
};
enum class RoofShape : uint8_t {
  unknown,
  flat,
  gabled,
  hipped,
  mansard,
  skillion,
  round,
  pyramidal,
  dome,
  onion,
  spire
};

/// What it takes to draw a building, or a part of one, in relief. 0 means unknown in every member.
struct Building {
  enum Flag : uint8_t {
    kRidgeAcross = 1,  ///< The ridge runs across the longest wall.
    kHasTower = 2,     ///< A church whose tower or dome is a feature of its own.
    kInParts = 4,      ///< Its parts cover it, and are drawn in its place.
    kToEaves = 8,      ///< The height is known to leave out the roof. Without this, it may be to the ridge.
    kIsPart = 16,      ///< A `building:part`, which may be tagged as a building too.
  };

  BuildingKind kind = BuildingKind::dwelling;
  RoofShape roof = RoofShape::unknown;
  uint8_t storeys = 0;
  uint8_t flags = 0;
  uint16_t base_dm = 0;    ///< Of a part that starts above the ground.
  uint16_t height_dm = 0;  ///< From the ground.
  uint32_t wall_argb = 0;
  uint32_t roof_argb = 0;

  [[nodiscard]] bool is(Flag flag) const { return (flags & flag) != 0; }
  [[nodiscard]] float height_m() const { return static_cast<float>(height_dm) / 10; }
};

inline constexpr float kStoreyM = 3.2F;
/// Some extracts give one storey to every building whose height they lack, so a height under this proves little.
inline constexpr float kLeastTrustedHeightM = 4;

/// The height to guess from a footprint alone.
constexpr float usual_height_m(float area_m2, bool is_terraced) {
  if (area_m2 < 30) return kStoreyM;
  if (area_m2 < 130) return (is_terraced ? 3 : 2) * kStoreyM;
  return (is_terraced ? 5 : 3) * kStoreyM;
}

}  // namespace parisians::city
