#include "layers.hpp"

#include <array>
#include <optional>
#include <vector>

#include "parisians/paint/raster/blending.hpp"

namespace parisians::paint {

using city::StreetClass;
using geo::Vec2;

namespace {

constexpr float kFarthestWallM = 18;

/// The first house wall from `from` along `toward`, if there is one near enough to hang a string of lights on.
std::optional<Vec2> wall_toward(const city::GroundMap& ground, Vec2 from, Vec2 toward) {
  constexpr float kStepM = 0.5F;
  for (int step = 1; static_cast<float>(step) * kStepM <= kFarthestWallM; ++step) {
    const Vec2 at = from + toward * (static_cast<float>(step) * kStepM);
    if (city::GroundSet{city::Ground::building, city::Ground::threshold}.has(ground.at(at))) return at;
  }
  return std::nullopt;
}

/// The same, but only where the wall runs along the street. At a junction or the mouth of a square, strings would
/// cross.
std::optional<Vec2> frontage_toward(const city::GroundMap& ground, Vec2 from, Vec2 toward) {
  constexpr float kAlongM = 3;
  constexpr float kMostSplayM = 1.2F;
  const auto wall = wall_toward(ground, from, toward);
  if (!wall) return std::nullopt;
  for (const float along_m : {-kAlongM, kAlongM}) {
    const auto beside = wall_toward(ground, from + right_of(toward) * along_m, toward);
    if (!beside || std::abs(dot(*beside - *wall, toward)) > kMostSplayM) return std::nullopt;
  }
  return wall;
}

/// The two ends of a string across `street`, at `along_m` or a little to either side.
std::optional<std::array<Vec2, 2>> hooks_near(const city::GroundMap& ground, geo::LineView street, float along_m) {
  for (const float shift_m : {0.0F, -4.0F, 4.0F}) {
    const geo::Pose pose = pose_along(street, along_m + shift_m);
    const auto left = frontage_toward(ground, pose.at, -right_of(pose.forward));
    const auto right = left ? frontage_toward(ground, pose.at, right_of(pose.forward)) : std::nullopt;
    if (left && right) return {{*left, *right}};
  }
  return std::nullopt;
}

/// The bulbs, in pixels, of each string of lights, which sags from a house to the one across the street.
std::vector<geo::Line> hang_garlands(const TileContext& context) {
  constexpr float kApartM = 17;
  std::vector<geo::Line> garlands;
  for (const city::Feature* street : context.of(city::FeatureKind::pavement)) {
    const auto kind = static_cast<StreetClass>(street->rank);
    const geo::LineView line = context.features->ring(*street);
    // The lesser streets are lit quarter by quarter.
    const Vec2 quarter = street->box.centre() / 260;
    const bool is_lit = kind <= StreetClass::tertiary || kind == StreetClass::pedestrian ||
                        (kind == StreetClass::residential && geo::value_noise(quarter.x, quarter.y, 12) > 0.55F);
    const int count = is_lit && kind != StreetClass::motorway ? geo::floor_int(geo::length(line) / kApartM) : 0;
    for (int i = 0; i < count; ++i) {
      const float along_m = geo::length(line) * (static_cast<float>(i) + 0.5F) / static_cast<float>(count);
      if (!TileContext::shows(context.to_px(pose_along(line, along_m).at), context.px(kFarthestWallM + 8))) continue;
      const auto hooks = hooks_near(context.city.ground, line, along_m);
      if (!hooks) continue;
      const auto [left, right] = *hooks;
      const float span_m = distance(left, right);
      const int bulbs = std::max(3, geo::round_int(std::min(span_m / 0.8F, context.px(span_m) / 4)));
      const Vec2 along = context.theme->mirrored(right_of(unit(right - left)));
      // A string that runs up the sheet would sag along itself, so each sags along its street.
      const Vec2 sag = along * context.px((along.y + 0.2F * along.x < 0 ? -0.16F : 0.16F) * span_m);
      geo::Line& points = garlands.emplace_back();
      for (int bulb = 0; bulb <= bulbs; ++bulb) {
        const float across = static_cast<float>(bulb) / static_cast<float>(bulbs);
        points.push_back(context.to_px(lerp(left, right, across)) + sag * (4 * across * (1 - across)));
      }
    }
  }
  return garlands;
}

}  // namespace

void paint_garlands(TileContext& context) {
  const Theme& theme = *context.theme;
  if (!theme.has_garlands || context.px_per_m < 1.3F) return;
  const std::vector<geo::Line> garlands = hang_garlands(context);
  const float bulb_px = std::max(context.px(0.17F), 0.75F);
  const auto dot_each = [&](float radius_px, size_t first, size_t every, Colour colour) {
    for (const geo::Line& points : garlands) {
      for (size_t i = first; i < points.size(); i += every) context.shapes.disc(points[i], radius_px);
    }
    context.ink(colour);
  };
  for (const geo::Line& points : garlands) context.shapes.stroke(points, 0.8F * context.weight);
  context.ink(theme.tree_ink.faded(0.55F));
  if (theme.lamps.a > 0) {
    for (const float halo : {4.6F, 2.4F}) dot_each(halo * bulb_px, 0, 1, theme.lamps.faded(0.13F));
  }
  const Colour glow = mixed_colour(theme.windows, {255, 255, 255}, theme.invert ? 0 : 0.45F);
  dot_each(bulb_px, 0, 2, theme.windows.a > 127 ? glow : theme.cafe.faded(0.8F));
  dot_each(bulb_px, 1, 2, theme.windows.a > 127 ? theme.windows : theme.restaurant.faded(0.9F));
}

}  // namespace parisians::paint
