#pragma once

/// The measures by which venues are laid out, and so painted.
namespace parisians::city {

/// How far behind the face of its wall a door's `inside` is.
inline constexpr float kInsideM = 2;
/// From the head of the Métro's stairs to their foot.
inline constexpr float kStairsM = 3.2F;
/// A terrace's seats come in twos, and their table stands this far before them.
inline constexpr float kSeatToTableM = 0.8F;

}  // namespace parisians::city
