#include "oblique.hpp"

namespace parisians::paint {

using geo::Vec2;
using geo::Vec3;

void Oblique::begin() {
  constexpr float kLongestShadow = 4;  // In rises. A longer one would leave no street in the sun.
  scale_ = 1 / m_per_px(context.zoom);
  corner_ = context.canvas.corner();
  const Vec3 toward = context.theme->light.toward;
  sunward_ = {context.theme->mirrored(toward.plan), toward.z};
  shadowward_ = -sunward_.plan / std::max(sunward_.z, length(sunward_.plan) / kLongestShadow);
  // Faces are shaded as if the sun were lower than it is, or at noon all slopes would look alike and all walls dull.
  sunward_ = unit(Vec3{sunward_.plan, 0.45F * sunward_.z});
  depths.clear();
}

bool Oblique::shows(const geo::Box& plan, float rise_m) const {
  return geo::Box{project({plan.min, rise_m}), project({plan.max, 0})}.grown(4).touches({{}, {kSidePx, kSidePx}});
}

float Oblique::exposure(Vec3 normal) const {
  normal = unit(normal);
  // The sky is brightest overhead, and a little brighter to the left, so that forms still turn when the sun is behind.
  const float sky = 0.2F + 0.16F * normal.z - 0.13F * normal.plan.x;
  const float sun = std::max(0.0F, dot(normal, sunward_));
  // What an overcast sky takes from the sun, it gives back from all sides.
  const float diffuse = context.theme->sky.overcast * (0.36F + 0.12F * normal.z + 0.1F * normal.plan.y);
  return geo::clamp01(sky + diffuse + context.theme->light.strength * 1.55F * sun / (0.85F + sun));
}

Colour Oblique::lit(Colour material, Vec3 normal, float flood) const {
  const Theme& theme = *context.theme;
  const Theme::Relief& relief = theme.relief;
  const Vec3 facing = unit(normal);
  constexpr Colour kSnow{251, 253, 255};
  const float snow = theme.snow.a > 0 ? theme.sky.snow_cover * geo::smoothstep(0.35F, 0.7F, facing.z) : 0;
  if (snow > 0) material = mixed_colour(material, kSnow, 0.94F * snow);
  if (theme.sky.wet > 0) material = mixed_colour(material, relief.slate, 0.14F * theme.sky.wet * std::abs(facing.z));
  const Colour sunlight = mixed_colour(relief.sunlight, multiplied(relief.sunlight, relief.dusk),
                                       theme.light.warmth * (0.85F - 0.6F * std::abs(facing.z)));
  // At dawn and dusk the shade is lighter and stays cool, which sets off the warm walls.
  const Colour shade = brightened(relief.shade, 1 + 0.1F * theme.light.warmth);
  Colour light = mixed_colour(shade, sunlight, exposure(normal));
  if (flood > 0 && relief.floodlight.a > 0) {
    // Floodlights stand on the ground, so they reach walls and leave roofs dark.
    const float reach = (1 - 0.95F * std::abs(facing.z)) * (0.84F - 0.16F * facing.plan.x);
    const float share = flood * reach * static_cast<float>(relief.floodlight.a) / 255;
    light = mixed_colour(light, relief.floodlight, share);
    // Iron and bronze shine under a floodlight, as they never do by day.
    if (material == relief.iron)
      material = mixed_colour(material, brightened(relief.gold, 1.12F), std::min(1.3F * share, 1.0F));
  }
  const Colour colour = theme.filtered(multiplied(material, light));
  if (snow == 0) return colour;
  // Snow gathers what light there is, so that it is pale even at night, and blue where it is turned away.
  return mixed_colour(colour,
                      mixed_colour(theme.snow, theme.weather_shade, 0.5F - 0.55F * std::min(exposure(normal), 0.9F)),
                      0.65F * snow);
}

Colour Oblique::colour_of(const Material& material) const {
  const Theme::Relief& relief = context.theme->relief;
  return std::array{mixed_colour(material.own, relief.stone, 0.16F),
                    relief.stone,
                    relief.plaster,
                    relief.brick,
                    relief.zinc,
                    relief.slate,
                    relief.tile,
                    relief.copper,
                    relief.glass,
                    relief.iron,
                    relief.gold,
                    relief.dark}
      .at(static_cast<size_t>(material.name));
}

void Oblique::use_plane(Vec3 point, Vec3 normal, float least_m, float most_m) {
  plane_ = {project(point), context.px(point.z), -normal.plan / (normal.plan.y + normal.z), context.px(least_m),
            context.px(most_m)};
}

Vec3 Oblique::use_plane_of(std::span<const Vec3> polygon) {
  Vec3 normal = normal_of(polygon);
  if (normal.plan.y + normal.z < 0) normal = normal * -1;
  const auto [lowest, highest] = std::ranges::minmax(polygon, {}, &Vec3::z);
  if (faces_viewer(normal)) use_plane(polygon[0], normal, lowest.z, highest.z);
  return normal;
}

void Oblique::add(std::span<const Vec3> polygon, bool is_signed) {
  ring_.resize(polygon.size());
  std::ranges::transform(polygon, ring_.begin(), [this](Vec3 point) { return project(point); });
  context.shapes.polygon(ring_, is_signed || geo::signed_area(ring_) >= 0 ? 1 : -1);
}

void Oblique::stroke(Vec3 from, Vec3 to, float width_px, Colour colour, Mode mode, float bias_px) {
  const Vec2 a = project(from);
  const Vec2 b = project(to);
  if (!geo::Box::spanning(a, b).grown(width_px).touches({{}, {kSidePx, kSidePx}})) return;
  const float start = context.px(from.z) + bias_px;
  const float end = context.px(to.z) + bias_px;
  context.shapes.bar(a, b, width_px);
  depths.fill({a, start, (b - a) * ((end - start) / std::max(dot(b - a, b - a), 0.01F)), std::min(start, end),
               std::max(start, end)},
              colour, mode);
}

void Oblique::flush_ink() {
  for (const InkLine& line : inks_)
    stroke(line.from, line.to, line.width_px, line.colour, Mode::decal, 0.5F + line.width_px);
  inks_.clear();
}

}  // namespace parisians::paint
