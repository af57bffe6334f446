#pragma once

#include <array>
#include <span>

#include "parisians/city/city.hpp"
#include "parisians/paint/theme.hpp"
#include "raster/canvas.hpp"

namespace parisians::paint {

/// The direction in which shadows fall. The light comes from the top left, as on any engraved plan.
inline constexpr geo::Vec2 kShadowward{0.6F, 0.8F};

/// The state that every layer of a tile is painted with: the nearby features, the transform from metres to pixels, and
/// the canvas, rasteriser and masks.
class TileContext {
 public:
  explicit TileContext(const city::City& baked) : city(baked) {}

  void begin(const Theme& style, double sheet_zoom, int column, int row);

  [[nodiscard]] geo::Vec2 to_px(geo::Vec2 at_m) const {
    return {static_cast<float>(at_m.x * scale_x_ - canvas.corner().x),
            static_cast<float>(at_m.y * scale_y_ - canvas.corner().y)};
  }
  [[nodiscard]] geo::Vec2 to_m(geo::Vec2 px) const {
    return {static_cast<float>((static_cast<double>(px.x) + canvas.corner().x) / scale_x_),
            static_cast<float>((static_cast<double>(px.y) + canvas.corner().y) / scale_y_)};
  }
  [[nodiscard]] float px(float metres) const { return metres * px_per_m; }
  /// The canvas's bounds grown by `margin_px`, in map metres.
  [[nodiscard]] geo::Box box_m(float margin_px) const;
  /// The canvas's bounds, in pixels of the whole sheet.
  [[nodiscard]] geo::Box sheet_box() const {
    const geo::Vec2 corner{static_cast<float>(canvas.corner().x), static_cast<float>(canvas.corner().y)};
    return {corner, corner + geo::Vec2{kSidePx, kSidePx}};
  }
  static bool shows(geo::Vec2 px, float margin_px) {
    return geo::Box{{}, {kSidePx, kSidePx}}.grown(margin_px).contains(px);
  }

  [[nodiscard]] std::span<const city::Feature* const> of(city::FeatureKind kind) const {
    return by_kind_[static_cast<size_t>(kind)];
  }
  /// Leaves out the features of one kind for which `is_unwanted` holds.
  template <class Predicate>
  void drop(city::FeatureKind kind, Predicate is_unwanted) {
    std::erase_if(by_kind_[static_cast<size_t>(kind)],
                  [&](const city::Feature* feature) { return is_unwanted(*feature); });
  }
  /// A feature's ring or line in canvas pixels, valid until the next call.
  geo::LineView ring_px(const city::Feature& feature, uint32_t number = 0);

  /// These add a feature's geometry to `shapes`, for the next `take` or `ink`.
  void add_area(const city::Feature& feature);
  void add_areas(city::FeatureKind kind);
  void add_line(const city::Feature& feature, float width_px);
  void add_outline(const city::Feature& feature, float width_px);

  const Mask& take() {
    shapes.take(mask);
    if (clip != nullptr) mask.keep_within(*clip);
    return mask;
  }
  void ink(Colour colour) { canvas.fill(take(), colour); }

  /// Calls `visit(pose)` every `spacing` along a line in pixels, from `first`, wherever it is near the canvas.
  template <class Visit>
  static void pace_out(geo::LineView line, float first, float spacing, float margin_px, Visit&& visit) {
    double next = first;
    for (size_t i = 1; i < line.size(); ++i) {
      const float span = distance(line[i - 1], line[i]);
      const geo::Vec2 forward = unit(line[i] - line[i - 1]);
      if (!geo::Box::spanning(line[i - 1], line[i]).grown(margin_px).touches({{}, {kSidePx, kSidePx}}) && next < span) {
        next += std::ceil((span - next) / spacing) * spacing;
      }
      for (; next < span; next += spacing) {
        const geo::Vec2 at = line[i - 1] + forward * static_cast<float>(next);
        if (shows(at, margin_px)) visit(geo::Pose{at, forward});
      }
      next -= span;
    }
  }

  const city::City& city;
  const Theme* theme = nullptr;
  const city::FeatureSet* features = nullptr;
  double zoom = 1;
  float px_per_m = 1;
  float weight = 1;      ///< The width of an ordinary line, in pixels: it grows slowly as the map comes closer.
  float handedness = 1;  ///< -1 when the sheet is a mirror image.
  bool near = true;      ///< Whether `features` is the full-detail set, not one generalised for far zoom.

  Canvas canvas;
  Rasteriser shapes;
  Mask mask;
  Mask spare;
  const Mask* clip = nullptr;  ///< While set, `take` and `ink` are clipped to this mask.

 private:
  double scale_x_ = 1;
  double scale_y_ = 1;
  std::array<std::vector<const city::Feature*>, city::kFeatureKindCount> by_kind_;
  geo::Line ring_;
};

/// A hash of the feature's position, to seed its variations: the same on every tile and at every scale.
uint64_t mark_of(const city::Feature& feature);

}  // namespace parisians::paint
