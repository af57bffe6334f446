#include "layers.hpp"

namespace parisians::paint {
namespace {

using city::Picture;

/// The fixed-point unit: a pixel's four filter weights add up to this.
constexpr int kWhole = 64;

/// The filter taps along one axis: the four picture pixels, and their weights, that make one canvas pixel.
struct Taps {
  std::array<int, 4> at{};
  std::array<int16_t, 4> weight{};
};

struct Axis {
  std::vector<Taps> taps;
  int first = 0;  ///< The first picture pixel that is read. `Taps::at` is relative to it.
  int count = 0;
};

/// Computes one axis's Catmull-Rom taps, which keep lines crisp at the usual fourfold enlargement, where a linear
/// filter smears them. The taps depend only on the pixel's position on the sheet, so tiles meet without a seam.
Axis axis_of(int corner_px, double step, double middle, int size) {
  Axis axis{std::vector<Taps>(kSidePx), size};
  int last = 0;
  for (int i = 0; i < kSidePx; ++i) {
    const double place = std::clamp((corner_px + i + 0.5) * step + middle - 0.5, 0.0, size - 1.0);
    const int base = geo::floor_int(place);
    const double t = place - base;
    const int before = geo::round_int(kWhole * t * (t * (2 - t) - 1) / 2);
    const int next = geo::round_int(kWhole * t * (t * (4 - 3 * t) + 1) / 2);
    const int after = geo::round_int(kWhole * t * t * (t - 1) / 2);
    Taps& taps = axis.taps[i];
    taps.weight = {static_cast<int16_t>(before), static_cast<int16_t>(kWhole - before - next - after),
                   static_cast<int16_t>(next), static_cast<int16_t>(after)};
    for (int tap = 0; tap < 4; ++tap) taps.at[tap] = std::clamp(base - 1 + tap, 0, size - 1);
    axis.first = std::min(axis.first, taps.at.front());
    last = std::max(last, taps.at.back());
  }
  axis.count = last - axis.first + 1;
  for (Taps& taps : axis.taps) {
    for (int& at : taps.at) at -= axis.first;
  }
  return axis;
}

/// Decompresses the part of a pyramid level that the taps read, as red, green and blue planes.
std::vector<uint8_t> gather(const Picture& picture, const Picture::Level& level, const Axis& across, const Axis& down) {
  constexpr int kSide = Picture::kTilePx;
  std::vector<uint8_t> window(size_t{3} * across.count * down.count);
  std::vector<uint8_t> tile;
  const int right = across.first + across.count;
  const int bottom = down.first + down.count;
  for (int top = down.first / kSide * kSide; top < bottom; top += kSide) {
    for (int left = across.first / kSide * kSide; left < right; left += kSide) {
      picture.unpack(level, left / kSide, top / kSide, tile);
      const int x = std::max(left, across.first);
      for (size_t plane = 0; plane < 3; ++plane) {
        for (int y = std::max(top, down.first); y < std::min(top + kSide, bottom); ++y) {
          uint8_t* out = &window[(plane * down.count + (y - down.first)) * across.count + (x - across.first)];
          const uint8_t* in = &tile[3 * ((y - top) * kSide + (x - left)) + plane];
          for (int i = 0, count = std::min(left + kSide, right) - x; i < count; ++i) out[i] = in[3 * i];
        }
      }
    }
  }
  return window;
}

void resample(const uint8_t* window, const Axis& across, const Axis& down, uint8_t* plane) {
  std::vector<int16_t> stretched(static_cast<size_t>(down.count) * kSidePx);
  for (size_t y = 0; y < static_cast<size_t>(down.count); ++y) {
    const uint8_t* in = window + y * across.count;
    int16_t* out = &stretched[y * kSidePx];
    for (const auto& [at, weight] : across.taps) {
      *out++ = static_cast<int16_t>(in[at[0]] * weight[0] + in[at[1]] * weight[1] + in[at[2]] * weight[2] +
                                    in[at[3]] * weight[3]);
    }
  }
  for (const Taps taps : down.taps) {
    const auto row = [&](size_t tap) { return &stretched[static_cast<size_t>(taps.at[tap]) * kSidePx]; };
    const std::array in{row(0), row(1), row(2), row(3)};
    for (int x = 0; x < kSidePx; ++x) {
      const int sum =
          in[0][x] * taps.weight[0] + in[1][x] * taps.weight[1] + in[2][x] * taps.weight[2] + in[3][x] * taps.weight[3];
      plane[x] = static_cast<uint8_t>(std::clamp((sum + kWhole * kWhole / 2) / (kWhole * kWhole), 0, 255));
    }
    plane += kSidePx;
  }
}

/// Applies the theme's colour filters to the picture's pixels. The theme's own colours are filtered already.
void filter(Canvas& canvas, const Theme& theme) {
  if (!theme.sepia && !theme.grayscale && !theme.invert) return;
  const std::array planes{canvas.plane(0), canvas.plane(1), canvas.plane(2)};
  for (size_t i = 0; i < size_t{kSidePx} * kSidePx; ++i) {
    const Colour colour = theme.filtered({planes[0][i], planes[1][i], planes[2][i]});
    planes[0][i] = colour.r;
    planes[1][i] = colour.g;
    planes[2][i] = colour.b;
  }
}

/// Darkens the picture under a theme with lamps: it has no lamps of its own to light, and pale prints would vanish.
void bring_night(Canvas& canvas, const Theme& theme) {
  if (theme.lamps.a == 0) return;
  // Moonlight keeps the picture's contrast, where a veil would fog it. It multiplies, so it cannot follow `invert`.
  if (theme.relief.show && !theme.invert) return canvas.glaze(theme.filtered({78, 92, 158, theme.lamps.a}));
  std::array<uint8_t, kSidePx> opacity{};
  opacity.fill(theme.lamps.faded(0.72F).a);
  for (int y = 0; y < kSidePx; ++y) canvas.blend(y, 0, kSidePx, opacity.data(), theme.land);
}

}  // namespace

void paint_picture(TileContext& context, double zoom) {
  const Picture& picture = context.city.picture;
  const geo::Box box = context.city.about.extent.box();
  if (!context.box_m(0).touches(box)) return;
  const Picture::Level& full = picture.levels().front();
  const geo::Vec2 signs = context.theme->mirrored({1, 1});
  const double step_x = signs.x * m_per_px(zoom) * full.width / box.size().x;
  const double step_y = signs.y * m_per_px(zoom) * full.height / box.size().y;
  // The most level pixels per screen pixel. Beyond this, four taps would skip pixels, so a smaller level is used.
  constexpr double kLongestStep = 1.45;
  size_t number = 0;
  double shrink = 1;
  for (; std::abs(step_x) > kLongestStep * shrink && number + 1 < picture.levels().size(); ++number) shrink *= 2;
  const Picture::Level& level = picture.levels()[number];
  const Axis across = axis_of(context.canvas.corner().x, step_x / shrink, full.width / shrink / 2, level.width);
  const Axis down = axis_of(context.canvas.corner().y, step_y / shrink, full.height / shrink / 2, level.height);
  const std::vector<uint8_t> window = gather(picture, level, across, down);
  for (size_t plane = 0; plane < 3; ++plane)
    resample(&window[plane * window.size() / 3], across, down, context.canvas.plane(plane));
  filter(context.canvas, *context.theme);
  bring_night(context.canvas, *context.theme);
}

}  // namespace parisians::paint
