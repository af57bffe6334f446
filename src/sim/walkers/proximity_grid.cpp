#include "parisians/sim/walkers/proximity_grid.hpp"

#include <bit>

#include "parisians/base/prefetch.hpp"
#include "simd.hpp"

namespace parisians::sim {

using geo::Vec2;

namespace {

constexpr int kSquareShift = Point::kShift + 5;
constexpr int kStepShift = 2;
/// A longer leg is stored in parts, so no entry reaches further from its middle than half of this.
constexpr int32_t kLongestPart = 16 * Point::kPerCell;
constexpr uint32_t kFlagBits = 3;
constexpr uint32_t kLifeBits = 17;
constexpr uint32_t kLongestLifeMs = (1U << kLifeBits) - 1;
static_assert(kLongestLifeMs >= 2 * Leg::kLongestMs);

bool lasts_until(uint32_t ends, uint32_t time) { return (ends | kFlagBits) - time <= kLongestLifeMs; }

constexpr uint32_t hidden_from(city::Level level) { return 1U << static_cast<uint32_t>(level); }

int16_t in_steps(int32_t points) { return static_cast<int16_t>(points >> kStepShift); }

/// The length of the run that follows one of `count` blocks. Few lengths are used, so that freed runs are reused.
uint32_t next_length(uint32_t count) { return count < 4 ? count + 1 : count + std::bit_floor(count) / 2; }

}  // namespace

ProximityGrid::ProximityGrid(const city::GroundMap& ground, size_t leaders, TimeMs start)
    : ground_(ground),
      columns_((ground.frame().columns >> (kSquareShift - Point::kShift)) + 1),
      rows_((ground.frame().rows >> (kSquareShift - Point::kShift)) + 1),
      points_per_m_(Point::kPerCell / ground.frame().cell_m),
      start_(start - Leg::kLongestMs),
      squares_(static_cast<size_t>(columns_) * static_cast<size_t>(rows_)) {
  blocks_.reserve(leaders / 2);
}

void ProximityGrid::encode(const Leg& leg, uint32_t leader, std::vector<Entry>& entries) const {
  const int parts = std::max(std::abs(leg.to.x - leg.from.x), std::abs(leg.to.y - leg.from.y)) / kLongestPart + 1;
  const uint32_t hidden = ground_.is_one_level(leg.to.cell()) ? 0 : kFlagBits ^ hidden_from(leg.level);
  Leg part{.to = leg.from, .start = leg.start};
  for (int number = 1; number <= parts; ++number) {
    const TimeMs ends = number == parts ? leg.end() : leg.start + leg.duration_ms * number / parts;
    part = {part.to, leg.at(ends), part.end(), static_cast<uint16_t>(ends - part.end())};
    const int column = std::clamp(part.middle().x >> kSquareShift, 0, columns_ - 1);
    const int row = std::clamp(part.middle().y >> kSquareShift, 0, rows_ - 1);
    entries.push_back({static_cast<uint32_t>(row * columns_ + column),
                       (clock(ends) & ~kFlagBits) | hidden,
                       static_cast<uint16_t>((part.duration_ms & ~1U) | (number < parts ? 1U : 0U)),
                       static_cast<uint16_t>(leader),
                       {in_steps(part.from.x), in_steps(part.from.y), in_steps(part.to.x), in_steps(part.to.y)}});
  }
}

void ProximityGrid::resize(Square& square, uint32_t count, uint32_t from) {
  Square run;
  run.count = count & kMostBlocks;
  if (free_runs_[count].empty()) {
    run.first = blocks_.size() & 0xFFFFFFU;
    blocks_.resize(blocks_.size() + count);
  } else {
    run.first = free_runs_[count].back() & 0xFFFFFFU;
    free_runs_[count].pop_back();
  }
  for (Block& block : blocks_of(run)) block.ends.fill(from - kLongestLifeMs);
  size_t filled = 0;
  for (const Block& old : blocks_of(square)) {
    for (size_t place = 0; place < kPlaces; ++place) {
      if (!lasts_until(old.ends[place], from)) continue;
      Block& block = blocks_of(run)[filled / kPlaces];
      const size_t to = filled++ % kPlaces;
      block.ends[to] = old.ends[place];
      block.duration_ms[to] = old.duration_ms[place];
      block.owner[to] = old.owner[place];
      for (size_t axis = 0; axis < old.line.size(); ++axis) block.line[axis][to] = old.line[axis][place];
    }
  }
  if (square.count > 0) free_runs_[square.count].push_back(square.first);
  square = run;
}

void ProximityGrid::post(std::span<const Entry> entries, TimeMs now) {
  constexpr size_t kAhead = 8;
  const uint32_t next_tick = clock(now + kTickMs);
  const auto vacancy_in = [&](Square square) -> std::pair<Block*, size_t> {
    for (Block& block : blocks_of(square)) {
      unsigned vacant = 0;
      for (size_t place = 0; place < kPlaces; ++place)
        vacant |= (lasts_until(block.ends[place], next_tick) ? 0U : 1U) << place;
      if (vacant != 0) return {&block, std::countr_zero(vacant)};
    }
    return {};
  };
  for (size_t i = 0; i < entries.size(); ++i) {
    base::prefetch(&squares_[entries[std::min(i + 2 * kAhead, entries.size() - 1)].square]);
    const Block* soon = blocks_.data() + squares_[entries[std::min(i + kAhead, entries.size() - 1)].square].first;
    for (size_t line = 0; line < 4; ++line) base::prefetch(reinterpret_cast<const char*>(soon) + 64 * line);
    const Entry& entry = entries[i];
    Square& square = squares_[entry.square];
    auto [block, place] = vacancy_in(square);
    if (block == nullptr) {
      if (square.count == kMostBlocks) continue;
      resize(square, std::min(next_length(square.count), kMostBlocks), next_tick);
      std::tie(block, place) = vacancy_in(square);
    }
    block->ends[place] = entry.ends;
    block->duration_ms[place] = entry.duration_ms;
    block->owner[place] = entry.owner;
    for (size_t axis = 0; axis < entry.line.size(); ++axis) block->line[axis][place] = entry.line[axis];
  }
}

void ProximityGrid::withdraw(std::span<const Entry> stands, TimeMs now) {
  for (const Entry& stand : stands) {
    for (Block& block : blocks_of(squares_[stand.square])) {
      for (size_t place = 0; place < kPlaces; ++place) {
        if (block.owner[place] == stand.owner) block.ends[place] = clock(now - Leg::kLongestMs);
      }
    }
  }
}

void ProximityGrid::sweep(TimeMs now) {
  constexpr size_t kTicksToSweepAll = 400;
  const uint32_t next_tick = clock(now + kTickMs);
  for (size_t left = squares_.size() / kTicksToSweepAll + 1; left > 0; --left) {
    Square& square = squares_[swept_ = swept_ + 1 < squares_.size() ? swept_ + 1 : 0];
    size_t live = 0;
    for (Block& block : blocks_of(square)) {
      // An ended leg is made to have ended lately, or it would come back to life when the clock wraps.
      for (uint32_t& ends : block.ends) {
        live += lasts_until(ends, next_tick) ? 1 : 0;
        ends = lasts_until(ends, next_tick) ? ends : next_tick - kLongestLifeMs;
      }
    }
    uint32_t needed = 0;
    while (needed * kPlaces < live + live / 2) needed = next_length(needed);
    if (needed < square.count) resize(square, needed, next_tick);
  }
}

/// Visits each square that may hold a leg which enters the box from `min` to `max`.
template <class Visit>
void ProximityGrid::for_squares(Point min, Point max, Visit&& visit) const {
  constexpr int32_t kReach = kLongestPart / 2;
  const int32_t left = std::max(min.x - kReach, 0) >> kSquareShift;
  const int32_t right = std::min((max.x + kReach) >> kSquareShift, columns_ - 1);
  const int32_t bottom = std::min((max.y + kReach) >> kSquareShift, rows_ - 1);
  for (int32_t row = std::max(min.y - kReach, 0) >> kSquareShift; row <= bottom; ++row) {
    for (int32_t column = left; column <= right; ++column)
      visit(squares_[static_cast<size_t>(row * columns_ + column)]);
  }
}

/// Calls `visit(block, place)` for each live leg whose own box meets that from `min` to `max`, until it returns false.
/// With a `viewer`, it leaves out their own legs and those that are hidden from their level.
template <class Visit>
void ProximityGrid::for_legs(Point min, Point max, TimeMs now, const Viewer* viewer, Visit&& visit) const {
  using simd::Halves;
  using simd::Shorts;
  const std::array corner{static_cast<uint16_t>(in_steps(min.x)), static_cast<uint16_t>(in_steps(min.y))};
  const std::array size{in_steps(max.x - min.x), in_steps(max.y - min.y)};
  const uint32_t tick = clock(now);
  const auto wanted_in = [&](const Block& block) {
    const auto ends = simd::load<simd::EightWords>(block.ends.data());
    auto faults = ((ends | kFlagBits) - tick) >> kLifeBits;
    if (viewer != nullptr) faults |= ends & hidden_from(viewer->leg.level);
    Shorts meets = Shorts{1, 2, 4, 8, 16, 32, 64, 128} & (__builtin_convertvector(faults, Shorts) == 0);
    if (viewer != nullptr) meets &= simd::load<Halves>(block.owner.data()) != static_cast<uint16_t>(viewer->leader);
    for (size_t axis = 0; axis < 2; ++axis) {
      const auto from = std::bit_cast<Shorts>(simd::load<Halves>(block.line[axis].data()) - corner[axis]);
      const auto to = std::bit_cast<Shorts>(simd::load<Halves>(block.line[axis + 2].data()) - corner[axis]);
      meets &= (simd::most(from, to) >= 0) & (simd::least(from, to) <= size[axis]);
    }
    const auto halves = std::bit_cast<std::array<uint64_t, 2>>(meets);
    // The product adds the four fields of 16 bits into the highest.
    return (halves[0] | halves[1]) * 0x0001000100010001U >> 48U;
  };
  for_squares(min, max, [&](Square square) { prefetch(square); });
  bool goes_on = true;
  for_squares(min, max, [&](Square square) {
    // Eight blocks share one loop over their bits, as each loop ends in a mispredicted branch.
    for (uint32_t first = 0; first < square.count && goes_on; first += 8) {
      const Block* const blocks = blocks_.data() + square.first + first;
      uint64_t bits = 0;
      for (uint32_t i = 0, count = std::min<uint32_t>(square.count - first, 8); i < count; ++i)
        bits |= wanted_in(blocks[i]) << (i * kPlaces);
      for (; bits != 0; bits &= bits - 1) {
        const auto bit = static_cast<size_t>(std::countr_zero(bits));
        goes_on &= visit(blocks[bit / kPlaces], bit % kPlaces);
      }
    }
  });
}

inline void ProximityGrid::prefetch(Square square) const {
  constexpr uint32_t kMostBlocksAhead = 8;
  for (const Block& block :
       std::span(blocks_.data() + square.first, std::min<uint32_t>(square.count, kMostBlocksAhead))) {
    base::prefetch(&block.ends);
    base::prefetch(&block.owner);
  }
}

void ProximityGrid::prefetch_squares(Point middle) const {
  constexpr int32_t kHalf = kLongestPart / 2;
  for_squares({middle.x, middle.y - kHalf}, {middle.x, middle.y + kHalf},
              [](const Square& square) { base::prefetch(&square); });
}

void ProximityGrid::prefetch_legs(Point middle) const {
  constexpr int32_t kHalf = kLongestPart * 3 / 8;
  for_squares({middle.x - kHalf, middle.y - kHalf}, {middle.x + kHalf, middle.y + kHalf},
              [&](Square square) { prefetch(square); });
}

bool ProximityGrid::gather(const Viewer& viewer, Point from, Point to, float within_m, Neighbours& neighbours) const {
  const Leg& leg = viewer.leg;
  const auto within = static_cast<int32_t>(within_m * points_per_m_);
  const float step_m = (1 << kStepShift) / points_per_m_;
  const uint32_t starts = clock(leg.start);
  bool has_room = true;
  neighbours.clear();
  for_legs({std::min(from.x, to.x) - within, std::min(from.y, to.y) - within},
           {std::max(from.x, to.x) + within, std::max(from.y, to.y) + within}, viewer.now, &viewer,
           [&](const Block& block, size_t place) {
             const uint32_t ends = block.ends[place];
             const auto metres = [&](size_t axis, int32_t origin) {
               return static_cast<float>(static_cast<int16_t>(block.line[axis][place] - in_steps(origin))) * step_m;
             };
             const auto left_ms = static_cast<int32_t>(ends - starts);
             return has_room = neighbours.add({{metres(0, leg.from.x), metres(1, leg.from.y)},
                                               {metres(2, leg.from.x), metres(3, leg.from.y)},
                                               static_cast<float>(left_ms - block.duration_ms[place]) * 1e-3F,
                                               static_cast<float>(left_ms) * 1e-3F,
                                               block.duration_ms[place] % 2 != 0});
           });
  neighbours.complete();
  return has_room;
}

std::optional<Point> ProximityGrid::walking_near(Point at, float within_m, TimeMs now) const {
  const auto within = static_cast<int32_t>(within_m * points_per_m_);
  std::optional<Point> found;
  for_legs({at.x - within, at.y - within}, {at.x + within, at.y + within}, now, nullptr,
           [&](const Block& block, size_t place) {
             const auto near = [&](size_t axis, int32_t origin) {
               return origin + static_cast<int16_t>(block.line[axis][place] - in_steps(origin)) * (1 << kStepShift);
             };
             const uint16_t duration_ms = block.duration_ms[place];
             const Leg leg{{near(0, at.x), near(1, at.y)},
                           {near(2, at.x), near(3, at.y)},
                           now + static_cast<int32_t>(block.ends[place] - clock(now)) - duration_ms,
                           duration_ms};
             if (!found && leg.from != leg.to && length(at.step_to(leg.at(now))) < static_cast<float>(within))
               found = leg.at(now);
             return !found;
           });
  return found;
}

}  // namespace parisians::sim
