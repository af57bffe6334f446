#pragma once

#include <cairo.h>

#include <memory>
#include <vector>

#include "parisians/city/features.hpp"
#include "parisians/city/ground.hpp"

namespace parisians::bake {

inline constexpr int kPatchCells = 1024;

/// Rasterises shapes into a patch of cells as ground classes, without antialiasing or blending.
class GroundPen {
 public:
  GroundPen(std::vector<uint8_t>& cells, geo::Vec2 origin_m, float cell_m)
      : surface_(
            cairo_image_surface_create_for_data(cells.data(), CAIRO_FORMAT_A8, kPatchCells, kPatchCells, kPatchCells),
            cairo_surface_destroy),
        context_(cairo_create(surface_.get()), cairo_destroy) {
    cairo_t* cr = context_.get();
    cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE);
    cairo_set_operator(cr, CAIRO_OPERATOR_SOURCE);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_set_tolerance(cr, 0.3);
    cairo_scale(cr, 1 / cell_m, 1 / cell_m);
    cairo_translate(cr, -origin_m.x, -origin_m.y);
  }

  void draw(const city::Shape& shape, city::Ground ground, float wider_m = 0) {
    cairo_t* cr = context_.get();
    cairo_set_source_rgba(cr, 0, 0, 0, static_cast<double>(ground) / 255);
    for (const geo::Line& ring : shape.rings) {
      cairo_new_sub_path(cr);
      for (const geo::Vec2 point : ring) cairo_line_to(cr, point.x, point.y);
    }
    if (is_area(shape.kind)) return cairo_fill(cr);
    const bool flat = shape.is(city::Traits::kFlatStart) && shape.is(city::Traits::kFlatEnd);
    const auto flat_cap = shape.kind == city::FeatureKind::crossing ? CAIRO_LINE_CAP_SQUARE : CAIRO_LINE_CAP_BUTT;
    cairo_set_line_cap(cr, flat ? flat_cap : CAIRO_LINE_CAP_ROUND);
    cairo_set_line_width(cr, shape.size_m + wider_m);
    cairo_stroke(cr);
  }

 private:
  std::unique_ptr<cairo_surface_t, void (*)(cairo_surface_t*)> surface_;
  std::unique_ptr<cairo_t, void (*)(cairo_t*)> context_;
};

}  // namespace parisians::bake
