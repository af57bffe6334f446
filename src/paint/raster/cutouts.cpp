#include "cutouts.hpp"

namespace parisians::paint {
namespace {

/// The part of the tile under one chunk of the mask's rows `top` to `top` + kChunkPx.
Cutout cutout_at(const Image& tile, const Mask& mask, int chunk, int top) {
  const auto in_tile = [](int canvas_px) { return std::clamp(canvas_px - kMarginPx, 0, kTilePx); };
  const int left = in_tile(chunk * kChunkPx);
  const int right = in_tile((chunk + 1) * kChunkPx);
  const int upper = in_tile(top);
  const int lower = in_tile(top + kChunkPx);
  Cutout cutout{
      {{static_cast<float>(left), static_cast<float>(upper)}, {static_cast<float>(right), static_cast<float>(lower)}},
      {right - left + 2 * Cutout::kBorderPx, lower - upper + 2 * Cutout::kBorderPx}};
  cutout.image.pixels.reserve(static_cast<size_t>(cutout.image.width) * cutout.image.height);
  for (int y = upper - Cutout::kBorderPx; y < lower + Cutout::kBorderPx; ++y) {
    const uint32_t* colours = &tile.pixels[static_cast<size_t>(std::clamp(y, 0, kTilePx - 1)) * kTilePx];
    for (int x = left - Cutout::kBorderPx; x < right + Cutout::kBorderPx; ++x) {
      const uint32_t opacity = mask.row(y + kMarginPx)[x + kMarginPx];
      cutout.image.pixels.push_back(opacity << 24U | (colours[std::clamp(x, 0, kTilePx - 1)] & 0xFFFFFFU));
    }
  }
  return cutout;
}

}  // namespace

std::vector<Cutout> cutouts_of(const Image& tile, const Mask& mask) {
  std::vector<Cutout> cutouts;
  for (int top = 0; top < kSidePx; top += kChunkPx) {
    uint32_t chunks = 0;
    for (int y = top; y < top + kChunkPx; ++y) chunks |= mask.used[y];
    for (; chunks != 0; chunks &= chunks - 1) {
      Cutout cutout = cutout_at(tile, mask, __builtin_ctz(chunks), top);
      if (std::ranges::max(cutout.image.pixels) >> 24U != 0) cutouts.push_back(std::move(cutout));
    }
  }
  return cutouts;
}

}  // namespace parisians::paint
