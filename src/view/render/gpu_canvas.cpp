#include <SDL.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "parisians/view/render/canvas.hpp"

namespace parisians::view {
namespace {

SDL_FRect rect_of(const geo::Box& box) { return {box.min.x, box.min.y, box.size().x, box.size().y}; }

constexpr int kLargestDotTexels = 64;

/// A white square with a transparent border of one pixel.
paint::Image bordered_square(int side_px) {
  const int whole_px = side_px + 2;
  paint::Image image{whole_px, whole_px, std::vector<uint32_t>(static_cast<size_t>(whole_px) * whole_px, 0x00FFFFFFU)};
  for (int y = 1; y <= side_px; ++y)
    std::fill_n(&image.pixels[static_cast<size_t>(y) * whole_px + 1], side_px, 0xFFFFFFFFU);
  return image;
}

}  // namespace

GpuCanvas::GpuCanvas(std::shared_ptr<SDL_Renderer> renderer) : renderer_(std::move(renderer)) {
  SDL_SetRenderDrawBlendMode(renderer_.get(), SDL_BLENDMODE_BLEND);
}

SDL_Texture* GpuCanvas::texture_of(Texture& picture, paint::Colour tint) {
  if (!picture.texture) {
    paint::Image& image = picture.image;
    SDL_Texture* texture = SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC,
                                             image.width, image.height);
    if (texture == nullptr) return nullptr;
    picture.texture.reset(texture, [renderer = renderer_](SDL_Texture* unused) { SDL_DestroyTexture(unused); });
    SDL_UpdateTexture(texture, nullptr, image.pixels.data(), image.width * static_cast<int>(sizeof(uint32_t)));
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    std::vector<uint32_t>().swap(image.pixels);
  }
  SDL_SetTextureColorMod(picture.texture.get(), tint.r, tint.g, tint.b);
  SDL_SetTextureAlphaMod(picture.texture.get(), tint.a);
  return picture.texture.get();
}

void GpuCanvas::draw_tile(Texture& tile, const geo::Box& to, const geo::Box& within, float opacity) {
  SDL_Texture* texture = texture_of(tile, kUntinted);
  if (texture == nullptr) return;
  SDL_SetTextureBlendMode(texture, opacity < 1 ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_NONE);
  const auto corner = [&](float x, float y) {
    return SDL_Vertex{{x, y},
                      {255, 255, 255, kUntinted.faded(opacity).a},
                      {geo::clamp01((x - to.min.x) / to.size().x), geo::clamp01((y - to.min.y) / to.size().y)}};
  };
  const std::array corners{corner(within.min.x, within.min.y), corner(within.max.x, within.min.y),
                           corner(within.max.x, within.max.y), corner(within.min.x, within.max.y)};
  constexpr std::array kTriangles{0, 1, 2, 0, 2, 3};
  SDL_RenderGeometry(renderer_.get(), texture, corners.data(), corners.size(), kTriangles.data(), kTriangles.size());
}

void GpuCanvas::draw_sprite(Texture& sprite, Rect part, geo::Vec2 corner, paint::Colour tint) {
  const SDL_Rect from{part.x, part.y, part.width, part.height};
  const SDL_FRect to{corner.x, corner.y, static_cast<float>(part.width), static_cast<float>(part.height)};
  if (SDL_Texture* texture = texture_of(sprite, tint)) SDL_RenderCopyF(renderer_.get(), texture, &from, &to);
}

void GpuCanvas::draw_turned(Texture& sprite, const Placement& placement, std::span<const geo::Vec2> within,
                            paint::Colour tint) {
  SDL_Texture* texture = texture_of(sprite, kUntinted);
  std::vector<SDL_Vertex> corners;
  for (size_t i = 2; i < within.size(); ++i) {
    for (const geo::Vec2 px : {within[0], within[i - 1], within[i]}) {
      const geo::Vec2 texel = placement.texel_at(px);
      corners.push_back(
          {{px.x, px.y},
           {tint.r, tint.g, tint.b, tint.a},
           {geo::clamp01(0.5F + texel.x / sprite.size().x), geo::clamp01(0.5F + texel.y / sprite.size().y)}});
    }
  }
  if (texture != nullptr && !corners.empty())
    SDL_RenderGeometry(renderer_.get(), texture, corners.data(), static_cast<int>(corners.size()), nullptr, 0);
}

void GpuCanvas::fill(const geo::Box& box, paint::Colour colour) {
  const SDL_FRect rect = rect_of(box);
  SDL_SetRenderDrawColor(renderer_.get(), colour.r, colour.g, colour.b, colour.a);
  SDL_RenderFillRectF(renderer_.get(), &rect);
}

void GpuCanvas::draw_veil(const Veil& veil, paint::Colour colour) {
  std::vector<SDL_Vertex> corners;
  std::vector<int> triangles;
  for (int row = 0; row < veil.rows; ++row) {
    for (int column = 0; column < veil.columns; ++column) {
      const auto here = static_cast<int>(corners.size());
      const int below = here + veil.columns;
      corners.push_back({{static_cast<float>(column * Veil::kCellPx), static_cast<float>(row * Veil::kCellPx)},
                         {colour.r, colour.g, colour.b, veil.at(column, row)},
                         {}});
      if (column + 1 < veil.columns && row + 1 < veil.rows && !veil.is_clear(column, row))
        triangles.insert(triangles.end(), {here, here + 1, below + 1, here, below + 1, below});
    }
  }
  if (triangles.empty()) return;
  SDL_RenderGeometry(renderer_.get(), nullptr, corners.data(), static_cast<int>(corners.size()), triangles.data(),
                     static_cast<int>(triangles.size()));
}

void GpuCanvas::dots(std::span<const geo::Vec2> centres, float side_px, paint::Colour colour) {
  if (centres.empty()) return;
  // Bilinear filtering of a bordered square antialiases the dot, so a slow speck glides instead of hopping by pixels.
  const int side_texels = std::clamp(geo::round_int(side_px), 1, kLargestDotTexels);
  Texture& dot = dot_of_side_[side_texels];
  if (dot.image.width == 0) dot.image = bordered_square(side_texels);
  SDL_Texture* texture = texture_of(dot, colour);
  if (texture == nullptr) return;
  const float half_px = side_px / static_cast<float>(side_texels) * dot.size().x / 2;
  for (const geo::Vec2 centre : centres) {
    const SDL_FRect to = rect_of(geo::Box::around(centre, half_px));
    SDL_RenderCopyF(renderer_.get(), texture, nullptr, &to);
  }
}

}  // namespace parisians::view
