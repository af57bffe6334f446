#include "layers.hpp"
#include "parisians/paint/text/typesetter.hpp"

namespace parisians::paint {

using geo::Vec2;

namespace {

/// Paints the map's border and the ornaments beyond it. Sizes are in `unit_`, a hundredth of the city's smaller half
/// size, so that they keep their proportion to any city.
class RimPainter {
 public:
  explicit RimPainter(TileContext& context)
      : context_(context),
        theme_(*context.theme),
        extent_(context.city.about.extent),
        centre_(context.to_px({})),
        half_(extent_.half_m * context.px_per_m),
        unit_(std::min(half_.x, half_.y) / 100),
        fine_(std::clamp(unit_ * 0.12F, 0.6F, 3.0F)) {}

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
    compass(centre_ + Vec2{half_.x + 34 * unit_, half_.y - 30 * unit_}, 19 * unit_);
    title(centre_ + Vec2{-half_.x - 38 * unit_, -half_.y + 24 * unit_});
  }

 private:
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
    context_.shapes.polygon(std::array{all.min, Vec2{all.max.x, all.min.y}, all.max, Vec2{all.min.x, all.max.y}});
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

  void letter(std::string_view text, Face face, Vec2 middle, float size_px) {
    const auto lettering = typeset(text, theme_.font, face);
    for (geo::Line ring : lettering->outlines) {
      for (Vec2& point : ring) point = middle + (point - Vec2{lettering->width / 2, 0}) * size_px;
      context_.shapes.polygon(ring);
    }
    context_.ink(theme_.rim);
  }

  void compass(Vec2 middle, float radius) {
    if (!TileContext::shows(middle, 1.5F * radius)) return;
    for (const float share : {0.62F, 0.66F, 0.74F}) {
      context_.shapes.polygon(geo::circle(middle, radius * share + fine_ / 2, 120));
      context_.shapes.polygon(geo::circle(middle, radius * share - fine_ / 2, 120), -1);
    }
    for (const Vec2 mark : geo::circle({}, radius, 64))
      context_.shapes.bar(middle + mark * 0.66F, middle + mark * 0.74F, fine_);
    context_.ink(theme_.rim);
    for (const auto& [points, reach, turn] :
         {std::tuple{8, 0.5F, 1.0F / 8}, std::tuple{4, 0.72F, 0.25F}, std::tuple{4, 1.0F, 0.0F}}) {
      const auto for_points = [&, points = points, reach = reach, turn = turn](auto&& draw) {
        for (int i = 0; i < points; ++i) {
          const Vec2 out =
              geo::polar(geo::kPi * (turn + 2 * static_cast<float>(i) / static_cast<float>(points))) * (radius * reach);
          draw(middle + out, middle + (out - right_of(out)) * 0.13F, middle + (out + right_of(out)) * 0.13F);
        }
      };
      for_points([&](Vec2 tip, Vec2 left, Vec2 right) {
        context_.shapes.polygon(std::array{middle, left, tip, right});
      });
      context_.ink(theme_.paper);
      for_points([&](Vec2 tip, Vec2 left, Vec2 right) {
        context_.shapes.polygon(std::array{middle, tip, right});
        context_.shapes.stroke(std::array{middle, left, tip, right}, fine_);
      });
      context_.ink(theme_.ink);
    }
    letter("N", Face::roman, middle + theme_.mirrored({0, -1.17F * radius}), radius * 0.27F);
  }

  /// The city's name, over a scale bar.
  void title(Vec2 middle) {
    if (!TileContext::shows(middle, 40 * unit_)) return;
    const std::string& name = context_.city.about.name;
    letter(name, Face::spaced_capitals, middle,
           std::min(13.0F, 54 / std::max(measure_ems(name, theme_.font, Face::spaced_capitals), 1.0F)) * unit_);
    const float most_m = 44 * unit_ / context_.px_per_m;
    const float decade_m = std::pow(10.0F, std::floor(std::log10(most_m)));
    const float length_m = decade_m * (most_m >= 5 * decade_m ? 5 : (most_m >= 2 * decade_m ? 2.0F : 1));
    const Vec2 left = middle + Vec2{-context_.px(length_m) / 2, 9 * unit_};
    const Vec2 tenth{context_.px(length_m) / 10, 0};
    context_.shapes.bar(left - Vec2{fine_, 0}, left + tenth * 10 + Vec2{fine_, 0}, 0.8F * unit_ + 2 * fine_);
    context_.ink(theme_.rim);
    for (const float i : {1.0F, 3.0F, 5.0F, 7.0F, 9.0F})
      context_.shapes.bar(left + tenth * i, left + tenth * (i + 1), 0.8F * unit_);
    context_.ink(theme_.paper);
    letter(std::to_string(geo::round_int(length_m)) + " mètres", Face::italic, middle + Vec2{0, 13 * unit_},
           3.8F * unit_);
  }

  TileContext& context_;
  const Theme& theme_;
  city::Extent extent_;
  Vec2 centre_;
  Vec2 half_;
  float unit_;
  float fine_;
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
