#include "parisians/geo/line.hpp"
#include "parisians/view/ui/overlays.hpp"

namespace parisians::view {

using geo::Box;
using geo::Vec2;

namespace {

/// Draws one term of a look as a `side` x `side` grid. A cell's opacity is (value / greatest value) squared.
void draw_term(Canvas& canvas, const Viewport& viewport, const std::vector<uint8_t>& values, int side, Vec2 centre,
               float cell_px, paint::Colour ink) {
  const auto greatest = static_cast<float>(std::max<uint8_t>(1, *std::max_element(values.begin(), values.end())));
  for (int i = 0; i < side * side; ++i) {
    const int row = i / side;
    const int middle = side / 2;
    const Vec2 cell =
        viewport.turn_to_screen({static_cast<float>(i % side - middle), static_cast<float>(row - middle)});
    const float share = static_cast<float>(values[static_cast<size_t>(i)]) / greatest;
    if (share > 0) canvas.fill(Box::around(centre + cell * cell_px, cell_px / 2), ink.faded(share * share));
  }
}

}  // namespace

void draw_vision_terms(Canvas& canvas, const Viewport& viewport, const paint::Theme& theme,
                       const messages::Vision& vision, const Box& box) {
  const auto side = static_cast<float>(vision.side);
  const float slot_px = box.size().x / 4;
  const float cell_px = std::min(slot_px * 0.92F, box.size().y) / side;
  Vec2 centre{box.min.x + slot_px / 2, box.centre().y};
  for (const std::vector<uint8_t>* term : {&vision.heat, &vision.cone, &vision.noise, &vision.scores}) {
    draw_term(canvas, viewport, *term, vision.side, centre, cell_px, theme.portrait_ink.faded(0.9F));
    if (term == &vision.scores && vision.choice) {
      const Vec2 choice = centre + viewport.turn_to_screen(*vision.choice - vision.centre) * (cell_px / vision.cell_m);
      canvas.dots({&choice, 1}, 9, theme.portrait);
      canvas.dots({&choice, 1}, 5, theme.accent);
    }
    centre.x += slot_px;
  }
}

void draw_vision_on_map(Canvas& canvas, const Viewport& viewport, const paint::Theme& theme,
                        const messages::Vision& vision) {
  const auto side = static_cast<float>(vision.side);
  const auto map_cell_px = static_cast<float>(vision.cell_m * viewport.px_per_m());
  const Vec2 walker_px = viewport.to_screen(vision.centre);
  draw_term(canvas, viewport, vision.scores, vision.side, walker_px, map_cell_px, theme.accent.faded(0.5F));
  canvas.dots(geo::circle(walker_px, map_cell_px * side / 2, 72), 1.6F, theme.accent);
  if (!vision.choice) return;
  const Vec2 choice = viewport.to_screen(*vision.choice);
  canvas.dots({&choice, 1}, 6, theme.accent);
}

}  // namespace parisians::view
