#pragma once

#include "depth_canvas.hpp"
#include "layers/tile_context.hpp"
#include "parisians/paint/model.hpp"
#include "parisians/paint/raster/blending.hpp"

namespace parisians::paint {

/// Draws solids in the plan-oblique projection: the plan stays true, and height goes straight up the sheet.
///
/// A point is in metres on the sheet, which is the map after the theme's flips. Its z is its rise: the height as it is
/// drawn, which is less than the true one. The viewer is always toward the bottom of the sheet.
class Oblique {
 public:
  using Mode = DepthCanvas::Mode;

  explicit Oblique(TileContext& tile) : context(tile), depths(tile.canvas, tile.shapes) {}
  /// Call it after TileContext::begin.
  void begin();

  [[nodiscard]] geo::Vec2 project(geo::Vec3 point) const {
    return {static_cast<float>(point.plan.x * scale_ - corner_.x),
            static_cast<float>((static_cast<double>(point.plan.y) - point.z) * scale_ - corner_.y)};
  }
  /// Whether anything that stands on `plan` and rises at most `rise_m` can show on the canvas.
  [[nodiscard]] bool shows(const geo::Box& plan, float rise_m) const;
  /// Whether a window is under a pixel wide, so that houses are drawn with fewer lines and faces.
  [[nodiscard]] bool is_coarse() const { return context.px_per_m < 1.3F; }
  static bool faces_viewer(geo::Vec3 normal) { return normal.plan.y + normal.z > 0.02F * length(normal); }

  /// A material in the theme's light, on a face whose true normal is `normal`. `flood` is from 0 to 1.
  [[nodiscard]] Colour lit(Colour material, geo::Vec3 normal, float flood = 0) const;
  /// How much of the light reaches such a face, from 0 to 1.
  [[nodiscard]] float exposure(geo::Vec3 normal) const;
  [[nodiscard]] Colour colour_of(const Material& material) const;
  /// Where the shadow of a point falls, from its place in plan.
  [[nodiscard]] geo::Vec2 cast(float rise_m) const { return shadowward_ * rise_m; }

  /// Chooses the plane of the next fills: through `point`, square to `normal`, between two rises.
  void use_plane(geo::Vec3 point, geo::Vec3 normal, float least_m, float most_m);
  /// Chooses the plane of `polygon`, and returns its normal on the viewer's side. It must not be seen edge on.
  geo::Vec3 use_plane_of(std::span<const geo::Vec3> polygon);
  /// Adds a polygon to the next fill. With `is_signed`, one that runs anticlockwise is a hole.
  void add(std::span<const geo::Vec3> polygon, bool is_signed = false);
  void add_line(geo::Vec3 from, geo::Vec3 to, float width_px) {
    context.shapes.bar(project(from), project(to), width_px);
  }
  void fill(Colour colour, Mode mode = Mode::decal, const Pattern* pattern = nullptr) {
    depths.fill(plane_, colour, mode, pattern);
  }
  void lower_ceiling() { depths.lower_ceiling(plane_); }

  /// A line with depths of its own, `bias_px` nearer than its place.
  void stroke(geo::Vec3 from, geo::Vec3 to, float width_px, Colour colour, Mode mode, float bias_px);
  /// Queues an ink line, to be drawn by `flush_ink` once all that could hide it is in the depth buffer.
  void ink(geo::Vec3 from, geo::Vec3 to, float width_px, Colour colour) {
    inks_.push_back({from, to, width_px, colour});
  }
  void flush_ink();

  TileContext& context;
  DepthCanvas depths;

 private:
  struct InkLine {
    geo::Vec3 from;
    geo::Vec3 to;
    float width_px;
    Colour colour;
  };

  double scale_ = 1;
  SheetPx corner_;
  geo::Vec3 sunward_;
  geo::Vec2 shadowward_;
  DepthPlane plane_;
  geo::Line ring_;
  std::vector<InkLine> inks_;
};

}  // namespace parisians::paint
