#include "patterns.hpp"

#include "mask.hpp"

namespace parisians::paint {

using geo::clamp01;
using geo::Vec2;

namespace {

/// Tileable `cloud` noise, with `across` features along each side of a pattern.
float tiled_cloud(int x, int y, int period_px, int across, uint32_t salt) {
  const float scale = static_cast<float>(across) / static_cast<float>(period_px);
  return geo::value_noise(static_cast<float>(x) * scale, static_cast<float>(y) * scale, salt, across);
}

/// A pattern with a randomly offset mark in `share` of a grid's squares. `mark` maps an offset from the mark's centre
/// to a tone.
template <class Mark>
Pattern scatter(int square_px, int squares, float share, float reach_px, Mark mark) {
  return {square_px * squares, [=](int x, int y) {
            const int column = x / square_px;
            const int row = y / square_px;
            if (geo::speckle(column, row, 1) > share) return 0.0F;
            const float play_px = static_cast<float>(square_px - 1) - 2 * reach_px;
            const Vec2 middle{reach_px + play_px * geo::speckle(column, row, 2),
                              reach_px + play_px * geo::speckle(column, row, 3)};
            return mark(Vec2{static_cast<float>(x % square_px), static_cast<float>(y % square_px)} - middle);
          }};
}

float line_tone(Vec2 at, Vec2 a, Vec2 b) { return clamp01(0.9F - distance(at, geo::nearest_on_segment(a, b, at))); }

}  // namespace

Pattern::Pattern(int period_px, const std::function<float(int, int)>& tone)
    : period_(period_px), stride_(static_cast<size_t>(period_px + kSidePx)), values_(stride_ * period_px) {
  for (int y = 0; y < period_; ++y) {
    uint8_t* row = &values_[y * stride_];
    for (int x = 0; x < period_; ++x) row[x] = static_cast<uint8_t>(nearest_whole(clamp01(tone(x, y)) * 255));
    for (auto x = static_cast<size_t>(period_); x < stride_; ++x) row[x] = row[x - period_];
  }
}

const Patterns& Patterns::shared() {
  static const Patterns patterns{
      .grain{211, [](int x, int y) { return 0.55F * geo::speckle(x, y, 4) + 0.45F * tiled_cloud(x, y, 211, 84, 5); }},
      .fibres{263,
              [](int x, int y) {
                // Laid paper: fine wires across, under a cloudy pulp.
                const float wire = tiled_cloud(x / 9 * 2, y, 263, 130, 6);
                return 0.35F * wire + 0.65F * tiled_cloud(x, y, 263, 37, 7);
              }},
      .wash{397,
            [](int x, int y) {
              return 1.3F * (0.6F * tiled_cloud(x, y, 397, 6, 8) + 0.4F * tiled_cloud(x, y, 397, 19, 9)) - 0.15F;
            }},
      .hatch{4, [](int x, int y) { return (x + y) % 4 == 0 ? 1.0F : ((x + y) % 2 == 1 ? 0.16F : 0.0F); }},
      .rules{4, [](int, int y) { return y == 0 ? 1.0F : 0.0F; }},
      .stipple = scatter(5, 47, 0.62F, 1, [](Vec2 at) { return clamp01(1.05F - length(at)); }),
      .tufts = scatter(23, 17, 0.45F, 5,
                       [](Vec2 at) {
                         return std::max({line_tone(at, {0, 2}, {0.3F, -3}), line_tone(at, {-1.8F, 2}, {-3.4F, -1.2F}),
                                          line_tone(at, {1.8F, 2}, {3.6F, -1.4F})});
                       }),
      .crosses = scatter(13, 19, 0.7F, 4,
                         [](Vec2 at) {
                           return std::max(line_tone(at, {0, -3}, {0, 3}), line_tone(at, {-1.8F, -1}, {1.8F, -1}));
                         }),
      .setts{14, [](int x, int y) { return x % 7 == 0 && y % 7 == 0 && (x + y) % 14 == 0 ? 1.0F : 0.0F; }},
      .furrows{84, [](int x, int y) { return y % 6 == 0 && geo::speckle(x / 3, y, 10) < 0.8F ? 1.0F : 0.0F; }},
      .reeds = scatter(19, 11, 0.7F, 7,
                       [](Vec2 at) {
                         return std::max({line_tone(at, {-6, 3}, {6, 3}), line_tone(at, {0, 2}, {0, -3}),
                                          line_tone(at, {-2, 2}, {-3, -1}), line_tone(at, {2, 2}, {3, -1})});
                       }),
  };
  return patterns;
}

}  // namespace parisians::paint
