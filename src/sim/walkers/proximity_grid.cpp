#include "parisians/sim/walkers/proximity_grid.hpp"

#include <bit>
#include <cstring>
#include "parisians/base/prefetch.hpp"

namespace parisians::sim {

using geo::Vec2;

namespace {

constexpr int kSquareShift = Point::kShift + 5;
constexpr int kStepShift = 2;
constexpr float kForEver = 1e9F;
constexpr size_t kThrong = 500000;

/// Four SIMD lanes. Each lane rounds as a scalar would, so every processor gives the same result.
using Floats = float __attribute__((vector_size(16)));
using Ints = int32_t __attribute__((vector_size(16)));
using Words = uint32_t __attribute__((vector_size(16)));
using Halves = uint16_t __attribute__((vector_size(16)));

template <class Lanes>
Lanes load(const void* from) {
  Lanes lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

Floats least(Floats a, Floats b) { return a < b ? a : b; }
Floats most(Floats a, Floats b) { return a > b ? a : b; }

/// Subtracts `less` from eight 16-bit values and converts them to floats: the even-indexed four, then the odd-indexed.
std::array<Floats, 2> widened(const int16_t* eight, int32_t less) {
  const auto pairs = std::bit_cast<Words>(load<Halves>(eight) - static_cast<uint16_t>(less));
  return {__builtin_convertvector(std::bit_cast<Ints>(pairs << 16U) >> 16, Floats),
          __builtin_convertvector(std::bit_cast<Ints>(pairs) >> 16, Floats)};
}

/// The index in Square::ends of the leg at `place`. The end times are permuted to match the order that `widened` gives.
constexpr size_t end_of(size_t place) { return place / 8 * 8 + place % 2 * 4 + place % 8 / 2; }

Vec2 velocity_of(const Leg& leg) {
  return leg.from.step_to(leg.to) / static_cast<float>(std::max<int>(leg.duration_ms, 1));
}

/// The squared distance of closest approach while both legs last. The first kSoonestMs are ignored, since no choice of
/// leg can help two walkers who start close and move apart. The time is extended by kMomentMs, which a walker needs
/// afterwards to turn aside.
Floats closest(Floats x, Floats y, Floats closing_x, Floats closing_y, Floats lasts_ms) {
  constexpr float kSoonestMs = 250;
  constexpr float kMomentMs = 900;
  const Floats ideal_ms = -(x * closing_x + y * closing_y) / (closing_x * closing_x + closing_y * closing_y + 1e-9F);
  const Floats when_ms = least(most(ideal_ms, Floats{} + kSoonestMs), lasts_ms + kMomentMs);
  x += closing_x * when_ms;
  y += closing_y * when_ms;
  return x * x + y * y;
}

}  // namespace

float Neighbours::clearance(const Leg& leg) const {
  const Vec2 from = origin_.step_to(leg.from);
  const Vec2 velocity = velocity_of(leg);
  Floats nearest = Floats{} + kForEver;
  for (size_t i = 0; i < count_; i += 4) {
    nearest =
        least(nearest, closest(load<Floats>(&x_[i]) - from.x, load<Floats>(&y_[i]) - from.y,
                               load<Floats>(&east_[i]) - velocity.x, load<Floats>(&south_[i]) - velocity.y,
                               least(load<Floats>(&lasts_ms_[i]), Floats{} + static_cast<float>(leg.duration_ms))));
  }
  return std::sqrt(std::min({nearest[0], nearest[1], nearest[2], nearest[3]}));
}

ProximityGrid::ProximityGrid(const city::GroundFrame& frame, size_t leaders, TimeMs start)
    : columns_(static_cast<uint32_t>(frame.columns >> (kSquareShift - Point::kShift)) + 2),
      start_(start - Leg::kLongestMs),
      is_throng_(leaders > kThrong),
      squares_(std::clamp<size_t>(leaders / 3, size_t{4} * columns_, 200000) | 1U) {}

uint32_t ProximityGrid::square_of(int32_t x, int32_t y) const {
  return (static_cast<uint32_t>(y >> kSquareShift) * columns_ + static_cast<uint32_t>(x >> kSquareShift)) %
         static_cast<uint32_t>(squares_.size());
}

std::array<const ProximityGrid::Square*, 4> ProximityGrid::about(Point at) const {
  constexpr int32_t kHalf = 1 << (kSquareShift - 1);
  const auto wrapped = [&](size_t square) {
    return &squares_[square < squares_.size() ? square : square - squares_.size()];
  };
  const size_t first = square_of(std::max(at.x - kHalf, 0), std::max(at.y - kHalf, 0));
  return {wrapped(first), wrapped(first + 1), wrapped(first + columns_), wrapped(first + columns_ + 1)};
}

template <class Visit>
void ProximityGrid::for_heeded(Point at, Visit&& visit) const {
  const std::array<const Square*, 4> squares =
      is_throng_ ? std::array<const Square*, 4>{&squares_[square_of(at.x, at.y)]} : about(at);
  for (const Square* square : std::span(squares).first(is_throng_ ? 1 : squares.size())) visit(square);
}

ProximityGrid::Entry ProximityGrid::of(const Leg& leg) const {
  const auto speed = [](float per_ms) { return static_cast<int16_t>(std::clamp(per_ms * 1000, -32000.0F, 32000.0F)); };
  return {square_of(leg.middle().x, leg.middle().y),
          (clock(leg.end()) & ~1U) | static_cast<uint32_t>(leg.level),
          static_cast<int16_t>(leg.to.x >> kStepShift),
          static_cast<int16_t>(leg.to.y >> kStepShift),
          speed(velocity_of(leg).x),
          speed(velocity_of(leg).y)};
}

void ProximityGrid::post(std::span<const Entry> entries, TimeMs now) {
  constexpr size_t kAhead = 10;
  // A leg that has ended, even so long ago that the clock has wrapped, has no life left.
  const auto life_left = [&](uint32_t ends) {
    return ends - clock(now) <= 2 * Leg::kLongestMs ? ends - clock(now) : 0;
  };
  for (size_t i = 0; i < entries.size(); ++i) {
    const Square& soon = squares_[entries[std::min(i + kAhead, entries.size() - 1)].square];
    for (const void* line : std::initializer_list<const void*>{&soon.ends, &soon.x, &soon.east}) base::prefetch(line);
    const Entry& entry = entries[i];
    Square& square = squares_[entry.square];
    uint32_t least_left = UINT32_MAX;
    for (uint32_t end = 0; end < kPlaces; ++end)
      least_left = std::min(least_left, life_left(square.ends[end]) << 4U | end);
    const size_t end = least_left % kPlaces;
    const size_t place = end / 8 * 8 + end % 4 * 2 + end % 8 / 4;
    square.ends[end] = entry.ends;
    square.x[place] = entry.x;
    square.y[place] = entry.y;
    square.east[place] = entry.east;
    square.south[place] = entry.south;
  }
}

void ProximityGrid::withdraw(std::span<const Entry> stands, TimeMs now) {
  for (const Entry& stand : stands) {
    Square& square = squares_[stand.square];
    for (size_t place = 0; place < kPlaces; ++place) {
      if (square.x[place] == stand.x && square.y[place] == stand.y && square.east[place] == 0 &&
          square.south[place] == 0)
        square.ends[end_of(place)] = clock(now - kTickMs);
    }
  }
}

void ProximityGrid::prefetch(Point middle) const {
  for_heeded(middle, [](const Square* square) {
    for (const void* line : std::initializer_list<const void*>{&square->ends, &square->x, &square->east})
      base::prefetch(line);
  });
}

void ProximityGrid::gather(const Leg& leg, float within, Neighbours& neighbours) const {
  const Vec2 velocity = velocity_of(leg);
  const uint32_t starts = (clock(leg.start) & ~1U) | static_cast<uint32_t>(leg.level);
  size_t count = 0;
  for_heeded(leg.middle(), [&](const Square* square) {
    for (size_t first = 0; first < kPlaces; first += 8) {
      std::array<Ints, 2> left_ms{};
      std::array<Ints, 2> is_live{};
      for (size_t half = 0; half < 2; ++half) {
        left_ms[half] = std::bit_cast<Ints>(load<Words>(&square->ends[first + 4 * half]) - starts);
        // A leg that ends within this tick has not been replaced yet, so it still counts. A leg that ends exactly when
        // `leg` starts is the leader's own.
        is_live[half] = (left_ms[half] > -static_cast<int32_t>(kTickMs)) & (left_ms[half] != 0) &
                        (left_ms[half] <= Leg::kLongestMs) & ((left_ms[half] & 1) == 0);
      }
      const auto any = std::bit_cast<std::array<uint64_t, 2>>(is_live[0] | is_live[1]);
      if ((any[0] | any[1]) == 0) continue;
      const auto end_x = widened(&square->x[first], leg.from.x >> kStepShift);
      const auto end_y = widened(&square->y[first], leg.from.y >> kStepShift);
      const auto east_per_s = widened(&square->east[first], 0);
      const auto south_per_s = widened(&square->south[first], 0);
      for (size_t half = 0; half < 2; ++half) {
        const Floats left = __builtin_convertvector(left_ms[half], Floats);
        const Floats east = east_per_s[half] * 1e-3F;
        const Floats south = south_per_s[half] * 1e-3F;
        const Floats x = end_x[half] * (1 << kStepShift) - east * left;
        const Floats y = end_y[half] * (1 << kStepShift) - south * left;
        // Assume that a standing walker stays put. A stand at this leg's very start is the leader's own, cut short.
        const Ints stands = (east == 0) & (south == 0);
        const Floats lasts_ms = stands ? Floats{} + kForEver : left;
        const Ints is_near =
            is_live[half] & ~(stands & (x == 0) & (y == 0)) &
            (closest(x, y, east - velocity.x, south - velocity.y,
                     least(lasts_ms, Floats{} + static_cast<float>(leg.duration_ms))) < within * within);
        const Ints lanes = is_near & Ints{1, 2, 4, 8};
        for (auto bits = static_cast<unsigned>(lanes[0] | lanes[1] | lanes[2] | lanes[3]);
             bits != 0 && count < Neighbours::kMost; bits &= bits - 1, ++count) {
          const int lane = std::countr_zero(bits);
          neighbours.x_[count] = x[lane];
          neighbours.y_[count] = y[lane];
          neighbours.east_[count] = east[lane];
          neighbours.south_[count] = south[lane];
          neighbours.lasts_ms_[count] = lasts_ms[lane];
        }
      }
    }
  });
  neighbours.origin_ = leg.from;
  neighbours.count_ = count;
  // Pad the last SIMD vector with neighbours that are far away.
  for (Neighbours::Column* column : {&neighbours.y_, &neighbours.east_, &neighbours.south_, &neighbours.lasts_ms_})
    std::fill_n(&(*column)[count], 4, 0.0F);
  std::fill_n(&neighbours.x_[count], 4, kForEver);
}

std::optional<Point> ProximityGrid::walking_near(Point at, float within, TimeMs now) const {
  for (const Square* square : about(at)) {
    for (size_t place = 0; place < kPlaces; ++place) {
      const uint32_t left_ms = square->ends[end_of(place)] - clock(now);
      const Vec2 velocity{static_cast<float>(square->east[place]), static_cast<float>(square->south[place])};
      if (left_ms > Leg::kLongestMs || velocity == Vec2{}) continue;
      const auto to_end = [](int16_t end, int32_t from) {
        return static_cast<float>(static_cast<int16_t>(end - (from >> kStepShift)) * (1 << kStepShift));
      };
      const Vec2 away = Vec2{to_end(square->x[place], at.x), to_end(square->y[place], at.y)} -
                        velocity * (static_cast<float>(left_ms) / 1000);
      if (length(away) < within) return Point{at.x + geo::round_int(away.x), at.y + geo::round_int(away.y)};
    }
  }
  return std::nullopt;
}

}  // namespace parisians::sim
