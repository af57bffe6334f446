#pragma once

#include <map>

#include "house.hpp"
#include "landmarks.hpp"
#include "layers/tree_drawing.hpp"
#include "parisians/paint/text/label_layout.hpp"

/// The layers that a theme in relief has in place of the flat ones.
namespace parisians::paint {

/// The least rise that hides the ground. The foot of a wall hides nobody, as those who walk along it are in front of
/// it.
inline float least_hiding_px(const TileContext& context) { return context.px(0.25F) + 1; }
/// How much more rise it takes to hide a train, so that a viaduct does not hide its own.
inline constexpr float kViaductHidingPx = 1;

/// The houses that may show on the tile or shade it, from the top of the sheet down.
std::vector<House> gather_houses(const Oblique& oblique, const Landmarks& landmarks);
/// The shadows of houses, trees and landmarks on the ground.
void paint_ground_shadows(Oblique& oblique, std::span<const House> houses, const Landmarks& landmarks);
void paint_houses(Oblique& oblique, std::span<const House> houses);
/// Towers, steeples and domes, which may rise over the streets.
void paint_towers(Oblique& oblique, std::span<const House> houses);
/// Buildings at far zoom, as whole blocks with a band of wall and a shadow.
void paint_far_blocks(Oblique& oblique, const Landmarks& landmarks);

/// The walls of quays and the arches of bridges, which hang down the sheet over the water, and the lights in it.
void paint_waterside(Oblique& oblique);
/// The shadows, columns and girders of one layer of railway bridges, which go under paint_railways' decks.
void paint_viaducts(Oblique& oblique, uint8_t layer);
/// Pontoons and the hulls of moored barges, over the plain piers: their sides, their rails and their planks.
void paint_moorings(Oblique& oblique);

/// Paints trees on their trunks, from one sprite for each size and sort.
class StandingTrees {
 public:
  void paint(Oblique& oblique);
  void forget() { sprites_.clear(); }

 private:
  std::map<std::pair<int, TreeSort>, Image> sprites_;
};
void add_tree_shadows(Oblique& oblique);
/// Leaves out the trees whose crowns would stand behind a name, as an engraver clears the plate for his lettering.
void clear_trees_for_names(TileContext& context, LabelLayout& layout);

}  // namespace parisians::paint
