#include "parisians/paint/tiles.hpp"

#include "layers/fixtures.hpp"
#include "layers/labels.hpp"
#include "layers/layers.hpp"
#include "layers/trees.hpp"
#include "raster/cutouts.hpp"
#include "relief/relief_layers.hpp"

namespace parisians::paint {

namespace {

/// From further out, a car is too small to hide a letter.
constexpr double kLeastZoomForCutouts = 1;

/// The glaze of a low sun. A glaze multiplies, which would not commute with the invert filter.
Colour dusk_glaze(const Theme& theme) {
  return theme.filtered(theme.relief.dusk).faded(theme.invert ? 0 : 0.46F * theme.light.warmth);
}

/// Tints what is painted so far.
void paint_dusk(TileContext& context) { context.canvas.glaze(dusk_glaze(*context.theme)); }

/// The theme for the ground that the dusk will tint. Water mirrors the sky, so it is made as much cooler beforehand.
Theme theme_under_dusk(Theme theme) {
  const Colour glaze = dusk_glaze(theme);
  const auto undone = [&](uint8_t value, uint8_t tint) {
    const float factor = std::lerp(255.0F, static_cast<float>(tint), static_cast<float>(glaze.a) / 255);
    return static_cast<uint8_t>(std::min(static_cast<float>(value) * 255 / factor, 255.0F));
  };
  const Colour water = theme.water;
  theme.water = {undone(water.r, glaze.r), undone(water.g, glaze.g), undone(water.b, glaze.b), water.a};
  return theme;
}

/// Fog pales the map, and in relief the tops of towers fade into it.
void paint_fog(Oblique& oblique, bool is_relief) {
  const Theme& theme = *oblique.context.theme;
  if (theme.sky.fog == 0) return;
  if (!is_relief) oblique.depths.clear();
  oblique.depths.veil(theme.fog, 0.3F * theme.sky.fog, std::min(1.1F * theme.sky.fog, 0.9F),
                      std::max(oblique.context.px(70), 50.0F));
}

}  // namespace

struct TilePainter::Studio {
  explicit Studio(const city::City& city) : context(city), oblique(context) {}

  void change_sheet(const Theme& next, double next_zoom);
  void paint_near_ground();
  void paint_flat();
  void paint_relief();

  TileContext context;
  Oblique oblique;
  TreePainter trees;
  StandingTrees standing_trees;
  std::optional<Landmarks> landmarks;
  FixturePainter fixtures;
  LabelPainter labels;
  Theme theme;
  Theme under_dusk;
  double zoom = 0;
};

void TilePainter::Studio::change_sheet(const Theme& next, double next_zoom) {
  theme = next;
  under_dusk = theme_under_dusk(next);
  zoom = next_zoom;
  trees.forget();
  standing_trees.forget();
  fixtures.forget();
  const auto px_per_m = static_cast<float>(1 / m_per_px(zoom));
  labels.begin_sheet(context.city, theme, px_per_m, landmarks.emplace(context.city, theme, px_per_m).silhouettes());
}

void TilePainter::Studio::paint_near_ground() {
  paint_footways(context);
  paint_water(context);
  if (theme.relief.show) paint_waterside(oblique);
  paint_piers(context);
  if (theme.relief.show) paint_moorings(oblique);
  paint_barriers(context);
  paint_carriageways(context, 0);
  paint_fords(context);
  paint_gates(context);
  paint_subway_mouths(context);
  paint_railways(context, 0);
  for (uint8_t layer = 1; layer <= kHighestLayer; ++layer) {
    // A tramway that shares a road's bridge has its own deck covered by the road's.
    paint_track_decks(context, city::FeatureKind::tramway, layer);
    paint_decks(context, layer);
    paint_carriageways(context, layer);
    if (theme.relief.show) paint_viaducts(oblique, layer);
    paint_track_decks(context, city::FeatureKind::railway, layer);
    paint_railways(context, layer);
  }
}

void TilePainter::Studio::paint_flat() {
  if (context.near) {
    paint_near_ground();
    paint_lamps(context);
    paint_garlands(context);
    paint_canopies(context);
    paint_buildings(context);
    trees.paint(context);
  } else {
    paint_barriers(context);
    paint_canopies(context);
    paint_buildings(context);
    trees.paint(context);
    paint_far_streets(context);
    paint_water(context);
    paint_piers(context);
    paint_railways(context, 0);
    paint_far_bridges(context);
    paint_lamps(context);
  }
  fixtures.paint_furniture(context);
  fixtures.paint_awnings(context);
}

void TilePainter::Studio::paint_relief() {
  oblique.begin();
  context.drop(city::FeatureKind::canopy, [&](const city::Feature& canopy) { return landmarks->replaces(canopy); });
  if (context.near) {
    clear_trees_for_names(context, labels.layout());
    const std::vector<House> houses = gather_houses(oblique, *landmarks);
    context.theme = &under_dusk;
    paint_near_ground();
    context.theme = &theme;
    fixtures.paint_furniture(context);
    paint_dusk(context);
    paint_ground_shadows(oblique, houses, *landmarks);
    paint_lamps(context);
    paint_garlands(context);
    paint_canopies(context);
    paint_houses(oblique, houses);
    fixtures.paint_awnings(context);
    paint_towers(oblique, houses);
    standing_trees.paint(oblique);
  } else {
    paint_barriers(context);
    paint_canopies(context);
    paint_far_streets(context);
    paint_dusk(context);
    paint_far_blocks(oblique, *landmarks);
    paint_water(context);
    paint_waterside(oblique);
    paint_piers(context);
    paint_railways(context, 0);
    paint_far_bridges(context);
    paint_lamps(context);
    standing_trees.paint(oblique);
  }
  landmarks->paint(oblique);
}

TilePainter::TilePainter(const city::City& city) : studio_(std::make_unique<Studio>(city)) {}

TilePainter::~TilePainter() = default;

Image TilePainter::paint(const Theme& theme, double zoom, int column, int row) {
  Studio& studio = *studio_;
  if (studio.zoom != zoom || !(studio.theme == theme)) studio.change_sheet(theme, zoom);
  TileContext& context = studio.context;
  context.begin(studio.theme, zoom, column, row);

  paint_greens(context);
  const bool is_relief = theme.relief.show && context.city.picture.empty();
  if (is_relief) {
    studio.paint_relief();
  } else if (context.city.picture.empty()) {
    studio.paint_flat();
  } else {
    paint_picture(context, zoom);
    paint_dusk(context);
  }
  paint_fog(studio.oblique, is_relief);
  studio.fixtures.paint_signs(context, studio.labels.layout());
  paint_amenities(context);
  paint_rim(context);
  context.canvas.blur(theme.blur_px);
  std::vector<geo::Vec2> lettering =
      studio.labels.paint(context, studio.fixtures.names(context, studio.labels.layout()));
  paint_stains(context);
  Image tile = context.canvas.finish(theme.grain);
  tile.lettering = std::move(lettering);
  if (zoom >= kLeastZoomForCutouts)
    tile.cutouts = std::make_shared<const std::vector<Cutout>>(cutouts_of(tile, context.spare));
  if (!is_relief) return tile;
  const auto cover_above = [&](float rise_px) {
    return std::make_shared<const std::vector<uint8_t>>(studio.oblique.depths.cover(rise_px));
  };
  tile.cover = cover_above(least_hiding_px(context));
  const auto is_raised = [](const city::Feature* track) { return track->layer > 0; };
  if (context.near && std::ranges::any_of(context.of(city::FeatureKind::railway), is_raised))
    tile.cover_of_viaducts = cover_above(least_hiding_px(context) + kViaductHidingPx);
  return tile;
}

}  // namespace parisians::paint
