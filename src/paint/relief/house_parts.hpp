#pragma once

#include "house.hpp"
#include "roof_ranges.hpp"

/// The steps that paint one house.
namespace parisians::paint {

/// Keeps houses off the streets behind this one: whatever would rise over a street is cut off just past the wall.
/// Adds the edges of those cuts that this house reaches to `cuts`, to be inked.
void cut_overhangs(Oblique& oblique, const House& house, std::vector<std::array<geo::Vec2, 2>>& cuts);

void paint_facade(Oblique& oblique, const House& house, const HouseWall& wall);
void paint_roof(Oblique& oblique, const House& house);
/// Dormers, chimney stacks and skylights.
void furnish_roof(Oblique& oblique, const House& house, std::span<const RoofRange> ranges);

/// The dome, spire or pyramid that is a house's roof, and the steeple of a church. It is empty for most houses.
Mesh crown_of(const House& house);

/// The windows along a wall: how many there are, and where the middle of each is.
struct Bays {
  Bays(const House& house, const HouseWall& wall);
  [[nodiscard]] float middle_m(int bay) const { return first_m + pitch_m * static_cast<float>(bay); }

  int count = 0;
  float pitch_m = 0;
  float first_m = 0;
};

/// Whether a lamp burns behind the window that `mark` stands for.
bool is_window_lit(const Theme& theme, uint64_t mark);

}  // namespace parisians::paint
