#include "parisians/paint/sprites/craft.hpp"

#include "parisians/paint/outdoors.hpp"
#include "parisians/paint/raster/blending.hpp"
#include "raster/pen.hpp"

namespace parisians::paint {
namespace {

using city::Craft;
using geo::Vec2;

constexpr Colour kCraftWhite{255, 255, 255, 255};

float margin_m_of(Craft craft, CraftPart part) {
  if (part == CraftPart::glow) return is_boat(craft) ? 1.3F * city::spec_of(craft).width_m : 3;
  return craft == Craft::rowboat ? 1.8F : 1;
}

/// Draws in metres, with the origin in the middle of the hull.
class CraftPen {
 public:
  CraftPen(const Pen& pen, Craft craft, const CraftPalette& palette, Colour livery, float px_per_m)
      : pen_(pen),
        craft_(craft),
        palette_(palette),
        half_{city::spec_of(craft).car_m / 2 - (is_boat(craft) ? 0 : 0.12F), city::spec_of(craft).width_m / 2},
        line_m_(std::clamp(0.13F, 0.75F / px_per_m, 1.9F / px_per_m)),
        is_fine_(px_per_m > 1.7F),
        livery_(craft == Craft::train || craft == Craft::ferry ? palette.cool : palette.green),
        panes_(mixed_colour(mixed_colour(palette.cool, palette.glass, 0.3F), palette.windows,
                            static_cast<float>(palette.windows.a) / 255)),
        roof_(mixed_colour(palette.pale, palette.snow, static_cast<float>(palette.snow.a) / 255)) {
    if (livery.a > 0) livery_ = mixed_colour(palette.green, in_tone_of(livery, palette.green, 0.92F), 0.72F);
  }

  void draw(CraftPart part) const {
    if (part == CraftPart::glow) return glow();
    trace_hull(0, part == CraftPart::cab);
    if (part == CraftPart::shadow) return pen_.fill(kCraftWhite);
    switch (craft_) {
      case Craft::rowboat:
        return rowboat();
      case Craft::launch:
        return launch();
      case Craft::sightseer:
        return sightseer();
      case Craft::barge:
        return barge();
      case Craft::ferry:
        return ferry();
      default:
        return carriage(part == CraftPart::cab);
    }
  }

 private:
  /// A box with ends that taper over `stern_m` and `bow_m`. A `blunt` of 0 comes to a point, and 1 is square.
  void trace_body(float from_m, float to_m, float side_m, float stern_m, float bow_m, float blunt) const {
    pen_.move({from_m + stern_m, -side_m});
    pen_.line({to_m - bow_m, -side_m});
    pen_.curve({to_m - 0.4F * bow_m, -side_m}, {to_m - 0.1F * bow_m * (1 - blunt), -side_m * (0.4F + 0.55F * blunt)},
               {to_m, 0});
    pen_.curve({to_m - 0.1F * bow_m * (1 - blunt), side_m * (0.4F + 0.55F * blunt)}, {to_m - 0.4F * bow_m, side_m},
               {to_m - bow_m, side_m});
    pen_.line({from_m + stern_m, side_m});
    pen_.curve({from_m + 0.3F * stern_m, side_m}, {from_m, 0.9F * side_m}, {from_m, 0});
    pen_.curve({from_m, -0.9F * side_m}, {from_m + 0.3F * stern_m, -side_m}, {from_m + stern_m, -side_m});
  }

  void trace_hull(float inset_m, bool is_cab = false) const {
    const auto [end_m, side_m] = half_ - Vec2{inset_m, inset_m};
    if (!is_boat(craft_)) return trace_body(-end_m, end_m, side_m, 0.25F, is_cab ? 2.2F : 0.25F, 1);
    if (craft_ == Craft::ferry) return trace_body(-end_m, end_m, side_m, 4.5F, 4.5F, 0.92F);
    const bool is_small = craft_ <= Craft::launch;
    trace_body(-end_m, end_m, side_m, is_small ? 0.6F : 2.5F, is_small ? end_m : (craft_ == Craft::barge ? 3.6F : 7.5F),
               craft_ == Craft::barge ? 0.7F : 0.1F);
  }

  void outline(Colour colour, float weight = 1) const { pen_.fill_and_stroke(colour, palette_.ink, weight * line_m_); }
  void box(float from_m, float to_m, float side_m, Colour colour) const {
    pen_.rectangle({{from_m, -side_m}, {to_m, side_m}});
    outline(colour, 0.7F);
  }
  /// Lines across the hull, `apart_m` apart.
  void ribs(float from_m, float to_m, float side_m, float apart_m) const {
    const int count = is_fine_ ? geo::round_int((to_m - from_m) / apart_m) : 0;
    for (int rib = 1; rib < count; ++rib) {
      const float x = std::lerp(from_m, to_m, static_cast<float>(rib) / static_cast<float>(count));
      pen_.move({x, -side_m});
      pen_.curve({x + 0.12F * side_m, -0.4F * side_m}, {x + 0.12F * side_m, 0.4F * side_m}, {x, side_m});
    }
    pen_.stroke(palette_.ink.faded(0.6F), 0.55F * line_m_);
  }
  /// Two rows of panes along the sides.
  void windows(float from_m, float to_m, float side_m, float deep_m, float apart_m) const {
    const int count = std::max(1, geo::round_int((to_m - from_m) / apart_m));
    const float each_m = (to_m - from_m) / static_cast<float>(count);
    for (int pane = 0; pane < count; ++pane) {
      const float x = from_m + each_m * static_cast<float>(pane);
      for (const float side : {-1.0F, 1.0F})
        pen_.rectangle(
            geo::Box::spanning({x + 0.14F * each_m, side * side_m}, {x + 0.86F * each_m, side * (side_m - deep_m)}));
    }
    pen_.fill(palette_.windows.a > 0 ? panes_ : palette_.glass);
  }
  void deck(Colour hull, Colour planks, float gunwale_m) const {
    outline(hull, 1.7F);
    trace_hull(gunwale_m);
    outline(planks, is_fine_ ? 0.7F : 0);
  }

  void rowboat() const {
    deck(palette_.green, palette_.timber, 0.16F);
    ribs(-2.2F, 1.6F, 0.58F, 1.2F);
    for (const float side : {-1.0F, 1.0F}) {
      pen_.move({0.3F, 0.3F * side});
      pen_.line({-0.6F, 2.3F * side});
    }
    pen_.stroke(palette_.ink, line_m_);
    for (const auto& [x, coat] : {std::pair{0.35F, palette_.cool}, {-1.45F, palette_.seats}}) {
      pen_.disc({x, 0}, 0.36F);
      outline(coat, 0.6F);
    }
  }

  void launch() const {
    deck(palette_.pale, palette_.warm, 0.28F);
    box(-4.6F, -1.9F, 1.1F, palette_.timber);
    trace_body(-1.9F, 2.4F, 1.15F, 0.1F, 1.3F, 0.9F);
    outline(panes_, 0.7F);
    trace_body(-1.9F, 1.5F, 0.9F, 0.1F, 0.8F, 1);
    outline(roof_, 0.6F);
  }

  void sightseer() const {
    deck(palette_.pale, palette_.timber, 0.5F);
    trace_body(-2, 10.8F, 2.3F, 0.1F, 4.4F, 0.55F);
    outline(roof_, 1.1F);
    trace_body(-1.7F, 10.45F, 2, 0.1F, 4.1F, 0.55F);
    outline(palette_.windows.a > 0 ? panes_ : mixed_colour(palette_.cool, palette_.pale, 0.15F), 0.6F);
    ribs(-1.7F, 8, 2, 1.25F);
    box(-1.7F, 7, 0.3F, roof_);
    box(-4.1F, -2, 1.3F, roof_);
    for (int row = 0; row < 7; ++row) {
      const float x = -12.9F + 1.22F * static_cast<float>(row);
      for (const float side : {-1.0F, 1.0F})
        pen_.rectangle(geo::Box::spanning({x, 0.4F * side}, {x + 0.62F, 2.1F * side}));
    }
    outline(palette_.seats, is_fine_ ? 0.45F : 0);
    pen_.disc({12.4F, 0}, 0.35F);
    outline(palette_.pale, 0.6F);
    if (palette_.windows.a > 0) windows(-13.4F, -2.4F, 3, 0.22F, 1.1F);
  }

  void barge() const {
    deck(mixed_colour(palette_.cool, palette_.glass, 0.75F), palette_.warm, 0.4F);
    box(-9.6F, 14.4F, 1.95F, mixed_colour(palette_.green, palette_.snow, static_cast<float>(palette_.snow.a) / 300));
    ribs(-9.6F, 14.4F, 1.95F, 1.2F);
    box(-16.6F, -13, 1.6F, roof_);
    windows(-16.4F, -13.2F, 1.6F, 0.34F, 1.1F);
    box(-13, -10.4F, 1.5F, panes_);
    box(-12.7F, -10.9F, 1.15F, roof_);
    pen_.disc({16.4F, 0}, 0.5F);
    outline(palette_.pale, 0.6F);
  }

  void ferry() const {
    deck(livery_, palette_.timber, 0.6F);
    trace_body(-9, 9, 2.8F, 2, 2, 1);
    outline(roof_, 0.8F);
    windows(-7.5F, 7.5F, 2.75F, 0.55F, 1.5F);
    box(-2, 2, 1.6F, panes_);
    box(-1.5F, 1.5F, 1.15F, livery_);
    for (const float x : {-5.0F, 5.0F}) {
      pen_.disc({x, 0}, 0.6F);
      outline(palette_.seats, 0.6F);
    }
  }

  void carriage(bool is_cab) const {
    outline(livery_);
    const float nose_m = half_.x - (is_cab ? 2.1F : 0.35F);
    windows(0.6F - half_.x, nose_m - 0.2F, half_.y - 0.12F, palette_.windows.a > 0 ? 0.42F : 0.24F, 1.6F);
    if (is_cab) {
      trace_body(nose_m, half_.x - 0.55F, 0.74F * half_.y, 0.05F, 1.3F, 1);
      pen_.fill(palette_.windows.a > 0 ? panes_ : palette_.glass);
    }
    pen_.rectangle({{0.35F - half_.x, -0.5F * half_.y}, {nose_m, 0.5F * half_.y}});
    pen_.fill(roof_);
    for (const float share : {-0.5F, 0.3F}) {
      if (is_fine_)
        box(share * half_.x, share * half_.x + 1.5F, 0.28F * half_.y, mixed_colour(roof_, palette_.cool, 0.6F));
    }
  }

  void glow() const {
    constexpr int kRings = 32;
    const float reach_m = 0.9F * margin_m_of(craft_, CraftPart::glow);
    for (int ring = 1; ring <= kRings; ++ring) {
      const float out_m = reach_m * std::pow(static_cast<float>(ring) / kRings, 1.6F);
      const float end_m = 0.85F * half_.x + out_m;
      const float taper_m = std::min(end_m, 1.5F * (half_.y + out_m));
      trace_body(-end_m, end_m, half_.y + out_m, taper_m, taper_m, 0.55F);
      pen_.fill(kCraftWhite.faded(0.016F));
    }
  }

  const Pen& pen_;
  Craft craft_;
  const CraftPalette& palette_;
  Vec2 half_;
  float line_m_;
  bool is_fine_;  ///< Whether there is room for the smaller lines.
  Colour livery_;
  Colour panes_;
  Colour roof_;
};

}  // namespace

CraftPalette CraftPalette::of(const Theme& theme) {
  return {theme.car,
          theme.car_second,
          theme.car_third,
          in_tone_of({214, 172, 112, 255}, theme.car_third, 1.14F),
          theme.bus,
          theme.glass,
          theme.vehicle_ink,
          theme.windows,
          in_tone_of(theme.cafe, theme.car_third, 0.74F),
          theme.snow.faded(0.8F * theme.sky.snow_cover)};
}

float craft_sprite_m(Craft craft, CraftPart part) { return city::spec_of(craft).car_m + 2 * margin_m_of(craft, part); }

Image draw_craft(Craft craft, CraftPart part, const CraftPalette& palette, Colour livery, float px_per_m) {
  const int width = std::max(4, geo::round_int(craft_sprite_m(craft, part) * px_per_m));
  const float scale = static_cast<float>(width) / craft_sprite_m(craft, part);
  const int height = geo::ceil_int((city::spec_of(craft).width_m + 2 * margin_m_of(craft, part)) * scale) + 2;
  const Pen pen(width, height);
  cairo_translate(pen.context(), width / 2.0, height / 2.0);
  cairo_scale(pen.context(), scale, scale);
  CraftPen(pen, craft, palette, livery, scale).draw(part);
  Image image = pen.image();
  // A turned sprite is filtered, which would bleed black into the edges of a white one.
  for (uint32_t& pixel : image.pixels) pixel |= part >= CraftPart::shadow ? 0xFFFFFFU : 0;
  return image;
}

Image draw_wake_wave(float length_px) {
  const int width = geo::ceil_int(length_px) + 2;
  const int height = geo::ceil_int(0.2F * length_px) + 4;
  const Pen pen(width, height);
  const Vec2 start{1, static_cast<float>(height) / 2};
  const float bow = 0.18F * length_px;
  const float thick = 0.6F + 0.012F * length_px;
  pen.move(start);
  pen.curve(start + Vec2{0.35F * length_px, -bow - thick}, start + Vec2{0.65F * length_px, bow - thick},
            start + Vec2{length_px, 0});
  pen.curve(start + Vec2{0.65F * length_px, bow + thick}, start + Vec2{0.35F * length_px, thick - bow}, start);
  pen.fill(kCraftWhite);
  Image image = pen.image();
  for (uint32_t& pixel : image.pixels) pixel |= 0xFFFFFFU;
  return image;
}

Image draw_boom(const CraftPalette& palette, float length_px) {
  constexpr int kStripes = 7;
  const float thick = std::max(1.6F, 0.055F * length_px);
  const Pen pen(geo::ceil_int(length_px) + 2, geo::ceil_int(thick) + 4);
  for (int stripe = 0; stripe < kStripes; ++stripe) {
    const float from = 1 + length_px * static_cast<float>(stripe) / kStripes;
    pen.rectangle({{from, 2}, {from + length_px / kStripes, 2 + thick}});
    pen.fill_and_stroke(stripe % 2 == 0 ? palette.seats : palette.pale, palette.ink, 0.6F);
  }
  return pen.image();
}

}  // namespace parisians::paint
