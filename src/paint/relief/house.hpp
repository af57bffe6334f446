#pragma once

#include "oblique.hpp"

namespace parisians::paint {

/// The way that a region builds, for whatever the map does not say.
enum class Vernacular : uint8_t { paris, continental, british, nordic, mediterranean };
Vernacular vernacular_of(geo::LatLon place);

/// One straight side of a house, on the sheet. The house is on its right.
struct HouseWall {
  geo::Vec2 from;
  geo::Vec2 to;
  geo::Vec2 along;  ///< The unit vector from `from` to `to`.
  float length_m = 0;
  bool is_party = false;
  uint32_t next = 0;  ///< Indices of the walls after and before it on its ring.
  uint32_t previous = 0;

  [[nodiscard]] geo::Vec2 outward() const { return -right_of(along); }
  [[nodiscard]] geo::Vec2 at(float along_m) const { return from + along * along_m; }
};

/// A building or a part of one, with everything settled that it is drawn from.
struct House {
  /// No house rises further than this, with its roof, unless it `is_tower`.
  static constexpr float kMostRiseM = 19;
  static constexpr float kMostTowerRiseM = 130;

  std::vector<geo::Line> rings;  ///< Simplified, on the sheet. The outer ones run clockwise.
  std::vector<HouseWall> walls;
  geo::Box box;
  float area_m2 = 0;
  uint64_t mark = 0;
  city::Building building;
  Vernacular vernacular = Vernacular::paris;
  bool is_tower = false;  ///< It rises freely, as a landmark does.
  float flood = 0;
  float base_m = 0;  ///< The rise of its foot, and of its eaves.
  float eaves_m = 0;
  int storeys = 1;
  Colour wall;
  Colour roof;
  Colour steep_roof;  ///< The lower slope of a mansard.
  bool is_metal = false;

  [[nodiscard]] bool is(city::BuildingKind kind) const { return building.kind == kind; }
  [[nodiscard]] bool has(city::RoofShape shape) const { return building.roof == shape; }
};

/// Settles a building of the finest scale. It has no walls if it is too small to draw.
House house_of(const TileContext& context, const city::Feature& feature);

/// The three commonest roof colours of a region, for views too far for houses.
std::array<Colour, 3> usual_roofs(const Theme& theme, Vernacular vernacular);

/// Chooses the roof's shape and the colours that `house.building` leaves open.
void dress(House& house, const Theme& theme);

}  // namespace parisians::paint
