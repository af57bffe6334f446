#include "pen.hpp"

#include <cstring>

namespace parisians::paint {

Pen::Pen(int width, int height) : Pen(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height)) {}

Pen::Pen(Image& opaque)
    : Pen(cairo_image_surface_create_for_data(reinterpret_cast<uint8_t*>(opaque.pixels.data()), CAIRO_FORMAT_RGB24,
                                              opaque.width, opaque.height, 4 * opaque.width)) {}

Pen::Pen(cairo_surface_t* surface)
    : surface_(surface, cairo_surface_destroy), context_(cairo_create(surface_.get()), cairo_destroy) {
  cairo_set_line_join(context(), CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_cap(context(), CAIRO_LINE_CAP_ROUND);
}

void Pen::ring(geo::LineView points) const {
  cairo_new_sub_path(context());
  for (const geo::Vec2 point : points) line(point);
  cairo_close_path(context());
}

void Pen::disc(geo::Vec2 centre, float radius) const {
  cairo_new_sub_path(context());
  cairo_arc(context(), centre.x, centre.y, radius, 0, 2 * geo::kPi);
}

void Pen::rectangle(const geo::Box& box) const {
  cairo_rectangle(context(), box.min.x, box.min.y, box.size().x, box.size().y);
}

void Pen::use(Colour colour) const {
  cairo_set_source_rgba(context(), colour.r / 255.0, colour.g / 255.0, colour.b / 255.0, colour.a / 255.0);
}

void Pen::fill(Colour colour) const {
  use(colour);
  cairo_fill(context());
}

void Pen::stroke(Colour colour, float width) const {
  use(colour);
  cairo_set_line_width(context(), width);
  cairo_stroke(context());
}

void Pen::fill_and_stroke(Colour fill, Colour line, float width) const {
  use(fill);
  cairo_fill_preserve(context());
  stroke(line, width);
}

Image Pen::image() const {
  cairo_surface_flush(surface_.get());
  Image image{cairo_image_surface_get_width(surface_.get()), cairo_image_surface_get_height(surface_.get()), {}};
  image.pixels.resize(static_cast<size_t>(image.width) * image.height);
  if (image.pixels.empty()) return {1, 1, {0}};
  std::memcpy(image.pixels.data(), cairo_image_surface_get_data(surface_.get()),
              image.pixels.size() * sizeof(uint32_t));
  for (uint32_t& pixel : image.pixels) {
    const uint32_t alpha = pixel >> 24U;
    if (alpha == 0 || alpha == 255) continue;
    const auto straight = [&](uint32_t shift) {
      return std::min(255U, ((pixel >> shift) & 255U) * 255 / alpha) << shift;
    };
    pixel = alpha << 24U | straight(16) | straight(8) | straight(0);
  }
  return image;
}

}  // namespace parisians::paint
