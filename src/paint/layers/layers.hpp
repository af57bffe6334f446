#pragma once

#include <map>

#include "plate.hpp"

/// The layers of a tile. Each draws only from what is fixed to the sheet, so that tiles meet without a seam.
namespace parisians::paint {

inline constexpr uint8_t kHighestLayer = 5;

/// The whole map of a city that was baked from images.
void paint_picture(Plate& plate, double zoom);
/// Yards, squares, parks and woods.
void paint_greens(Plate& plate);
void paint_footways(Plate& plate);
void paint_water(Plate& plate);
void paint_railways(Plate& plate, uint8_t layer);
void paint_carriageways(Plate& plate, uint8_t layer);
void paint_bridges(Plate& plate);
/// The stonework of one layer of bridges, from near: piers, decks and parapets.
void paint_decks(Plate& plate, uint8_t layer);
void paint_lamps(Plate& plate);
void paint_buildings(Plate& plate);
/// The slopes, ridges and hatching of the roofs, over their flat colour.
void paint_roofs(Plate& plate);
/// From far out, streets are drawn wider than they are, over the blocks.
void paint_far_streets(Plate& plate);
void paint_amenities(Plate& plate);
void paint_rim(Plate& plate);
/// The stains of age, over everything.
void paint_stains(Plate& plate);

/// Draws each size and kind of tree once, and stamps it wherever one stands.
class TreePainter {
 public:
  void paint(Plate& plate);
  void forget() { sprites_.clear(); }

 private:
  std::map<std::pair<int, uint64_t>, Image> sprites_;
};

}  // namespace parisians::paint
