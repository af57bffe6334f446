#include "house_parts.hpp"
#include "solids.hpp"

namespace parisians::paint {

using city::RoofShape;
using geo::Vec2;
using geo::Vec3;

namespace {

/// A roof's true pitch is this many times the pitch that is drawn.
constexpr float kTruePitch = 1.7F;

class RoofPainter {
 public:
  RoofPainter(Oblique& oblique, const House& house, std::span<const RoofRange> ranges)
      : oblique_(oblique),
        context_(oblique.context),
        house_(house),
        ranges_(ranges),
        line_(context_.theme->roof_ink.faded(0.45F + 0.55F * geo::smoothstep(1, 5, context_.px_per_m))) {}

  /// The flat roof at the eaves, which shows wherever no range stands on it.
  void paint_deck() {
    const Vec3 up{{}, 1};
    oblique_.use_plane({house_.box.min, house_.eaves_m}, up, house_.eaves_m, house_.eaves_m);
    for (const geo::Line& ring : house_.rings) oblique_.add(at_height(ring, house_.eaves_m), true);
    oblique_.fill(oblique_.lit(house_.roof, up), Oblique::Mode::solid);
    if (!house_.has(RoofShape::flat) || context_.px_per_m < 1.5F || house_.area_m2 < 40) return;
    // A parapet.
    const auto run_round = [&](float in_m, float width_px, Colour colour) {
      for (const HouseWall& wall : house_.walls) {
        const Vec2 in = right_of(wall.along) * in_m;
        if (wall.length_m > 2 * in_m)
          oblique_.add_line({wall.at(in_m) + in, house_.eaves_m}, {wall.at(wall.length_m - in_m) + in, house_.eaves_m},
                            width_px);
      }
      oblique_.fill(colour);
    };
    run_round(0.25F, context_.px(0.5F), oblique_.lit(house_.wall, up));
    run_round(0.55F, 0.7F * context_.weight, line_.faded(0.6F));
  }

  void paint(const RoofRange& range) {
    outline_ = house_.rings;
    for (geo::Line& ring : outline_) clip_to_region(ring, range.bounds);
    for (const RoofSlope& slope : range.slopes) {
      if (slope.region.size() < 3 || !oblique_.shows(geo::bounds(slope.region), house_.eaves_m + 8)) continue;
      if (!oblique_.is_coarse()) paint_gables(slope);
      paint_slope(slope);
      if (!oblique_.is_coarse()) ink_ridges(range, slope);
    }
  }

 private:
  [[nodiscard]] Vec3 on(const RoofSlope& slope, Vec2 at) const {
    return {at, house_.eaves_m + std::max(slope.plane.at(at), 0.0F)};
  }

  void paint_slope(const RoofSlope& slope) {
    const Vec3 drawn{-slope.plane.gradient, 1};
    if (!Oblique::faces_viewer(drawn)) return;
    piece_ = outline_;
    float highest_m = house_.eaves_m;
    for (geo::Line& ring : piece_) {
      clip_to_region(ring, slope.region);
      points_.clear();
      for (const Vec2 at : ring) highest_m = std::max(highest_m, points_.emplace_back(on(slope, at)).z);
      oblique_.add(points_, true);
    }
    oblique_.use_plane({slope.plane.through, house_.eaves_m + slope.plane.start_m}, drawn, house_.eaves_m, highest_m);
    const Vec3 normal{drawn.plan * kTruePitch, 1};
    oblique_.fill(oblique_.lit(slope.is_steep ? house_.steep_roof : house_.roof, normal, house_.flood / 2),
                  Oblique::Mode::solid);
    if (!slope.is_steep) rule(slope, oblique_.exposure(normal));
  }

  /// The standing seams of a metal roof run down the slope, and courses of tile or slate across it. They are also the
  /// engraver's shading, so they are heavier in the shade.
  void rule(const RoofSlope& slope, float exposure) {
    const float strength = geo::smoothstep(2.2F, 5, context_.px_per_m) * context_.theme->roof_hatch;
    if (strength == 0) return;
    const Vec2 up = unit(slope.plane.gradient);
    const Vec2 along = house_.is_metal ? up : right_of(up);
    const float apart_m = std::max(house_.is_metal ? 0.8F : 0.42F, 3.4F / context_.px_per_m);
    float least_m = 1e9F;
    float most_m = -1e9F;
    for (const geo::Line& ring : piece_) {
      for (const Vec2 at : ring) {
        least_m = std::min(least_m, dot(at - slope.plane.through, right_of(along)));
        most_m = std::max(most_m, dot(at - slope.plane.through, right_of(along)));
      }
    }
    if (least_m > most_m) return;
    for (int i = geo::ceil_int(least_m / apart_m); static_cast<float>(i) * apart_m < most_m; ++i) {
      const Vec2 from = slope.plane.through + right_of(along) * (static_cast<float>(i) * apart_m);
      find_crossings(piece_, from, along, metres_);
      for (size_t j = 1; j < metres_.size(); j += 2)
        oblique_.add_line(on(slope, from + along * metres_[j - 1]), on(slope, from + along * metres_[j]),
                          0.6F * context_.weight);
    }
    oblique_.fill(context_.theme->roof_ink.faded(strength * (0.55F - 0.25F * exposure)));
  }

  /// An upright face from the eaves to the slope, with the house on its right. One that `is_inside` the outline is left
  /// out if another range abuts it.
  void paint_gable(const RoofSlope& slope, Vec2 from, Vec2 to, Colour material, bool is_inside = false) {
    const Vec3 a = on(slope, from);
    const Vec3 b = on(slope, to);
    if (std::max(a.z, b.z) < house_.eaves_m + 0.08F) return;
    const Vec2 middle = lerp(from, to, 0.5F) - right_of(unit(to - from)) * 0.1F;
    if (is_inside && std::ranges::any_of(ranges_, [&](const RoofRange& other) {
          return other.rise_at(middle) > slope.plane.at(middle) - 0.25F;
        }))
      return;
    oblique_.ink(a, b, 0.8F * context_.weight, line_);
    const Vec3 normal{-right_of(to - from), 0};
    if (!Oblique::faces_viewer(normal)) return;
    oblique_.use_plane(a, normal, house_.eaves_m, std::max(a.z, b.z));
    oblique_.add(std::array{a, b, Vec3{to, house_.eaves_m}, Vec3{from, house_.eaves_m}});
    oblique_.fill(oblique_.lit(material, normal, house_.flood), Oblique::Mode::sealed);
  }

  void paint_gables(const RoofSlope& slope) {
    for (const HouseWall& wall : house_.walls) {
      const auto [enters, leaves] = span_within(slope.region, wall.from, wall.to);
      if (enters >= leaves) continue;
      const bool is_slated = house_.has(RoofShape::mansard) && !wall.is_party;
      paint_gable(slope, lerp(wall.from, wall.to, enters), lerp(wall.from, wall.to, leaves),
                  is_slated ? house_.steep_roof : house_.wall);
    }
  }

  /// Inks a ridge, except where another range covers it. On a low roof the two are too close for the depth buffer.
  void ink_where_highest(const RoofRange& range, const RoofSlope& slope, Vec2 from, Vec2 to) {
    const int steps =
        ranges_.size() == 1 ? 1 : geo::ceil_int(distance(from, to) / std::max(0.5F, 4 / context_.px_per_m));
    const auto at = [&](float step) { return lerp(from, to, step / static_cast<float>(steps)); };
    const auto is_highest = [&](int step) {
      const Vec2 here = at(static_cast<float>(step) + 0.5F);
      return std::ranges::none_of(ranges_, [&](const RoofRange& other) {
        return &other != &range && other.rise_at(here) > slope.plane.at(here) - (&other < &range ? 0.03F : -0.03F);
      });
    };
    for (int first = 0, end = 0; first < steps; first = ++end) {
      while (end < steps && is_highest(end)) ++end;
      if (end > first)
        oblique_.ink(on(slope, at(static_cast<float>(first))), on(slope, at(static_cast<float>(end))),
                     0.75F * context_.weight, line_);
    }
  }

  /// Inks the edges of a slope that are within the outline, and closes those where the range stops short.
  void ink_ridges(const RoofRange& range, const RoofSlope& slope) {
    for (size_t i = 0, j = slope.region.size() - 1; i < slope.region.size(); j = i++) {
      const Vec2 from = slope.region[j];
      const float length_m = distance(from, slope.region[i]);
      if (context_.px(length_m) < 1.5F) continue;
      const Vec2 along = (slope.region[i] - from) / length_m;
      const Vec2 middle = from + along * (length_m / 2);
      const bool is_open_end = !geo::encloses(range.bounds, middle - right_of(along) * 0.05F);
      // Two slopes share each ridge, and only one of them inks it.
      if (!is_open_end && (along.x < 0 || slope.plane.at(middle) < 0.05F)) continue;
      find_crossings(house_.rings, from, along, metres_);
      for (size_t k = 1; k < metres_.size(); k += 2) {
        const float start_m = std::max(metres_[k - 1], 0.0F);
        const float end_m = std::min(metres_[k], length_m);
        if (start_m >= end_m) continue;
        if (is_open_end) {
          paint_gable(slope, from + along * start_m, from + along * end_m, house_.steep_roof, true);
        } else {
          ink_where_highest(range, slope, from + along * start_m, from + along * end_m);
        }
      }
    }
  }

  Oblique& oblique_;
  TileContext& context_;
  const House& house_;
  std::span<const RoofRange> ranges_;
  Colour line_;
  std::vector<geo::Line> outline_;  ///< The house's rings, cut down to the range.
  std::vector<geo::Line> piece_;    ///< And those, cut down to the slope.
  Polygon points_;
  std::vector<float> metres_;
};

}  // namespace

void paint_roof(Oblique& oblique, const House& house) {
  const bool is_ranged = !house.has(RoofShape::flat) && house.building.roof < RoofShape::pyramidal;
  constexpr float kLeastPitchedPx2 = 45;
  const float area_px2 = house.area_m2 * oblique.context.px_per_m * oblique.context.px_per_m;
  const std::vector<RoofRange> ranges = is_ranged && area_px2 > kLeastPitchedPx2
                                            ? ranges_of(house, oblique.is_coarse() ? 7 / oblique.context.px_per_m : 0)
                                            : std::vector<RoofRange>();
  RoofPainter painter(oblique, house, ranges);
  painter.paint_deck();
  for (const RoofRange& range : ranges) painter.paint(range);
  furnish_roof(oblique, house, ranges);
}

}  // namespace parisians::paint
