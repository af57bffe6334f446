#include "parisians/paint/sprites/pins.hpp"

#include "raster/pen.hpp"

namespace parisians::paint {

using config::PinMark;
using geo::Vec2;

namespace {

/// The outlines of a mark, within a circle of radius 1.
std::vector<geo::Line> outlines_of(PinMark mark) {
  geo::Line curve;
  switch (mark) {
    case PinMark::house:
      return {{{0, -0.95F},
               {0.95F, -0.05F},
               {0.65F, -0.05F},
               {0.65F, 0.75F},
               {0.2F, 0.75F},
               {0.2F, 0.15F},
               {-0.2F, 0.15F},
               {-0.2F, 0.75F},
               {-0.65F, 0.75F},
               {-0.65F, -0.05F},
               {-0.95F, -0.05F}}};
    case PinMark::flag:
      return {{{-0.6F, -0.85F}, {0.9F, -0.35F}, {-0.38F, 0.15F}, {-0.38F, 0.9F}, {-0.6F, 0.9F}}};
    case PinMark::key:
      return {geo::circle({-0.52F, 0}, 0.45F, 16),
              {{-0.1F, -0.13F},
               {0.98F, -0.13F},
               {0.98F, 0.5F},
               {0.76F, 0.5F},
               {0.76F, 0.13F},
               {0.6F, 0.13F},
               {0.6F, 0.42F},
               {0.38F, 0.42F},
               {0.38F, 0.13F},
               {-0.1F, 0.13F}}};
    case PinMark::heart:
      for (int step = 0; step < 40; ++step) {
        const float t = 2 * geo::kPi * static_cast<float>(step) / 40;
        curve.push_back(Vec2{16 * std::pow(std::sin(t), 3.0F),
                             -13 * std::cos(t) + 5 * std::cos(2 * t) + 2 * std::cos(3 * t) + std::cos(4 * t) - 1} /
                        18);
      }
      return {curve};
    default:
      for (int point = 0; point < 10; ++point)
        curve.push_back(geo::polar(geo::kPi * (static_cast<float>(point) / 5 - 0.5F)) * (point % 2 == 0 ? 1 : 0.42F));
      return {curve};
  }
}

}  // namespace

Image draw_pin(const Theme& theme, PinMark mark, const std::string& name, float text_px) {
  const auto lettering = typeset(name, theme.font, Face::capitals);
  const float radius = 0.72F * text_px;
  const float slip_px = name.empty() ? 0 : std::ceil(1.4F * text_px);
  const Vec2 size{2 * std::ceil(std::max(radius + 2, name.empty() ? 0 : (lettering->width + 1) * text_px / 2)),
                  slip_px + std::ceil(2.7F * radius) + 3};
  const Pen pen(static_cast<int>(size.x), static_cast<int>(size.y));
  const float line_px = std::max(0.9F, text_px / 16);
  if (!name.empty()) {
    pen.rectangle(geo::Box{{}, {size.x, slip_px}}.grown(-line_px));
    pen.fill_and_stroke(theme.portrait, theme.accent, line_px);
    pen.letter(*lettering, {text_px / 2, slip_px / 2}, text_px, theme.accent);
  }
  const Vec2 centre{size.x / 2, slip_px + radius + 2};
  geo::Line drop{{centre.x, size.y - 1}};
  for (int step = 0; step <= 24; ++step)
    drop.push_back(centre + geo::polar(geo::kPi * (0.78F + 1.44F * static_cast<float>(step) / 24)) * radius);
  pen.ring(drop);
  pen.fill_and_stroke(theme.portrait, theme.accent, line_px);
  for (geo::Line outline : outlines_of(mark)) {
    for (Vec2& point : outline) point = centre + point * (0.7F * radius);
    pen.ring(outline);
    pen.fill(theme.accent);
  }
  return pen.image();
}

}  // namespace parisians::paint
