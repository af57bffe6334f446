#include "renderer_proof.hpp"

#include <SDL.h>

#include <array>
#include <vector>

#include "parisians/view/render/canvas.hpp"

namespace parisians::view {
namespace {

constexpr int kPatternPx = 32;
/// Per channel, out of 255. Allows for rounding, and for a display with 16-bit colour.
constexpr int kPatternTolerance = 12;

using PatternPixels = std::vector<uint32_t>;

/// Uses each kind of drawing once, on whole pixels, and is not symmetrical in any axis or channel.
void draw_pattern(Canvas& canvas) {
  constexpr int kSidePx = kPatternPx / 2;
  Texture tile{{kSidePx, kSidePx}, {}};
  for (uint32_t y = 0; y < kSidePx; ++y) {
    for (uint32_t x = 0; x < kSidePx; ++x) tile.image.pixels.push_back(0xFF000020U | (x * 16) << 16U | (y * 16) << 8U);
  }
  Texture sprite{{kSidePx, kSidePx, PatternPixels(tile.image.pixels.size(), 0xC0FFFFFFU)}, {}};
  const geo::Box corner{{}, tile.size()};
  canvas.fill({{}, canvas.size()}, {20, 60, 200, 255});
  canvas.draw_tile(tile, corner, corner, 1);
  canvas.draw_sprite(sprite, sprite.whole(), {12, 10}, {250, 160, 0, 200});
  // Well inside, as the software canvas leaves out dots at its edge.
  canvas.dots(std::array{geo::Vec2{7, 24}}, 4, {255, 255, 255, 255});
}

bool is_near_in_colour(uint32_t one, uint32_t other) {
  return std::ranges::all_of(std::array{0U, 8U, 16U}, [&](uint32_t shift) {
    return std::abs(static_cast<int>(one >> shift & 255U) - static_cast<int>(other >> shift & 255U)) <=
           kPatternTolerance;
  });
}

bool target_shows_pattern(const std::shared_ptr<SDL_Renderer>& renderer) {
  PatternPixels expected(size_t{kPatternPx} * kPatternPx);
  PatternPixels drawn(expected.size());
  SoftwareCanvas reference;
  reference.attach(expected.data(), kPatternPx, kPatternPx, kPatternPx);
  draw_pattern(reference);
  GpuCanvas canvas(renderer);
  canvas.resize(reference.size());
  draw_pattern(canvas);
  const SDL_Rect area{0, 0, kPatternPx, kPatternPx};
  return SDL_RenderReadPixels(renderer.get(), &area, SDL_PIXELFORMAT_ARGB8888, drawn.data(), kPatternPx * 4) == 0 &&
         std::ranges::equal(drawn, expected, is_near_in_colour);
}

}  // namespace

bool draws_correctly(const std::shared_ptr<SDL_Renderer>& renderer, bool in_window) {
  const std::unique_ptr<SDL_Texture, decltype(&SDL_DestroyTexture)> target(
      SDL_CreateTexture(renderer.get(), SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET, kPatternPx, kPatternPx),
      SDL_DestroyTexture);
  const bool in_texture =
      target && SDL_SetRenderTarget(renderer.get(), target.get()) == 0 && target_shows_pattern(renderer);
  SDL_SetRenderTarget(renderer.get(), nullptr);
  return in_texture && (!in_window || target_shows_pattern(renderer));
}

}  // namespace parisians::view
