#include "canvas.hpp"

namespace parisians::paint {
namespace {

/// Divides by 255, rounding to nearest, in 16-bit arithmetic.
inline uint8_t by_255(uint16_t value) {
  value = static_cast<uint16_t>(value + 128);
  return static_cast<uint8_t>(static_cast<uint16_t>(value + (value >> 8U)) >> 8U);
}

inline uint8_t times(uint8_t a, uint8_t b) { return by_255(static_cast<uint16_t>(a * b)); }

inline uint8_t mixed(uint8_t under, uint8_t over, uint8_t opacity) {
  return by_255(static_cast<uint16_t>(under * static_cast<uint8_t>(~opacity) + over * opacity));
}

}  // namespace

CoarseField::CoarseField(SheetPx corner, int spacing_px, float initial)
    : spacing_(spacing_px),
      skip_{(corner.x % spacing_ + spacing_) % spacing_, (corner.y % spacing_ + spacing_) % spacing_},
      side_(kSidePx / spacing_ + 3),
      values_(static_cast<size_t>(side_) * side_, initial) {}

void CoarseField::read(int y, int from, int to, std::array<float, kSidePx>& out) const {
  const float* upper = &values_[static_cast<size_t>((y + skip_.y) / spacing_) * side_];
  const float* lower = upper + side_;
  const float down = static_cast<float>((y + skip_.y) % spacing_) / static_cast<float>(spacing_);
  for (int column = (from + skip_.x) / spacing_, x = from; x < to; ++column) {
    const float left = upper[column] + (lower[column] - upper[column]) * down;
    const float slope =
        (upper[column + 1] + (lower[column + 1] - upper[column + 1]) * down - left) / static_cast<float>(spacing_);
    const int start = column * spacing_ - skip_.x;
    for (const int end = std::min(to, start + spacing_); x < end; ++x)
      out[x] = left + slope * static_cast<float>(x - start);
  }
}

void Canvas::begin(SheetPx corner, Colour colour) {
  corner_ = corner;
  planes_[0].assign(at(0, kSidePx), colour.r);
  planes_[1].assign(at(0, kSidePx), colour.g);
  planes_[2].assign(at(0, kSidePx), colour.b);
}

void Canvas::blend(int y, int from, int to, const uint8_t* __restrict opacity, Colour colour) {
  uint8_t* __restrict red = &planes_[0][at(0, y)];
  uint8_t* __restrict green = &planes_[1][at(0, y)];
  uint8_t* __restrict blue = &planes_[2][at(0, y)];
  for (int x = from; x < to; ++x) {
    const uint8_t share = times(opacity[x], colour.a);
    red[x] = mixed(red[x], colour.r, share);
    green[x] = mixed(green[x], colour.g, share);
    blue[x] = mixed(blue[x], colour.b, share);
  }
}

void Canvas::fill(const Mask& mask, Colour colour) {
  if (colour.a > 0) mask.for_runs([&](int y, int from, int to) { blend(y, from, to, mask.row(y), colour); });
}

void Canvas::fill(const Mask& mask, Colour colour, const Pattern& pattern) {
  if (colour.a == 0) return;
  std::array<uint8_t, kSidePx> opacity{};
  mask.for_runs([&](int y, int from, int to) {
    const uint8_t* covered = mask.row(y);
    const uint8_t* tone = pattern.row(corner_.x, corner_.y + y);
    for (int x = from; x < to; ++x) opacity[x] = times(covered[x], tone[x]);
    blend(y, from, to, opacity.data(), colour);
  });
}

void Canvas::stamp(const Image& sprite, geo::Vec2 centre) {
  const int left = geo::round_int(centre.x) - sprite.width / 2;
  const int top = geo::round_int(centre.y) - sprite.height / 2;
  const int from = std::max(left, 0);
  const int count = std::min(left + sprite.width, kSidePx) - from;
  for (int y = std::max(top, 0); count > 0 && y < std::min(top + sprite.height, kSidePx); ++y) {
    stamp_row(&sprite.pixels[static_cast<size_t>(y - top) * sprite.width + (from - left)], from, y, count);
  }
}

void Canvas::stamp_row(const uint32_t* __restrict pixels, int from, int y, int count) {
  uint8_t* __restrict red = &planes_[0][at(from, y)];
  uint8_t* __restrict green = &planes_[1][at(from, y)];
  uint8_t* __restrict blue = &planes_[2][at(from, y)];
  for (int x = 0; x < count; ++x) {
    const auto opacity = static_cast<uint8_t>(pixels[x] >> 24U);
    red[x] = mixed(red[x], static_cast<uint8_t>(pixels[x] >> 16U), opacity);
    green[x] = mixed(green[x], static_cast<uint8_t>(pixels[x] >> 8U), opacity);
    blue[x] = mixed(blue[x], static_cast<uint8_t>(pixels[x]), opacity);
  }
}

void Canvas::glaze(Colour colour) {
  if (colour.a == 0) return;
  const std::array channels{colour.r, colour.g, colour.b};
  for (size_t number = 0; number < planes_.size(); ++number) {
    const uint8_t factor = mixed(255, channels[number], colour.a);
    for (uint8_t& value : planes_[number]) value = times(value, factor);
  }
}

void Canvas::blur(float radius_px) {
  // Each round spreads by one pixel, so the tile's margin allows `kMarginPx` rounds.
  for (int round = 0; round < std::min(geo::ceil_int(radius_px), kMarginPx); ++round) {
    const auto share = static_cast<uint8_t>(170 * std::min(radius_px - static_cast<float>(round), 1.0F));
    for (std::vector<uint8_t>& plane : planes_) {
      for (const size_t step : {size_t{1}, size_t{kSidePx}}) {
        const std::vector<uint8_t> before = plane;
        const uint8_t* __restrict in = before.data();
        uint8_t* __restrict out = plane.data();
        for (size_t i = step, end = plane.size() - step; i < end; ++i) {
          out[i] = mixed(in[i], static_cast<uint8_t>((in[i - step] + in[i + step] + 1) / 2), share);
        }
      }
    }
  }
}

Image Canvas::finish(float grain) const {
  Image tile{kTilePx, kTilePx, std::vector<uint32_t>(size_t{kTilePx} * kTilePx)};
  const Patterns& patterns = Patterns::shared();
  const auto depth = static_cast<uint8_t>(grain * 56);
  for (int y = 0; y < kTilePx; ++y) {
    const uint8_t* __restrict fine = patterns.grain.row(corner_.x + kMarginPx, corner_.y + kMarginPx + y);
    const uint8_t* __restrict coarse = patterns.fibres.row(corner_.x + kMarginPx, corner_.y + kMarginPx + y);
    const uint8_t* __restrict red = &planes_[0][at(kMarginPx, kMarginPx + y)];
    const uint8_t* __restrict green = &planes_[1][at(kMarginPx, kMarginPx + y)];
    const uint8_t* __restrict blue = &planes_[2][at(kMarginPx, kMarginPx + y)];
    uint32_t* __restrict out = &tile.pixels[static_cast<size_t>(y) * kTilePx];
    for (int x = 0; x < kTilePx; ++x) {
      const auto light =
          static_cast<uint8_t>(255 - times(times(fine[x], static_cast<uint8_t>(coarse[x] / 2 + 128)), depth));
      out[x] = 0xFF000000U | uint32_t{times(red[x], light)} << 16U | uint32_t{times(green[x], light)} << 8U |
               times(blue[x], light);
    }
  }
  return tile;
}

}  // namespace parisians::paint
