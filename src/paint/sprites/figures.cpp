#include "parisians/paint/sprites/figures.hpp"

#include "raster/pen.hpp"

namespace parisians::paint {
namespace {

using geo::Vec2;

constexpr Colour kFigureWhite{255, 255, 255, 255};

/// Draws one layer of a figure that faces right. It is 1 unit tall, with its feet at the origin and y upward.
class FigurePen {
 public:
  FigurePen(const Pen& pen, const FigurePose& pose)
      : pen_(pen), pose_(pose), hips_{pose.is_seated ? -0.06F : 0, pose.is_seated ? 0.27F : 0.45F} {}

  void draw(FigureLayer layer, float line) const {
    if (layer == FigureLayer::coat) return coat(-0.3F * line);
    if (layer == FigureLayer::face) {
      pen_.disc(head() + Vec2{0.015F, -0.012F}, 0.078F);
      return pen_.fill(kFigureWhite);
    }
    const float wider = layer == FigureLayer::halo ? 3 * line : line;
    legs(wider - line);
    coat(wider);
    pen_.disc(head(), 0.085F + wider / 2);
    pen_.fill(kFigureWhite);
    if (pose_.outfit % 3 != 0) return;
    pen_.move(head() + Vec2{-0.14F, 0.07F});
    pen_.line(head() + Vec2{0.15F, 0.085F});
    pen_.stroke(kFigureWhite, 0.7F * wider);
    pen_.disc(head() + Vec2{0, 0.08F}, 0.06F + wider / 2);
    pen_.fill(kFigureWhite);
  }

 private:
  [[nodiscard]] Vec2 head() const { return hips_ + Vec2{0.02F, 0.44F}; }

  void legs(float wider) const {
    for (const float side : {-0.05F, 0.05F}) {
      pen_.move(hips_ + Vec2{side, 0});
      if (pose_.is_seated) pen_.line({0.17F + side / 2, 0.27F});
      pen_.line({pose_.is_seated ? 0.17F + side : 1.2F * side, 0.03F});
      pen_.stroke(kFigureWhite, 0.075F + wider);
    }
  }

  /// Outfits 1 and 3 have a skirt or a long coat.
  void coat(float wider) const {
    const bool is_long = pose_.outfit % 2 == 1 && !pose_.is_seated;
    const Vec2 hem = is_long ? Vec2{0.16F, -0.22F} : Vec2{0.11F, -0.03F};
    pen_.ring(std::array{hips_ + hem, hips_ + Vec2{0.1F, 0.1F}, hips_ + Vec2{0.12F, 0.27F}, hips_ + Vec2{0.05F, 0.33F},
                         hips_ + Vec2{-0.05F, 0.33F}, hips_ + Vec2{-0.12F, 0.27F}, hips_ + Vec2{-0.1F, 0.1F},
                         hips_ + Vec2{-hem.x, hem.y}});
    pen_.fill_and_stroke(kFigureWhite, kFigureWhite, std::max(wider, 0.0F));
    if (!pose_.is_seated || wider < 0) return;
    pen_.move(hips_ + Vec2{0.08F, 0.16F});
    pen_.line(hips_ + Vec2{0.26F, 0.18F});
    pen_.stroke(kFigureWhite, wider);
  }

  const Pen& pen_;
  const FigurePose& pose_;
  Vec2 hips_;
};

}  // namespace

Image draw_figures(float height_px) {
  constexpr int kLayers = static_cast<int>(FigureLayer::count);
  const int side = geo::ceil_int(height_px * 1.14F) + 2 * kFigureFootPx;
  const Pen pen(side * FigurePose::kCount, side * kLayers);
  cairo_t* const context = pen.context();
  for (int column = 0; column < FigurePose::kCount; ++column) {
    const FigurePose pose{column % 4 >= 2, column % 2 == 1, column / 4};
    for (int layer = 0; layer < kLayers; ++layer) {
      cairo_save(context);
      cairo_translate(context, (column + 0.5) * side, (layer + 1) * side - kFigureFootPx);
      cairo_scale(context, pose.faces_left ? -height_px : height_px, -height_px);
      FigurePen(pen, pose).draw(static_cast<FigureLayer>(layer), std::max(0.045F, 1.1F / height_px));
      cairo_restore(context);
    }
  }
  return pen.image();
}

}  // namespace parisians::paint
