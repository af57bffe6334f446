#include "mask.hpp"

#include <cstring>
#include <utility>

namespace parisians::paint {

using geo::Vec2;

namespace {

constexpr float kSide = kSidePx;

uint8_t coverage(float area) { return static_cast<uint8_t>(nearest_whole(std::min(std::abs(area), 1.0F) * 255)); }

/// Points on the arc about `centre` from `from`, turning clockwise by `radians`, without its ends.
void add_arc(geo::Line& outline, Vec2 centre, Vec2 from, float radians) {
  const int steps = geo::ceil_int(radians * std::sqrt(length(from)) * 0.9F);
  if (steps < 2) return;
  const Vec2 turn = geo::polar(radians / static_cast<float>(steps));
  for (int i = 1; i < steps; ++i) {
    from = from * turn.x + right_of(from) * turn.y;
    outline.push_back(centre + from);
  }
}

}  // namespace

void Mask::clear() {
  for_runs([&](int y, int from, int to) { std::memset(row(y) + from, 0, static_cast<size_t>(to - from)); });
  used.fill(0);
}

void Mask::keep_within(const Mask& other) {
  for_runs([&](int y, int from, int to) {
    uint8_t* here = row(y);
    const uint8_t* there = other.row(y);
    for (int x = from; x < to; ++x) here[x] = std::min(here[x], there[x]);
  });
}

void Mask::cut_out(const Mask& other) {
  other.for_runs([&](int y, int from, int to) {
    uint8_t* here = row(y);
    const uint8_t* there = other.row(y);
    for (int x = from; x < to; ++x) here[x] = std::min(here[x], static_cast<uint8_t>(~there[x]));
  });
}

void Mask::shift_of(const Mask& other, int right, int down) {
  clear();
  for (int y = kMarginPx; y < kSidePx - kMarginPx; ++y) {
    if (other.used[y - down] == 0) continue;
    std::memcpy(row(y) + kMarginPx, other.row(y - down) + kMarginPx - right, kTilePx);
    touch(y, 0, kSidePx);
  }
}

void Mask::edge_of(const Mask& other, int right, int down) {
  clear();
  used = other.used;
  for_runs([&](int y, int from, int to) {
    const uint8_t* here = other.row(y);
    const uint8_t* there = other.row(std::clamp(y + down, 0, kSidePx - 1));
    uint8_t* out = row(y);
    for (int x = std::max(from, kMarginPx), end = std::min(to, kSidePx - kMarginPx); x < end; ++x) {
      out[x] = static_cast<uint8_t>(std::max(here[x], there[x + right]) - there[x + right]);
    }
  });
}

void Rasteriser::polygon(geo::LineView ring, float sign) {
  for (size_t i = 0, j = ring.size() - 1; i < ring.size(); j = i++) edge(ring[j], ring[i], sign);
}

void Rasteriser::bar(Vec2 a, Vec2 b, float width) {
  const Vec2 half = right_of(unit(b - a)) * (width / 2);
  polygon(std::array{a - half, b - half, b + half, a + half});
}

void Rasteriser::disc(Vec2 centre, float radius) {
  outline_.assign({centre + Vec2{radius, 0}});
  add_arc(outline_, centre, {radius, 0}, 2 * geo::kPi);
  polygon(outline_);
}

void Rasteriser::stroke(geo::LineView line, float width, Ends ends) {
  if (line.size() < 2) return;
  outline_.clear();
  side(line, true, width / 2, ends.round_end);
  side(line, false, width / 2, ends.round_start);
  polygon(outline_);
}

/// Appends the left side of a stroke to `outline_`, and the cap at its far end.
void Rasteriser::side(geo::LineView line, bool forward, float half, bool round_end) {
  const auto point = [&](size_t i) { return line[forward ? i : line.size() - 1 - i]; };
  float before = distance(point(0), point(1));
  Vec2 in = unit(point(1) - point(0));
  outline_.push_back(point(0) - right_of(in) * half);
  for (size_t i = 1; i + 1 < line.size(); ++i) {
    const Vec2 at = point(i);
    const float after = distance(at, point(i + 1));
    if (after == 0) continue;
    const Vec2 out = (point(i + 1) - at) / after;
    const float cosine = dot(in, out);
    const float sine = cross(in, out);
    if (cosine > 0.9F && (sine > 0 || -sine * half < std::min(before, after))) {
      outline_.push_back(at - right_of(in + out) * (half / (1 + cosine)));
    } else {
      outline_.push_back(at - right_of(in) * half);
      if (sine > 0) {
        add_arc(outline_, at, -right_of(in) * half, std::atan2(sine, cosine));
      } else {
        outline_.push_back(at);  // Passing through the vertex keeps the inside of a sharp bend covered.
      }
      outline_.push_back(at - right_of(out) * half);
    }
    in = out;
    before = after;
  }
  const Vec2 end = point(line.size() - 1);
  outline_.push_back(end - right_of(in) * half);
  if (round_end) add_arc(outline_, end, -right_of(in) * half, geo::kPi);
}

void Rasteriser::edge(Vec2 a, Vec2 b, float sign) {
  if (a.y > b.y) {
    std::swap(a, b);
    sign = -sign;
  }
  if (!(a.y < b.y) || b.y <= 0 || a.y >= kSide || std::min(a.x, b.x) >= kSide) return;
  if (a.y >= 0 && b.y <= kSide && std::min(a.x, b.x) >= 0 && std::max(a.x, b.x) <= kSide)
    return edge_within(a, b, sign);

  // Clip the edge. A part left of the canvas still adds coverage to its rows, so it is clamped to x = 0, not dropped.
  const double slope = (static_cast<double>(b.x) - a.x) / (static_cast<double>(b.y) - a.y);
  const auto at = [&](double y) {
    return Vec2{static_cast<float>(std::clamp<double>(a.x + (y - a.y) * slope, 0, kSide)), static_cast<float>(y)};
  };
  const double top = std::max(a.y, 0.0F);
  const double bottom = std::min(b.y, kSide);
  if (slope == 0) return edge_within(at(top), at(bottom), sign);
  const double left = std::clamp(a.y - a.x / slope, top, bottom);
  const double right = std::clamp(a.y + (kSide - a.x) / slope, top, bottom);
  edge_within(at(top), at(std::min(left, right)), sign);
  edge_within(at(std::min(left, right)), at(std::max(left, right)), sign);
  edge_within(at(std::max(left, right)), at(bottom), sign);
}

void Rasteriser::edge_within(Vec2 top, Vec2 bottom, float sign) {
  if (!(top.y < bottom.y)) return;
  const float slope = (bottom.x - top.x) / (bottom.y - top.y);
  top_ = std::min(top_, static_cast<int>(top.y));
  bottom_ = std::max(bottom_, std::min(static_cast<int>(bottom.y) + 1, kSidePx));
  Vec2 from = top;
  for (auto y = static_cast<int>(top.y); from.y < bottom.y; ++y) {
    const float next_y = std::min(static_cast<float>(y + 1), bottom.y);
    const Vec2 to{std::clamp(top.x + (next_y - top.y) * slope, 0.0F, kSide), next_y};
    const float height = (to.y - from.y) * sign;
    const float left = std::min(from.x, to.x);
    const float right = std::max(from.x, to.x);
    const auto first = static_cast<int>(left);
    const auto last = static_cast<int>(right);
    float* const areas = &areas_[static_cast<size_t>(y) * kStride];
    // In pixel `x` the edge covers the area to the right of `middle`; in the next pixel it covers the whole width.
    const auto cover = [&](int x, float middle, float share) {
      const float spill = share * (middle - static_cast<float>(x));
      areas[x] += share - spill;
      areas[x + 1] += spill;
    };
    if (first == last) {
      cover(first, (left + right) / 2, height);
    } else {
      const float per_px = height / (right - left);
      for (int x = first; x <= last; ++x) {
        const float enter = std::max(left, static_cast<float>(x));
        const float leave = std::min(right, static_cast<float>(x + 1));
        cover(x, (enter + leave) / 2, (leave - enter) * per_px);
      }
    }
    touched_[y] |= (2U << ((last + 1) / kChunkPx)) - (1U << (first / kChunkPx));
    spans_[y] = {std::min(spans_[y].from, first), std::max(spans_[y].end, last + 2)};
    from = to;
  }
}

void Rasteriser::take(Mask& mask) {
  top_ = kSidePx;
  bottom_ = 0;
  spans_.fill({});
  for (int y = 0; y < kSidePx; ++y) {
    const uint32_t touched = std::exchange(touched_[y], 0);
    const uint32_t stale = std::exchange(mask.used[y], 0);
    if ((touched | stale) == 0) continue;
    float* areas = &areas_[static_cast<size_t>(y) * kStride];
    uint8_t* out = mask.row(y);
    float area = 0;
    for (int chunk = 0; chunk < kChunks; ++chunk, areas += kChunkPx, out += kChunkPx) {
      const uint32_t bit = 1U << chunk;
      if ((touched & bit) != 0) {
        // A prefix sum in groups of four, to shorten the chain of dependent additions.
        std::array<float, kChunkPx> sums{};
        for (int x = 0; x < kChunkPx; x += 4) {
          const float two = areas[x] + areas[x + 1];
          sums[x] = area + areas[x];
          sums[x + 1] = area + two;
          sums[x + 2] = area + (two + areas[x + 2]);
          sums[x + 3] = area += two + (areas[x + 2] + areas[x + 3]);
        }
        for (int x = 0; x < kChunkPx; ++x) out[x] = coverage(sums[x]);
        std::memset(areas, 0, kChunkPx * sizeof(float));
        mask.used[y] |= bit;
      } else if (const uint8_t value = coverage(area); value != 0 || (stale & bit) != 0) {
        std::memset(out, value, kChunkPx);
        mask.used[y] |= value != 0 ? bit : 0;
      }
    }
    areas[0] = areas[1] = 0;
  }
}

}  // namespace parisians::paint
