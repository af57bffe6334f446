#pragma once

#include <vector>

#include "parisians/view/camera/camera.hpp"
#include "parisians/view/map/tile_streamer.hpp"

namespace parisians::view {

/// The least power of two that is not below `zoom`.
double octave_above(double zoom);

/// Where a tile lies on the screen.
geo::Box tile_box(const TileKey& key, const Viewport& viewport);

/// The tiles of `sheet` that overlap the screen rectangle `part`, nearest to its centre first. Empty if the sheet would
/// be shrunk more than 6 times, which would need too many tiles.
std::vector<TileKey> tiles_under(const Sheet& sheet, const Viewport& viewport, const geo::Box& part);

/// The four tiles that cover the whole city and its rim. They do not depend on the screen size, so their copies in
/// DiskTileCache can always be reused.
std::vector<TileKey> base_tiles(const ThemeHandle& theme, const city::Extent& extent);

/// The zoom of the sheet to draw while `camera` is at `zoom`.
double sheet_zoom(const Camera& camera, double zoom);

}  // namespace parisians::view
