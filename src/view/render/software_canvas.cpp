#include <bit>
#include <cstring>
#include <utility>
#include <vector>

#include "parisians/geo/line.hpp"
#include "parisians/view/render/canvas.hpp"

namespace parisians::view {
namespace {

constexpr uint32_t kOneAlpha = 1U << 24U;

uint32_t share_of(uint32_t byte) { return byte + (byte >> 7U); }

/// Blends pixel `a` toward `b` by `share` / 256, two channels per multiplication.
inline uint32_t mix(uint32_t a, uint32_t b, uint32_t share) {
  constexpr uint32_t kEven = 0x00FF00FF;
  const uint32_t rest = 256 - share;
  return ((((a & kEven) * rest + (b & kEven) * share) >> 8U) & kEven) |
         ((((a >> 8U) & kEven) * rest + ((b >> 8U) & kEven) * share) & ~kEven);
}

/// SIMD vectors: four pixels, and the same bits as two 16-bit lanes per pixel. The compiler maps these to SSE2 or NEON.
using Four = uint32_t __attribute__((vector_size(16)));
using Halves = uint16_t __attribute__((vector_size(16)));

inline Halves halves(Four pixels) { return std::bit_cast<Halves>(pixels); }

inline Four load(const uint32_t* pixels) {
  Four four;
  std::memcpy(&four, pixels, sizeof four);
  return four;
}

inline void store(uint32_t* pixels, Four four) { std::memcpy(pixels, &four, sizeof four); }

/// The texels at four indices, and those just after them. Each pair is one load.
inline std::pair<Four, Four> gather_pairs(const uint32_t* texels, Four at) {
  using Pairs = uint64_t __attribute__((vector_size(16)));
  const auto pair = [texels](uint32_t index) {
    uint64_t both = 0;
    std::memcpy(&both, texels + index, sizeof both);
    return both;
  };
  const auto low = std::bit_cast<Four>(Pairs{pair(at[0]), pair(at[1])});
  const auto high = std::bit_cast<Four>(Pairs{pair(at[2]), pair(at[3])});
  return {__builtin_shufflevector(low, high, 0, 2, 4, 6), __builtin_shufflevector(low, high, 1, 3, 5, 7)};
}

inline Four mix(Four a, Four b, Four shares) {
  const Halves share = halves(shares | shares << 16U);
  const Halves rest = 256 - share;
  const Halves even = ((halves(a) & 255) * rest + (halves(b) & 255) * share) >> 8;
  const Halves odd = ((halves(a) >> 8) * rest + (halves(b) >> 8) * share) & 0xFF00;
  return std::bit_cast<Four>(even | odd);
}

/// Lays a sprite's texels over pixels, multiplied by a colour.
class Tinting {
 public:
  explicit Tinting(paint::Colour tint)
      : opacity_(static_cast<uint16_t>(share_of(tint.a))),
        even_(halves(Four{} + (share_of(tint.b) | share_of(tint.r) << 16U))),
        odd_(halves(Four{} + share_of(tint.g))) {}

  Four operator()(Four under, Four texels) const {
    const Four shares = std::bit_cast<Four>(halves(texels >> 24U) * opacity_ >> 8);
    const Halves tinted = ((halves(texels) & 255) * even_ >> 8) | ((halves(texels) >> 8) * odd_ & 0xFF00);
    return mix(under, std::bit_cast<Four>(tinted), shares + (shares >> 7U));
  }

 private:
  uint16_t opacity_;
  Halves even_;
  Halves odd_;
};

/// `mix` for whole rows, written per byte so that the compiler vectorises it. `out` may alias `a`.
void mix_rows(uint32_t* out, const uint32_t* a, const uint32_t* b, uint32_t share, int pixels) {
  auto* to = reinterpret_cast<uint8_t*>(out);
  const auto* first = reinterpret_cast<const uint8_t*>(a);
  const auto* second = reinterpret_cast<const uint8_t*>(b);
  const auto weight = static_cast<uint16_t>(share);
  const auto rest = static_cast<uint16_t>(256 - share);
  for (int i = 0; i < pixels * 4; ++i)
    to[i] = static_cast<uint8_t>(static_cast<uint16_t>(first[i] * rest + second[i] * weight + 128) >> 8U);
}

uint32_t packed(paint::Colour colour) {
  return 0xFF000000U | uint32_t{colour.r} << 16U | uint32_t{colour.g} << 8U | colour.b;
}

/// The source position of a screen pixel in a stretched image: texel `index`, plus `share` / 256.
struct Sample {
  int index;
  uint32_t share;
};

Sample sample(int pixel, float start, float length, int source_length) {
  const float at = (static_cast<float>(pixel) + 0.5F - start) * static_cast<float>(source_length) / length - 0.5F;
  const int index = std::clamp(geo::floor_int(at), 0, source_length - 2);
  return {index, static_cast<uint32_t>(geo::clamp01(at - static_cast<float>(index)) * 256)};
}

}  // namespace

void SoftwareCanvas::attach(uint32_t* pixels, int width, int height, size_t stride) {
  pixels_ = pixels;
  width_ = width;
  height_ = height;
  stride_ = stride;
}

Rect SoftwareCanvas::pixels_in(const geo::Box& box) const {
  const auto edge = [](float at, int most) {
    return geo::ceil_int(std::clamp(at, 0.0F, static_cast<float>(most)) - 0.5F);
  };
  const int left = edge(box.min.x, width_);
  const int top = edge(box.min.y, height_);
  return {left, top, edge(box.max.x, width_) - left, edge(box.max.y, height_) - top};
}

void SoftwareCanvas::draw_tile(Texture& tile, const geo::Box& to, const geo::Box& within, float opacity) {
  const Rect area = pixels_in(within);
  if (area.width <= 0 || area.height <= 0) return;
  const paint::Image& image = tile.image;
  const auto share = static_cast<uint32_t>(opacity * 256);
  const auto put = [&](int y, const uint32_t* pixels) {
    if (share < 256) return mix_rows(row(y) + area.x, row(y) + area.x, pixels, share, area.width);
    std::memcpy(row(y) + area.x, pixels, static_cast<size_t>(area.width) * sizeof(uint32_t));
  };
  const auto source = [&](int y) { return &image.pixels[static_cast<size_t>(y) * image.width]; };

  if (to.size() == tile.size() && to.min == geo::Vec2{std::floor(to.min.x), std::floor(to.min.y)}) {
    for (int y = area.y; y < area.y + area.height; ++y)
      put(y, source(y - static_cast<int>(to.min.y)) + (area.x - static_cast<int>(to.min.x)));
    return;
  }

  const size_t padded = (static_cast<size_t>(area.width) + 3) / 4 * 4;
  std::vector<uint32_t> columns(padded);
  std::vector<uint32_t> shares(padded);
  for (int x = 0; x < area.width; ++x) {
    const Sample across = sample(area.x + x, to.min.x, to.size().x, image.width);
    columns[x] = static_cast<uint32_t>(across.index);
    shares[x] = across.share;
  }
  std::vector<uint32_t> upper(padded);
  std::vector<uint32_t> lower(padded);
  std::vector<uint32_t> between(padded);
  const auto stretch = [&](int y, std::vector<uint32_t>& out) {
    for (size_t x = 0; x < padded; x += 4) {
      const auto [left, right] = gather_pairs(source(y), load(&columns[x]));
      store(&out[x], mix(left, right, load(&shares[x])));
    }
  };
  int stretched = -2;  // The row that `upper` holds.
  for (int y = area.y; y < area.y + area.height; ++y) {
    const Sample down = sample(y, to.min.y, to.size().y, image.height);
    if (down.index != stretched) {
      upper.swap(lower);
      if (down.index != stretched + 1) stretch(down.index, upper);
      stretch(down.index + 1, lower);
      stretched = down.index;
    }
    mix_rows(between.data(), upper.data(), lower.data(), down.share, area.width);
    put(y, between.data());
  }
}

void SoftwareCanvas::draw_sprite(Texture& sprite, Rect part, geo::Vec2 corner, paint::Colour tint) {
  const int left = geo::round_int(corner.x);
  const int top = geo::round_int(corner.y);
  const int first = std::max(0, -left);
  const int end = std::min(part.width, width_ - left);
  const bool plain = tint == kUntinted;
  const Tinting over(tint);
  for (int y = std::max(0, -top); y < std::min(part.height, height_ - top); ++y) {
    const uint32_t* in = &sprite.image.pixels[static_cast<size_t>(part.y + y) * sprite.image.width + part.x];
    uint32_t* out = row(top + y);
    int x = first;
    for (; x + 4 <= end; x += 4) {
      // Fast paths: most of a footprint sprite is transparent, and most of a portrait is opaque.
      if ((in[x] | in[x + 1] | in[x + 2] | in[x + 3]) < kOneAlpha) continue;
      const bool solid = plain && (in[x] & in[x + 1] & in[x + 2] & in[x + 3]) >= 255 * kOneAlpha;
      store(&out[left + x], solid ? load(&in[x]) : over(load(&out[left + x]), load(&in[x])));
    }
    for (; x < end; ++x) out[left + x] = over(Four{out[left + x]}, Four{in[x]})[0];
  }
}

void SoftwareCanvas::draw_turned(Texture& sprite, const Placement& placement, std::span<const geo::Vec2> within,
                                 paint::Colour tint) {
  const paint::Image& image = sprite.image;
  const Rect area = pixels_in(geo::bounds(within));
  using Floats = float __attribute__((vector_size(16)));
  using Ints = int32_t __attribute__((vector_size(16)));
  // Clamped so that the next texel is in the image too.
  const auto in_256ths = [](Floats texel, int size) {
    const Floats last = Floats{} + (256 * static_cast<float>(size - 1) - 1);
    const Floats inside = texel > 0 ? texel * 256 : Floats{};
    return std::bit_cast<Four>(__builtin_convertvector(inside < last ? inside : last, Ints));
  };
  const Tinting over(tint);
  const auto width = static_cast<uint32_t>(image.width);
  const geo::Vec2 onward = placement.texel_at(placement.centre + geo::Vec2{1, 0});
  for (int y = area.y; y < area.y + area.height; ++y) {
    const float middle = static_cast<float>(y) + 0.5F;
    geo::Box span;
    for (size_t i = 0, j = within.size() - 1; i < within.size(); j = i++) {
      const auto [high, low] =
          within[i].y < within[j].y ? std::pair(within[i], within[j]) : std::pair(within[j], within[i]);
      if (middle >= high.y && middle < low.y) span.add(lerp(high, low, (middle - high.y) / (low.y - high.y)));
    }
    const Rect run = pixels_in(span);
    const geo::Vec2 start =
        placement.texel_at({static_cast<float>(run.x) + 0.5F, middle}) + sprite.size() / 2 - geo::Vec2{0.5F, 0.5F};
    Floats steps{0, 1, 2, 3};
    for (int x = 0; x < run.width; x += 4, steps += 4) {
      const Four across = in_256ths(start.x + onward.x * steps, image.width);
      const Four down = in_256ths(start.y + onward.y * steps, image.height);
      const Four first = (down >> 8U) * width + (across >> 8U);
      const auto [top_left, top_right] = gather_pairs(image.pixels.data(), first);
      const auto [bottom_left, bottom_right] = gather_pairs(image.pixels.data() + width, first);
      const Four any = top_left | top_right | bottom_left | bottom_right;
      if ((any[0] | any[1] | any[2] | any[3]) < kOneAlpha) continue;
      const Four blended =
          mix(mix(top_left, top_right, across & 255), mix(bottom_left, bottom_right, across & 255), down & 255);
      uint32_t* const out = row(y) + run.x + x;
      if (x + 4 <= run.width) {
        store(out, over(load(out), blended));
        continue;
      }
      for (int i = 0; i < run.width - x; ++i) out[i] = over(Four{out[i]}, Four{blended[i]})[0];
    }
  }
}

void SoftwareCanvas::fill(const geo::Box& box, paint::Colour colour) {
  const Rect area = pixels_in(box);
  const uint32_t value = packed(colour);
  const uint32_t share = share_of(colour.a);
  for (int y = area.y; y < area.y + area.height; ++y) {
    uint32_t* out = row(y) + area.x;
    for (int x = 0; x < area.width; ++x) out[x] = mix(out[x], value, share);
  }
}

void SoftwareCanvas::draw_veil(const Veil& veil, paint::Colour colour) {
  constexpr int kCell = Veil::kCellPx;
  static_assert(kCell * kCell == 1 << 10);
  const Four value = Four{} + packed(colour);
  for (int y = 0; y < height_; ++y) {
    const int down = y % kCell;
    const auto edge = [&](int column) {
      return static_cast<uint32_t>(veil.at(column, y / kCell) * (kCell - down) + veil.at(column, y / kCell + 1) * down);
    };
    for (int left = 0; left < width_; left += kCell) {
      const uint32_t first = edge(left / kCell);
      // Unsigned arithmetic wraps, so a falling ramp needs no case of its own.
      const uint32_t step = edge(left / kCell + 1) - first;
      if (first == 0 && step == 0) continue;
      Four shares = first * kCell + Four{0, 1, 2, 3} * step;
      uint32_t* out = row(y) + left;
      const int count = std::min(kCell, width_ - left);
      int x = 0;
      for (; x + 4 <= count; x += 4, shares += 4 * step) store(out + x, mix(load(out + x), value, shares >> 10U));
      for (; x < count; ++x) out[x] = mix(out[x], value[0], shares[0] >> 10U);
    }
  }
}

void SoftwareCanvas::dots(std::span<const geo::Vec2> centres, float side_px, paint::Colour colour) {
  // Antialias by pixel coverage, so that a slow speck glides instead of hopping by pixels.
  const uint32_t value = packed(colour);
  const auto opacity = static_cast<float>(share_of(colour.a));
  const geo::Box room = geo::Box{{}, size()}.grown(-side_px - 1);
  for (const geo::Vec2 centre : centres) {
    if (!room.contains(centre)) continue;
    const geo::Box dot = geo::Box::around(centre, side_px / 2);
    const auto covered = [](int pixel, float from, float to) {
      return std::min(to, static_cast<float>(pixel + 1)) - std::max(from, static_cast<float>(pixel));
    };
    for (auto y = static_cast<int>(dot.min.y); y <= static_cast<int>(dot.max.y); ++y) {
      const float ink = covered(y, dot.min.y, dot.max.y) * opacity;
      uint32_t* out = row(y);
      for (auto x = static_cast<int>(dot.min.x); x <= static_cast<int>(dot.max.x); ++x) {
        out[x] = mix(out[x], value, static_cast<uint32_t>(covered(x, dot.min.x, dot.max.x) * ink));
      }
    }
  }
}

}  // namespace parisians::view
