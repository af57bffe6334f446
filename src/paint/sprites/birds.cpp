#include "parisians/paint/sprites/birds.hpp"

#include <array>

#include "raster/pen.hpp"

namespace parisians::paint {
namespace {

using geo::Vec2;

constexpr Colour kWhite{255, 255, 255, 255};

struct Build {
  float chord;  ///< The wing's depth from front to back, as a fraction of the wingspan.
  float tail;
  float sweep;
};

/// Traces a flying bird, facing up: one side from beak to tail, then its mirror image.
void trace_flying(const Pen& pen, const Build& build, float spread) {
  const Vec2 tip{0.5F * spread, build.sweep + 0.14F * (1 - spread)};
  const Vec2 wrist{0.24F * spread + 0.03F, -0.13F};
  for (const float side : {1.0F, -1.0F}) {
    const auto at = [&](Vec2 point) { return Vec2{point.x * side, point.y}; };
    pen.move(at({0, -0.21F}));
    pen.curve(at({0.045F, -0.19F}), at({0.045F, -0.13F}), at({0.05F, -0.08F}));
    pen.curve(at(wrist - Vec2{0.06F, 0.02F}), at(wrist + Vec2{0.1F, -0.03F}), at(tip));
    pen.curve(at(wrist + Vec2{0.06F, build.chord}), at({0.14F, build.chord - 0.11F}),
              at({0.055F, build.chord - 0.08F}));
    pen.line(at({0.04F, 0.15F}));
    pen.line(at({0.085F, build.tail - 0.03F}));
    pen.line(at({0, build.tail}));
  }
}

/// A plump body that tapers to the tail, and a round head that stands clear of it.
void trace_sitting(const Pen& pen, bool head_down) {
  for (const float side : {1.0F, -1.0F}) {
    pen.move({0, -0.13F});
    pen.curve({0.2F * side, -0.13F}, {0.18F * side, 0.08F}, {0.05F * side, 0.2F});
    pen.line({0.07F * side, 0.33F});
    pen.line({0, 0.34F});
  }
  const float head = head_down ? -0.26F : -0.19F;
  pen.disc({0, head}, 0.088F);
  pen.move({0, head - 0.08F});
  pen.line({0, head - 0.14F});
}

}  // namespace

Image draw_bird(Plumage plumage, int pose, float span_px, float radians) {
  constexpr std::array<Build, 3> kBuilds{{{0.19F, 0.26F, 0.13F}, {0.13F, 0.19F, 0.07F}, {0.15F, 0.36F, 0.16F}}};
  constexpr std::array kSpreads{1.0F, 0.92F, 0.76F, 0.56F};
  const int side = 2 * geo::ceil_int(0.55F * span_px + 1);
  const Pen pen(2 * side, side);
  cairo_t* const context = pen.context();
  for (int square = 0; square < 2; ++square) {
    cairo_identity_matrix(context);
    cairo_translate(context, (square + 0.5) * side, 0.5 * side);
    cairo_rotate(context, radians);
    cairo_scale(context, span_px, span_px);
    if (pose < 2) {
      trace_sitting(pen, pose == 1);
    } else {
      trace_flying(pen, kBuilds[static_cast<size_t>(plumage)], kSpreads[static_cast<size_t>(pose) - 2]);
    }
    square == 0 ? pen.fill(kWhite) : pen.stroke(kWhite, std::clamp(span_px / 22, 0.5F, 1.1F) / span_px);
  }
  return pen.image();
}

}  // namespace parisians::paint
