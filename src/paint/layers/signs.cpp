// The emblems are drawn in a circle of radius 1.

#include "signs.hpp"

#include <array>

#include "raster/pen.hpp"

namespace parisians::paint {

using city::PlaceKind;
using geo::Vec2;

namespace {

struct Hand {
  const Pen& pen;
  Colour line;
  Colour paper;
  Colour tint;
  float width;
};

void draw_croissant(const Hand& hand) {
  struct Roll {
    Vec2 at;
    Vec2 half;
    float turn;
  };
  // The rolls run from the tips inward, so that each overlaps the last.
  constexpr std::array<Roll, 3> kRolls{{{{0.55F, 0.2F}, {0.27F, 0.13F}, 1.45F},
                                        {{0.35F, -0.06F}, {0.23F, 0.27F}, 0.65F},
                                        {{0, -0.15F}, {0.23F, 0.35F}, 0}}};
  cairo_t* cr = hand.pen.context();
  cairo_rotate(cr, -0.45);
  for (const Roll& roll : kRolls) {
    for (const float side : {-1.0F, 1.0F}) {
      cairo_save(cr);
      cairo_translate(cr, side * roll.at.x, roll.at.y);
      cairo_rotate(cr, side * roll.turn);
      cairo_scale(cr, roll.half.x, roll.half.y);
      hand.pen.disc({}, 1);
      cairo_restore(cr);
      hand.pen.fill_and_stroke(hand.tint, hand.line, hand.width * 0.75F);
    }
  }
}

void draw_cup(const Hand& hand) {
  const Pen& pen = hand.pen;
  pen.disc({0.41F, 0.08F}, 0.17F);
  pen.stroke(hand.line, hand.width);
  pen.move({-0.44F, -0.12F});
  pen.curve({-0.44F, 0.55F}, {0.34F, 0.55F}, {0.34F, -0.12F});
  pen.line({-0.44F, -0.12F});
  pen.fill_and_stroke(hand.tint, hand.line, hand.width);
  pen.move({-0.48F, 0.49F});
  pen.line({0.4F, 0.49F});
  pen.stroke(hand.line, hand.width * 1.2F);
  for (const float x : {-0.19F, 0.09F}) {
    pen.move({x, -0.29F});
    pen.curve({x - 0.15F, -0.44F}, {x + 0.15F, -0.5F}, {x, -0.66F});
  }
  pen.stroke(hand.line, hand.width * 0.8F);
}

void draw_mask(const Hand& hand, Vec2 at, float smile, Colour face, Colour features) {
  const Pen& pen = hand.pen;
  cairo_save(pen.context());
  cairo_translate(pen.context(), at.x, at.y);
  cairo_rotate(pen.context(), -0.2 * smile);
  pen.move({-0.33F, -0.38F});
  pen.curve({-0.1F, -0.3F}, {0.1F, -0.3F}, {0.33F, -0.38F});
  pen.curve({0.48F, 0.72F}, {-0.48F, 0.72F}, {-0.33F, -0.38F});
  pen.fill_and_stroke(face, hand.line, hand.width * 0.8F);
  for (const float x : {-0.15F, 0.15F}) pen.disc({x, -0.11F}, 0.075F);
  pen.fill(features);
  const float corner = 0.19F - 0.06F * smile;
  pen.move({-0.15F, corner});
  pen.curve({-0.07F, corner + 0.15F * smile}, {0.07F, corner + 0.15F * smile}, {0.15F, corner});
  pen.stroke(features, hand.width * 0.9F);
  cairo_restore(pen.context());
}

void draw_pediment(const Hand& hand) {
  const Pen& pen = hand.pen;
  pen.ring(std::array<Vec2, 3>{{{-0.58F, -0.24F}, {0, -0.62F}, {0.58F, -0.24F}}});
  pen.fill_and_stroke(hand.tint, hand.line, hand.width);
  for (const float x : {-0.39F, -0.13F, 0.13F, 0.39F}) pen.rectangle({{x - 0.06F, -0.13F}, {x + 0.06F, 0.35F}});
  pen.rectangle({{-0.56F, 0.39F}, {0.56F, 0.52F}});
  pen.fill(hand.line);
}

void draw_m(const Hand& hand) {
  constexpr std::array<Vec2, 12> kLetter{{{-0.5F, 0.44F},
                                          {-0.46F, -0.46F},
                                          {-0.22F, -0.46F},
                                          {0, 0.06F},
                                          {0.22F, -0.46F},
                                          {0.46F, -0.46F},
                                          {0.5F, 0.44F},
                                          {0.29F, 0.44F},
                                          {0.28F, -0.14F},
                                          {0, 0.46F},
                                          {-0.28F, -0.14F},
                                          {-0.29F, 0.44F}}};
  hand.pen.ring(kLetter);
  hand.pen.fill(hand.paper);
}

Colour opaque(Colour colour, Colour otherwise) {
  Colour chosen = colour.a == 0 ? otherwise : colour;
  chosen.a = 255;
  return chosen;
}

/// Compares brightness as it was before the invert filter, so that the filter inverts the signs with everything else.
bool is_lighter(const Theme& theme, Colour one, Colour other) {
  const auto brightness = [](Colour colour) { return colour.r + 2 * colour.g + colour.b; };
  return (brightness(one) > brightness(other)) != theme.invert;
}

}  // namespace

FixtureInks::FixtureInks(const Theme& theme)
    : line(opaque(theme.lettering, theme.ink)),
      ground(opaque(theme.halo, theme.paper)),
      light(is_lighter(theme, line, ground) ? line : ground),
      dark(is_lighter(theme, line, ground) ? ground : line) {}

Colour livery(const Theme& theme, PlaceKind kind) {
  if (kind == PlaceKind::bakery || kind == PlaceKind::museum) return opaque(theme.restaurant, theme.roof);
  if (kind == PlaceKind::theatre) return opaque(theme.theatre, theme.ink);
  return opaque(kind == PlaceKind::cafe ? theme.cafe : theme.hotel, theme.ink);
}

Image draw_sign(const Theme& theme, PlaceKind kind, float radius_px, float opacity) {
  const int half_px = geo::ceil_int(radius_px) + 2;
  const Pen pen(2 * half_px, 2 * half_px);
  cairo_t* cr = pen.context();
  cairo_translate(cr, half_px, half_px);
  cairo_scale(cr, radius_px, radius_px);
  cairo_push_group(cr);
  // Signs are dark on light in every theme, as if lit at night, but dimmer than the prints.
  const FixtureInks inks(theme);
  const Hand hand{pen, inks.dark, inks.light, livery(theme, kind), std::max(0.07F, 0.85F / radius_px)};
  pen.disc({}, 1);
  pen.fill_and_stroke(hand.paper, hand.line, hand.width);
  if (kind == PlaceKind::bakery) draw_croissant(hand);
  if (kind == PlaceKind::cafe) draw_cup(hand);
  if (kind == PlaceKind::museum) draw_pediment(hand);
  if (kind == PlaceKind::theatre) {
    draw_mask(hand, {0.27F, 0.14F}, -1, hand.tint, hand.paper);
    draw_mask(hand, {-0.25F, -0.12F}, 1, hand.paper, hand.line);
  }
  if (kind == PlaceKind::metro) {
    pen.disc({}, 0.84F);
    pen.fill(hand.tint);
    draw_m(hand);
  }
  cairo_pop_group_to_source(cr);
  cairo_paint_with_alpha(cr, inks.light == inks.line ? 0.82 * opacity : opacity);
  return pen.image();
}

}  // namespace parisians::paint
