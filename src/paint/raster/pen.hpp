#pragma once

#include <cairo.h>

#include <memory>

#include "parisians/geo/line.hpp"
#include "parisians/paint/raster/image.hpp"
#include "parisians/paint/text/typesetter.hpp"

namespace parisians::paint {

/// A small, initially transparent cairo surface for drawing a sprite.
class Pen {
 public:
  Pen(int width, int height);
  /// Draws straight onto `opaque`, which must outlive the pen.
  explicit Pen(Image& opaque);

  [[nodiscard]] cairo_t* context() const { return context_.get(); }

  void move(geo::Vec2 to) const { cairo_move_to(context(), to.x, to.y); }
  void line(geo::Vec2 to) const { cairo_line_to(context(), to.x, to.y); }
  void curve(geo::Vec2 a, geo::Vec2 b, geo::Vec2 to) const {
    cairo_curve_to(context(), a.x, a.y, b.x, b.y, to.x, to.y);
  }
  void ring(geo::LineView points) const;
  void disc(geo::Vec2 centre, float radius) const;
  void rectangle(const geo::Box& box) const;

  /// Each of these consumes the current path.
  void fill(Colour colour) const;
  void stroke(Colour colour, float width) const;
  void fill_and_stroke(Colour fill, Colour line, float width) const;

  /// Draws `text` from `start`, which is at mid-height on its left edge. `rise(x)` is a y offset that can bend the
  /// line.
  template <class Rise>
  void letter(const Lettering& text, geo::Vec2 start, float size_px, Colour colour, Rise&& rise) const {
    for (geo::Line outline : text.outlines) {
      for (geo::Vec2& point : outline) {
        point = start + point * size_px;
        point.y += rise(point.x);
      }
      ring(outline);
    }
    // Stroke as well as fill: a book typeface is too thin at screen sizes.
    fill_and_stroke(colour, colour, 0.28F);
  }
  void letter(const Lettering& text, geo::Vec2 start, float size_px, Colour colour) const {
    letter(text, start, size_px, colour, [](float) { return 0.0F; });
  }

  [[nodiscard]] Image image() const;

 private:
  explicit Pen(cairo_surface_t* surface);
  void use(Colour colour) const;

  std::unique_ptr<cairo_surface_t, void (*)(cairo_surface_t*)> surface_;
  std::unique_ptr<cairo_t, void (*)(cairo_t*)> context_;
};

}  // namespace parisians::paint
