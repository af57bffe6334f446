#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "parisians/geo/line.hpp"
#include "parisians/paint/tiles.hpp"

namespace parisians::paint {

/// A tile is painted with a margin, so that effects which read their neighbours leave no seam.
inline constexpr int kMarginPx = 4;
inline constexpr int kSidePx = kTilePx + 2 * kMarginPx;
/// Rows are processed in chunks of this width, and untouched chunks are skipped.
inline constexpr int kChunkPx = 32;
inline constexpr int kChunks = kSidePx / kChunkPx;
static_assert(kChunks * kChunkPx == kSidePx && kChunks < 32);

/// Rounds a value that is not negative. Unlike lround, it lets a loop over pixels be vectorised.
constexpr int nearest_whole(float value) {
  return static_cast<int>(value + 0.5F);  // NOLINT(bugprone-incorrect-roundings)
}

/// A coverage mask: how much of each canvas pixel is covered, from 0 to 255.
struct Mask {
  std::vector<uint8_t> values = std::vector<uint8_t>(size_t{kSidePx} * kSidePx);
  std::array<uint32_t, kSidePx> used{};  ///< For each row, a bit for each chunk that is not all 0.

  uint8_t* row(int y) { return &values[static_cast<size_t>(y) * kSidePx]; }
  [[nodiscard]] const uint8_t* row(int y) const { return &values[static_cast<size_t>(y) * kSidePx]; }

  void clear();
  /// Marks pixels [`from`, `to`) of row `y` as written.
  void touch(int y, int from, int to) { used[y] |= (2U << ((to - 1) / kChunkPx)) - (1U << (from / kChunkPx)); }
  void keep_within(const Mask& other);
  void cut_out(const Mask& other);
  /// Sets this mask to `other`, moved by at most kMarginPx.
  void shift_of(const Mask& other, int right, int down);
  /// Sets this mask to one edge of `other`: the pixels whose neighbour at offset (`right`, `down`) is uncovered.
  void edge_of(const Mask& other, int right, int down);

  /// Calls `visit(y, from, to)` for each run of used chunks.
  template <class Visit>
  void for_runs(Visit&& visit) const {
    for (int y = 0; y < kSidePx; ++y) {
      for (uint32_t bits = used[y]; bits != 0;) {
        const int first = __builtin_ctz(bits);
        const int end = first + __builtin_ctz(~(bits >> first));
        visit(y, first * kChunkPx, end * kChunkPx);
        bits &= ~0U << end;
      }
    }
  }
};

/// The caps of a stroke: round, or else flat.
struct Ends {
  bool round_start = true;
  bool round_end = true;
};
inline constexpr Ends kFlat{false, false};

/// An anti-aliasing rasteriser that accumulates any number of shapes, in pixels, into one `Mask` by summing signed
/// areas. Abutting shapes leave no hairline, and the cost follows the number of edges; cairo, by contrast, takes
/// seconds over a tile that shows a whole city.
class Rasteriser {
 public:
  /// Clockwise rings add coverage and anticlockwise rings subtract it; a `sign` of -1 swaps the two.
  void polygon(geo::LineView ring, float sign = 1);
  void stroke(geo::LineView line, float width, Ends ends = {});
  /// A straight line with flat ends.
  void bar(geo::Vec2 a, geo::Vec2 b, float width);
  void disc(geo::Vec2 centre, float radius);

  /// Overwrites `mask` with the accumulated coverage, and resets the rasteriser.
  void take(Mask& mask);
  /// Calls `visit(y, from, to, coverage)` for each row's span, and resets the rasteriser. `coverage[x]` is from 0 to 1.
  /// It costs only as much as the spans, so it suits small shapes, where `take` suits many at once.
  template <class Visit>
  void sweep(Visit&& visit) {
    for (int y = std::exchange(top_, kSidePx), bottom = std::exchange(bottom_, 0); y < bottom; ++y) {
      const auto [from, end] = std::exchange(spans_[y], {});
      if (std::exchange(touched_[y], 0) == 0) continue;
      float* areas = &areas_[static_cast<size_t>(y) * kStride];
      float area = 0;
      for (int x = from; x < end; ++x) coverage_[x] = std::min(std::abs(area += std::exchange(areas[x], 0)), 1.0F);
      // An edge beyond the right of the canvas is dropped, and leaves the row covered to its end.
      const int to = std::abs(area) > 0.004F ? kSidePx : std::min(end, kSidePx);
      for (int x = end; x < to; ++x) coverage_[x] = coverage_[end - 1];
      visit(y, from, to, coverage_.data());
    }
  }

 private:
  static constexpr int kStride = kSidePx + kChunkPx;

  void edge(geo::Vec2 a, geo::Vec2 b, float sign);
  void edge_within(geo::Vec2 top, geo::Vec2 bottom, float sign);
  void side(geo::LineView line, bool forward, float half, bool round_end);

  std::vector<float> areas_ = std::vector<float>(size_t{kStride} * kSidePx);
  std::array<uint32_t, kSidePx> touched_{};
  /// The columns of one row that edges have touched.
  struct Span {
    int from = kSidePx;
    int end = 0;
  };
  std::array<Span, kSidePx> spans_{};
  int top_ = kSidePx;  ///< The rows that edges have touched.
  int bottom_ = 0;
  std::array<float, kStride> coverage_{};
  geo::Line outline_;
};

}  // namespace parisians::paint
