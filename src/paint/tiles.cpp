#include "parisians/paint/tiles.hpp"

#include "layers/fixtures.hpp"
#include "layers/labels.hpp"
#include "layers/layers.hpp"

namespace parisians::paint {

struct TilePainter::Studio {
  explicit Studio(const city::City& city) : plate(city) {}

  Plate plate;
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
  Plate& plate = studio.plate;
  plate.begin(studio.theme, zoom, column, row);

  paint_greens(plate);
  if (!plate.city.picture.empty()) {
    paint_picture(plate, zoom);
  } else if (plate.near) {
    paint_footways(plate);
    paint_water(plate);
    paint_carriageways(plate, 0);
    paint_railways(plate, 0);
    paint_bridges(plate);
    paint_lamps(plate);
    paint_buildings(plate);
    studio.trees.paint(plate);
  } else {
    paint_buildings(plate);
    studio.trees.paint(plate);
    paint_far_streets(plate);
    paint_water(plate);
    paint_railways(plate, 0);
    paint_bridges(plate);
    paint_lamps(plate);
  }
  studio.fixtures.paint(plate);
  paint_amenities(plate);
  paint_rim(plate);
  plate.canvas.blur(theme.blur_px);
  std::vector<geo::Vec2> lettering =
      studio.labels.paint(plate, studio.fixtures.names(plate, studio.labels.layout(plate)));
  paint_stains(plate);
  Image tile = plate.canvas.finish(theme.grain);
  tile.lettering = std::move(lettering);
  return tile;
}

}  // namespace parisians::paint
