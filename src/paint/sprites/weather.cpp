#include "parisians/paint/sprites/weather.hpp"

#include "raster/pen.hpp"

namespace parisians::paint {
namespace {

using geo::Vec2;

constexpr Colour kWeatherWhite{255, 255, 255, 255};

/// Calls `draw(pen, cell)` with the origin in the middle of each cell.
template <class Draw>
Image draw_cells(int cells, float reach_px, Draw&& draw) {
  const int side = 2 * geo::ceil_int(reach_px + 1.5F);
  const Pen pen(side * cells, side);
  for (int cell = 0; cell < cells; ++cell) {
    cairo_save(pen.context());
    cairo_translate(pen.context(), (cell + 0.5) * side, 0.5 * side);
    draw(pen, cell);
    cairo_restore(pen.context());
  }
  return pen.image();
}

}  // namespace

Image draw_rain_stroke(Vec2 fall_px) {
  return draw_cells(1, length(fall_px) / 2, [&](const Pen& pen, int /*cell*/) {
    const Vec2 half_width = right_of(fall_px) * 0.016F;
    pen.ring(std::array{fall_px * -0.5F, fall_px * 0.3F + half_width, fall_px * 0.5F, fall_px * 0.3F - half_width});
    pen.fill(kWeatherWhite);
  });
}

Image draw_snowflake(float radius_px) {
  return draw_cells(2, radius_px + 1, [&](const Pen& pen, int cell) {
    pen.disc(cell == 0 ? Vec2{0.25F, 0.45F} : Vec2(), radius_px + (cell == 0 ? 0.7F : 0));
    pen.fill(kWeatherWhite);
  });
}

Image draw_rain_rings(float radius_px) {
  return draw_cells(kRingPhases, radius_px, [&](const Pen& pen, int cell) {
    const float gone = std::pow((static_cast<float>(cell) + 1) / kRingPhases, 0.7F);
    for (const float lag : {0.0F, 0.42F}) {
      if (gone <= lag) continue;
      geo::Line ring = geo::circle({}, radius_px * (gone - lag), 24);
      for (Vec2& point : ring) point.y *= 0.72F;
      pen.ring(ring);
      pen.stroke(kWeatherWhite.faded(1 - lag), 0.55F + 0.03F * radius_px);
    }
  });
}

Image draw_wavelets(float length_px) {
  constexpr int kPoints = 24;
  return draw_cells(kWaveletPhases, length_px / 2, [&](const Pen& pen, int cell) {
    for (const auto& [start, share] : {std::pair{Vec2{-0.5F, -0.07F}, 0.85F}, {Vec2{-0.05F, 0.09F}, 0.55F}}) {
      geo::Line outline(2 * (kPoints + 1));
      for (size_t i = 0; i <= kPoints; ++i) {
        const float along = static_cast<float>(i) / kPoints;
        const float turns = 2.6F * share * along - static_cast<float>(cell) / kWaveletPhases;
        const Vec2 at = (start + Vec2{share * along, 0.035F * std::sin(2 * geo::kPi * turns)}) * length_px;
        const Vec2 half{0, (0.35F + 0.008F * length_px) * std::sin(geo::kPi * along)};
        outline[i] = at - half;
        outline[outline.size() - 1 - i] = at + half;
      }
      pen.ring(outline);
      pen.fill(kWeatherWhite);
    }
  });
}

Image draw_umbrella(float width_px) {
  return draw_cells(2, 1.05F * width_px, [&](const Pen& pen, int cell) {
    cairo_rotate(pen.context(), 0.13);
    cairo_scale(pen.context(), width_px, width_px);
    const float line = std::max(0.045F, 0.9F / width_px);
    const Vec2 top{0, -0.92F};
    const auto rib_end = [](int rib) {
      return Vec2{-0.5F + static_cast<float>(rib) / 3, rib % 3 == 0 ? -0.52F : -0.48F};
    };
    pen.move(rib_end(3));
    pen.curve({0.47F, -0.78F}, {0.25F, -0.92F}, top);
    pen.curve({-0.25F, -0.92F}, {-0.47F, -0.78F}, rib_end(0));
    for (int rib = 0; rib < 3; ++rib)
      pen.curve(rib_end(rib) + Vec2{0.1F, -0.09F}, rib_end(rib + 1) + Vec2{-0.1F, -0.09F}, rib_end(rib + 1));
    if (cell == 0) return pen.fill(kWeatherWhite);
    pen.move(top - Vec2{0, 0.08F});
    pen.line(top);
    pen.move({0, -0.55F});
    pen.line({0, -0.08F});
    pen.curve({0, 0.03F}, {-0.14F, 0.03F}, {-0.14F, -0.08F});
    pen.stroke(kWeatherWhite, line);
    for (const int rib : {1, 2}) {
      pen.move(top);
      pen.curve({0.6F * rib_end(rib).x, -0.85F}, {rib_end(rib).x, -0.7F}, rib_end(rib));
    }
    pen.stroke(kWeatherWhite.faded(0.6F), 0.7F * line);
  });
}

}  // namespace parisians::paint
