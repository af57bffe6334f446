#pragma once

/// Venue dimensions, shared by the bake that lays venues out and the layers that paint them.
namespace parisians::city {

/// How far `Door::inside` lies behind the face of the wall.
inline constexpr float kInsideM = 2;
/// The length of the Métro's stairs, from head to foot.
inline constexpr float kStairsM = 3.2F;
/// The distance from a terrace seat forward to its table. Seats come in pairs, one pair to a table.
inline constexpr float kSeatToTableM = 0.8F;

}  // namespace parisians::city
