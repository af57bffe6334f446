#pragma once

#include "tile_context.hpp"

/// The layers of a tile. Each draws only from what is fixed to the sheet, so that tiles meet without a seam.
namespace parisians::paint {

inline constexpr uint8_t kHighestLayer = 5;

/// The whole map of a city that was baked from images.
void paint_picture(TileContext& context, double zoom);
/// Yards, squares, parks and woods.
void paint_greens(TileContext& context);
void paint_footways(TileContext& context);
void paint_water(TileContext& context);
void paint_piers(TileContext& context);
/// The water that runs over a carriageway at a ford, and the stepping stones of a path.
void paint_fords(TileContext& context);
/// Walls, fences and hedges. Shut gates are apart, as they lie over the carriageways and the others under them.
void paint_barriers(TileContext& context);
void paint_gates(TileContext& context);
/// A parapet with splayed wings over each mouth of a subway, and the shade of the way down to it.
void paint_subway_mouths(TileContext& context);
inline float viaduct_width_m(const city::Feature& track) { return track.size_m + 1; }
/// The decks under one layer of railways or tramways, at close zoom.
void paint_track_decks(TileContext& context, city::FeatureKind kind, uint8_t layer);
void paint_railways(TileContext& context, uint8_t layer);
void paint_carriageways(TileContext& context, uint8_t layer);
void paint_far_bridges(TileContext& context);
/// The stonework of one layer of bridges, at close zoom: piers, decks and parapets.
void paint_decks(TileContext& context, uint8_t layer);
void paint_lamps(TileContext& context);
/// The strings of lights across the streets, while Theme::has_garlands.
void paint_garlands(TileContext& context);
void paint_buildings(TileContext& context);
/// Roofs with no walls. The ground shows through them, as do the footprints of those who pass beneath.
void paint_canopies(TileContext& context);
/// The slopes, ridges and hatching of the roofs, over their flat colour.
void paint_roofs(TileContext& context);
/// Streets at far zoom, drawn wider than life over the blocks.
void paint_far_streets(TileContext& context);
/// Adds all that `paint_far_streets` covers to the rasteriser.
void add_far_streets(TileContext& context);
void paint_amenities(TileContext& context);
void paint_rim(TileContext& context);
/// The stains of age, over everything.
void paint_stains(TileContext& context);

}  // namespace parisians::paint
