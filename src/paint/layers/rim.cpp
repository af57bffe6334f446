#include "layers.hpp"
#include "ornaments.hpp"

namespace parisians::paint {

using geo::Vec2;

namespace {

/// Paints the map's border and the ornaments beyond it. Sizes are in `unit_`, a hundredth of the city's smaller half
/// size, so that they keep their proportion to any city.
class RimPainter : Ornaments {
 public:
  explicit RimPainter(TileContext& context)
      : Ornaments(*context.theme, std::clamp(unit_of(context) * 0.12F, 0.6F, 3.0F)),
        context_(context),
        extent_(context.city.about.extent),
        centre_(context.to_px({})),
        half_(extent_.half_m * context.px_per_m),
        unit_(unit_of(context)) {}

  void paint() {
    beyond();
    context_.ink(theme_.surround);
    band(0, 3.6F);
    context_.ink(theme_.paper);
    graduate(0.9F, 1.7F);
    context_.ink(theme_.rim);
    line(0, 2 * fine_);
    for (const float out : {0.9F, 1.7F, 4.1F}) line(out, fine_);
    line(3.6F, 3 * fine_);
    bead(2.62F);
    context_.ink(theme_.ink);
    const Vec2 rose = centre_ + Vec2{half_.x + 34 * unit_, half_.y - 30 * unit_};
    if (TileContext::shows(rose, 29 * unit_)) compass(rose, 19 * unit_);
    title(centre_ + Vec2{-half_.x - 38 * unit_, -half_.y + 24 * unit_});
  }

 private:
  static float unit_of(const TileContext& context) {
    const Vec2 half_px = context.city.about.extent.half_m * context.px_per_m;
    return std::min(half_px.x, half_px.y) / 100;
  }

  void polygon(geo::LineView ring, float sign) override { context_.shapes.polygon(ring, sign); }
  void stroke(geo::LineView line, float width_px) override { context_.shapes.stroke(line, width_px); }
  void ink(Colour colour) override { context_.ink(colour); }

  /// The city's outline, offset outward by `out_px` and divided into `pieces` equal parts.
  [[nodiscard]] geo::Line outline(float out_px, int pieces = 1440) const {
    if (extent_.round) return geo::circle(centre_, half_.x + out_px, pieces);
    const Vec2 half = half_ + Vec2{out_px, out_px};
    const std::array corners{-half, Vec2{half.x, -half.y}, half, Vec2{-half.x, half.y}, -half};
    geo::Line ring;
    for (size_t side = 0; side < 4; ++side) {
      const float share = (side % 2 == 0 ? half_.x : half_.y) / (half_.x + half_.y);
      const int count = 2 * std::max(1, geo::round_int(share * static_cast<float>(pieces) / 4));
      for (int i = 0; i < count; ++i)
        ring.push_back(centre_ +
                       lerp(corners[side], corners[side + 1], static_cast<float>(i) / static_cast<float>(count)));
    }
    return ring;
  }

  /// Adds the area outside the city to the shapes.
  void beyond() {
    geo::Box all = geo::Box::around(centre_, half_);
    all.add({0, 0});
    all.add({kSidePx, kSidePx});
    all = all.grown(2);
    context_.shapes.polygon(all.corners());
    context_.shapes.polygon(outline(0), -1);
  }

  void ring_between(float inner_px, float outer_px) {
    context_.shapes.polygon(outline(outer_px));
    context_.shapes.polygon(outline(inner_px), -1);
  }
  void band(float inner, float outer) { ring_between(inner * unit_, outer * unit_); }
  void line(float out, float width_px) { ring_between(out * unit_ - width_px / 2, out * unit_ + width_px / 2); }

  /// Bars and gaps in turn, like the degrees on a chart's border.
  void graduate(float inner, float outer) {
    const geo::Line near = outline(inner * unit_, 360);
    const geo::Line far = outline(outer * unit_, 360);
    for (size_t i = 0; i + 2 < near.size(); i += 4) {
      context_.shapes.polygon(std::array{near[i], far[i], far[i + 1], far[i + 2], near[i + 2], near[i + 1]});
    }
  }

  void bead(float out) {
    const geo::Line ring = outline(out * unit_, 360);
    for (size_t i = 0; i < ring.size(); ++i) {
      if (TileContext::shows(ring[i], unit_)) context_.shapes.disc(ring[i], unit_ * (i % 2 == 0 ? 0.36F : 0.16F));
    }
  }

  /// The city's name, over a scale bar.
  void title(Vec2 middle) {
    if (!TileContext::shows(middle, 40 * unit_)) return;
    const std::string& name = context_.city.about.name;
    letter(name, Face::spaced_capitals, middle,
           std::min(13.0F, 54 / std::max(measure_ems(name, theme_.font, Face::spaced_capitals), 1.0F)) * unit_,
           theme_.rim);
    scale_bar(middle + Vec2{0, 9 * unit_}, unit_, context_.px_per_m);
  }

  TileContext& context_;
  city::Extent extent_;
  Vec2 centre_;
  Vec2 half_;
  float unit_;
};

}  // namespace

void paint_rim(TileContext& context) {
  const geo::Box box = context.box_m(4);
  const Vec2 farthest{std::max(-box.min.x, box.max.x), std::max(-box.min.y, box.max.y)};
  if (!context.city.about.extent.contains(farthest)) RimPainter(context).paint();
}

void paint_stains(TileContext& context) {
  if (context.theme->stain.a == 0) return;
  const SheetPx corner = context.canvas.corner();
  CoarseField stains(corner, 8, 0);
  for (int row = 0; row < stains.side(); ++row) {
    for (int column = 0; column < stains.side(); ++column) {
      const Vec2 at = stains.place(column, row) + Vec2{static_cast<float>(corner.x), static_cast<float>(corner.y)};
      // Rotate the coordinates, so that the noise's lattice does not show.
      const Vec2 turned{0.8F * at.x + 0.6F * at.y, 0.8F * at.y - 0.6F * at.x};
      const float age = 0.5F * geo::value_noise(turned.x / 560, turned.y / 560, 21) +
                        0.3F * geo::value_noise(at.x / 170, at.y / 170, 22) +
                        0.2F * geo::value_noise(turned.x / 43, turned.y / 43, 23);
      stains.at(column, row) = 255 * geo::smoothstep(0.3F, 0.95F, age);
    }
  }
  std::array<float, kSidePx> values{};
  std::array<uint8_t, kSidePx> opacity{};
  for (int y = 0; y < kSidePx; ++y) {
    stains.read(y, 0, kSidePx, values);
    for (int x = 0; x < kSidePx; ++x) opacity[x] = static_cast<uint8_t>(values[x]);
    context.canvas.blend(y, 0, kSidePx, opacity.data(), context.theme->stain);
  }
}

}  // namespace parisians::paint
