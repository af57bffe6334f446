#pragma once

#include <vector>

#include "parisians/view/camera/camera.hpp"
#include "parisians/view/map/tile_streamer.hpp"

namespace parisians::view {

/// Where a tile lies on the screen.
geo::Box tile_box(const TileKey& key, const Viewport& viewport);

/// The tiles of a sheet under part of the screen, from its middle outward. None if they would be absurdly many.
std::vector<TileKey> tiles_under(const Sheet& sheet, const Viewport& viewport, const geo::Box& part);

/// The four tiles that hold the whole city and its rim. They do not depend on the screen, so the disk cache keeps them.
std::vector<TileKey> base_tiles(const ThemeHandle& theme, const city::Extent& extent);

/// The zoom of the sheet that suits a camera when it is at `zoom`.
double sheet_zoom(const Camera& camera, double zoom);

}  // namespace parisians::view
