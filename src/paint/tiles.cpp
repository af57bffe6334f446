#include "parisians/paint/tiles.hpp"

#include "layers/fixtures.hpp"
#include "layers/labels.hpp"
#include "layers/layers.hpp"

namespace parisians::paint {

struct TilePainter::Studio {
  explicit Studio(const city::City& city) : context(city) {}

  TileContext context;
  TreePainter trees;
  FixturePainter fixtures;
  LabelPainter labels;
  Theme theme;
  double zoom = 0;
};

TilePainter::TilePainter(const city::City& city) : studio_(std::make_unique<Studio>(city)) {}

TilePainter::~TilePainter() = default;

Image TilePainter::paint(const Theme& theme, double zoom, int column, int row) {
  Studio& studio = *studio_;
  if (studio.zoom != zoom || !(studio.theme == theme)) {
    studio.trees.forget();
    studio.fixtures.forget();
    studio.labels.forget();
    studio.theme = theme;
    studio.zoom = zoom;
  }
  TileContext& context = studio.context;
  context.begin(studio.theme, zoom, column, row);

  paint_greens(context);
  if (!context.city.picture.empty()) {
    paint_picture(context, zoom);
  } else if (context.near) {
    paint_footways(context);
    paint_water(context);
    paint_barriers(context);
    paint_carriageways(context, 0);
    paint_fords(context);
    paint_gates(context);
    paint_subway_mouths(context);
    paint_railways(context, 0);
    paint_bridges(context);
    paint_lamps(context);
    paint_canopies(context);
    paint_buildings(context);
    studio.trees.paint(context);
  } else {
    paint_barriers(context);
    paint_canopies(context);
    paint_buildings(context);
    studio.trees.paint(context);
    paint_far_streets(context);
    paint_water(context);
    paint_railways(context, 0);
    paint_bridges(context);
    paint_lamps(context);
  }
  studio.fixtures.paint(context);
  paint_amenities(context);
  paint_rim(context);
  context.canvas.blur(theme.blur_px);
  std::vector<geo::Vec2> lettering =
      studio.labels.paint(context, studio.fixtures.names(context, studio.labels.layout(context)));
  paint_stains(context);
  Image tile = context.canvas.finish(theme.grain);
  tile.lettering = std::move(lettering);
  return tile;
}

}  // namespace parisians::paint
