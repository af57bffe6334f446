#pragma once

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "parisians/geo/vec.hpp"
#include "parisians/paint/raster/image.hpp"

struct SDL_Texture;
struct SDL_Renderer;

namespace parisians::view {

/// A rectangle in whole pixels.
struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

inline constexpr paint::Colour kUntinted{255, 255, 255, 255};

/// A drawable image. On first draw, GpuCanvas uploads the pixels to `texture` and frees `image.pixels`.
struct Texture {
  paint::Image image;
  std::shared_ptr<SDL_Texture> texture;

  [[nodiscard]] geo::Vec2 size() const { return {static_cast<float>(image.width), static_cast<float>(image.height)}; }
  [[nodiscard]] Rect whole() const { return {0, 0, image.width, image.height}; }
};

/// An opacity that varies smoothly over the screen: samples `kCellPx` apart from its top left corner, row by row.
struct Veil {
  static constexpr int kCellPx = 32;

  int columns = 0;
  int rows = 0;
  std::vector<uint8_t> opacity;

  [[nodiscard]] uint8_t at(int column, int row) const { return opacity[static_cast<size_t>(row) * columns + column]; }
  /// Whether the cell below and to the right of a sample is wholly clear.
  [[nodiscard]] bool is_clear(int column, int row) const {
    return (at(column, row) | at(column + 1, row) | at(column, row + 1) | at(column + 1, row + 1)) == 0;
  }
};

/// Where a sprite is drawn turned and scaled.
struct Placement {
  geo::Vec2 centre;
  geo::Vec2 axis;  ///< On the screen, from one pixel of the sprite to the next on its right.

  /// The point of the sprite, in its pixels from its middle, that is drawn at `px`.
  [[nodiscard]] geo::Vec2 texel_at(geo::Vec2 px) const {
    return geo::Vec2{dot(px - centre, axis), cross(axis, px - centre)} / dot(axis, axis);
  }
};

/// The 2D drawing interface for a frame, implemented by SoftwareCanvas and GpuCanvas. Coordinates are in pixels.
class Canvas {
 public:
  Canvas() = default;
  virtual ~Canvas() = default;
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;

  [[nodiscard]] virtual geo::Vec2 size() const = 0;
  /// Whether drawing at fractional pixel positions costs nothing extra.
  [[nodiscard]] virtual bool is_subpixel() const = 0;

  /// Stretches an image with no transparency over `to`, writing only the pixels whose centres lie in `within`.
  virtual void draw_tile(Texture& tile, const geo::Box& to, const geo::Box& within, float opacity) = 0;
  /// Draws the rectangle `part` of `sprite` unscaled, multiplied by `tint`.
  virtual void draw_sprite(Texture& sprite, Rect part, geo::Vec2 corner, paint::Colour tint) = 0;
  /// Draws the part of a placed sprite that is within the convex polygon `within`, which must not reach past its edges.
  virtual void draw_turned(Texture& sprite, const Placement& placement, std::span<const geo::Vec2> within,
                           paint::Colour tint) = 0;
  virtual void fill(const geo::Box& box, paint::Colour colour) = 0;
  /// Blends the screen toward a colour. The samples of `veil` must reach past its right and bottom edges.
  virtual void draw_veil(const Veil& veil, paint::Colour colour) = 0;
  /// Square dots, `side_px` across.
  virtual void dots(std::span<const geo::Vec2> centres, float side_px, paint::Colour colour) = 0;

  void draw(Texture& sprite, geo::Vec2 corner, float opacity = 1) {
    draw_sprite(sprite, sprite.whole(), corner, kUntinted.faded(opacity));
  }
};

/// A Canvas that draws into memory, for offscreen rendering and for screens with no GPU. SDL's own software renderer is
/// unsuitable: it rounds a stretched tile to whole source pixels, which makes a zooming map jitter.
class SoftwareCanvas final : public Canvas {
 public:
  /// Pixels are 0x??RRGGBB, with `stride` of them from one row to the next.
  void attach(uint32_t* pixels, int width, int height, size_t stride);

  [[nodiscard]] geo::Vec2 size() const override { return {static_cast<float>(width_), static_cast<float>(height_)}; }
  [[nodiscard]] bool is_subpixel() const override { return false; }
  void draw_tile(Texture& tile, const geo::Box& to, const geo::Box& within, float opacity) override;
  void draw_sprite(Texture& sprite, Rect part, geo::Vec2 corner, paint::Colour tint) override;
  void draw_turned(Texture& sprite, const Placement& placement, std::span<const geo::Vec2> within,
                   paint::Colour tint) override;
  void fill(const geo::Box& box, paint::Colour colour) override;
  void draw_veil(const Veil& veil, paint::Colour colour) override;
  void dots(std::span<const geo::Vec2> centres, float side_px, paint::Colour colour) override;

 private:
  [[nodiscard]] Rect pixels_in(const geo::Box& box) const;
  [[nodiscard]] uint32_t* row(int y) const { return pixels_ + static_cast<size_t>(y) * stride_; }

  uint32_t* pixels_ = nullptr;
  int width_ = 0;
  int height_ = 0;
  size_t stride_ = 0;
};

/// A Canvas that draws with a hardware-accelerated SDL_Renderer.
class GpuCanvas final : public Canvas {
 public:
  explicit GpuCanvas(std::shared_ptr<SDL_Renderer> renderer);
  void resize(geo::Vec2 size) { size_ = size; }

  [[nodiscard]] geo::Vec2 size() const override { return size_; }
  [[nodiscard]] bool is_subpixel() const override { return true; }
  void draw_tile(Texture& tile, const geo::Box& to, const geo::Box& within, float opacity) override;
  void draw_sprite(Texture& sprite, Rect part, geo::Vec2 corner, paint::Colour tint) override;
  void draw_turned(Texture& sprite, const Placement& placement, std::span<const geo::Vec2> within,
                   paint::Colour tint) override;
  void fill(const geo::Box& box, paint::Colour colour) override;
  void draw_veil(const Veil& veil, paint::Colour colour) override;
  void dots(std::span<const geo::Vec2> centres, float side_px, paint::Colour colour) override;

 private:
  SDL_Texture* texture_of(Texture& picture, paint::Colour tint);

  std::shared_ptr<SDL_Renderer> renderer_;
  geo::Vec2 size_;
  std::map<int, Texture> dot_of_side_;
};

}  // namespace parisians::view
