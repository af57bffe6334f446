#include "depth_canvas.hpp"

namespace parisians::paint {
namespace {

constexpr size_t kCanvasPixels = size_t{kSidePx} * kSidePx;

float rise_at_row_start(const DepthPlane& plane, int y) {
  return plane.rise + dot(plane.slope, geo::Vec2{0.5F, static_cast<float>(y) + 0.5F} - plane.origin);
}

}  // namespace

void DepthCanvas::clear() {
  rise_.assign(kCanvasPixels, 0);
  ceiling_.assign(kCanvasPixels, UINT16_MAX);
  ceiled_.assign(kCanvasPixels, 0);
}

void DepthCanvas::fill(const DepthPlane& plane, Colour colour, Mode mode, const Pattern* pattern) {
  // A decal lies in its face's own plane, and must win against it despite rounding.
  const float bias = mode == Mode::decal ? 1.0F : 0.02F;
  const float gain = mode == Mode::sealed ? 2 : 1;
  const float least_written = mode == Mode::decal ? 9 : 0.5F;
  const float ceiling_weight = obeys_ceiling ? 1.0F / 255 : 0;
  const float slope = plane.slope.x;
  const float least = plane.least;
  const float most = plane.most;
  shapes_.sweep([&](int y, int from, int to, const float* __restrict coverage) {
    const size_t row = static_cast<size_t>(y) * kSidePx;
    float* __restrict rise = &rise_[row];
    const uint16_t* __restrict ceiling = &ceiling_[row];
    const uint8_t* __restrict ceiled = &ceiled_[row];
    std::array<uint8_t, kSidePx> opacity;  // NOLINT(cppcoreguidelines-pro-type-member-init): only the span is used.
    const float start = rise_at_row_start(plane, y);
    for (int x = from; x < to; ++x) {
      const float depth = std::min(std::max(start + slope * static_cast<float>(x), least), most);
      const float cut = static_cast<float>(ceiled[x]) * ceiling_weight;
      float share = std::min(coverage[x] * gain, 1.0F);
      share *= depth >= static_cast<float>(ceiling[x]) ? 1 - cut : 1.0F;
      share = depth + bias >= rise[x] ? share : 0.0F;
      rise[x] = share >= least_written ? depth : rise[x];
      opacity[x] = static_cast<uint8_t>(nearest_whole(share * 255));
    }
    if (pattern != nullptr) {
      const uint8_t* tone = pattern->row(canvas_.corner().x, canvas_.corner().y + y);
      for (int x = from; x < to; ++x) opacity[x] = static_cast<uint8_t>(opacity[x] * tone[x] / 255);
    }
    canvas_.blend(y, from, to, opacity.data(), colour);
  });
}

void DepthCanvas::lower_ceiling(const DepthPlane& plane) {
  shapes_.sweep([&](int y, int from, int to, const float* __restrict coverage) {
    uint16_t* __restrict ceiling = &ceiling_[static_cast<size_t>(y) * kSidePx];
    uint8_t* __restrict ceiled = &ceiled_[static_cast<size_t>(y) * kSidePx];
    const float start = rise_at_row_start(plane, y);
    for (int x = from; x < to; ++x) {
      const int share = nearest_whole(coverage[x] * 255);
      const auto depth = static_cast<uint16_t>(
          std::min(std::max(start + plane.slope.x * static_cast<float>(x), plane.least), plane.most));
      ceiling[x] = share > 0 ? std::min(ceiling[x], depth) : ceiling[x];
      ceiled[x] = static_cast<uint8_t>(std::min(ceiled[x] + share, 255));
    }
  });
}

void DepthCanvas::stand(const Image& sprite, SheetPx corner, float foot_y) {
  const int from = std::max(corner.x, 0);
  const int count = std::min(corner.x + sprite.width, kSidePx) - from;
  std::array<uint32_t, kSidePx> shown;  // NOLINT(cppcoreguidelines-pro-type-member-init): only the span is used.
  for (int y = std::max(corner.y, 0); count > 0 && y < std::min(corner.y + sprite.height, kSidePx); ++y) {
    const uint32_t* __restrict pixels =
        &sprite.pixels[static_cast<size_t>(y - corner.y) * sprite.width + (from - corner.x)];
    float* __restrict rise = &rise_[static_cast<size_t>(y) * kSidePx + from];
    const float depth = std::max(foot_y - static_cast<float>(y), 0.0F);
    for (int x = 0; x < count; ++x) {
      shown[x] = depth >= rise[x] ? pixels[x] : 0;
      rise[x] = shown[x] >= 0x80000000U ? depth : rise[x];
    }
    canvas_.stamp_row(shown.data(), from, y, count);
  }
}

void DepthCanvas::veil(Colour colour, float low, float high, float top_px) {
  std::array<uint8_t, kSidePx> opacity{};
  for (int y = 0; y < kSidePx; ++y) {
    const float* __restrict rise = &rise_[static_cast<size_t>(y) * kSidePx];
    for (size_t x = 0; x < kSidePx; ++x)
      opacity[x] = static_cast<uint8_t>(nearest_whole(255 * (low + (high - low) * std::min(rise[x] / top_px, 1.0F))));
    canvas_.blend(y, 0, kSidePx, opacity.data(), colour);
  }
}

std::vector<uint8_t> DepthCanvas::cover(float least_px) const {
  static_assert(Image::kCoverPx == 2);
  constexpr size_t kSide = kTilePx / 2;
  std::vector<uint8_t> shares(kSide * kSide);
  for (size_t y = 0; y < kSide; ++y) {
    const float* upper = &rise_[(2 * y + kMarginPx) * kSidePx + kMarginPx];
    const float* lower = upper + kSidePx;
    const auto part = [&](float rise) { return rise > least_px ? 64 : 0; };
    for (size_t x = 0; x < kSide; ++x) {
      const int sum = part(upper[2 * x]) + part(upper[2 * x + 1]) + part(lower[2 * x]) + part(lower[2 * x + 1]);
      shares[y * kSide + x] = static_cast<uint8_t>(std::min(sum, 255));
    }
  }
  return shares;
}

}  // namespace parisians::paint
