#include "parisians/sim/walkers/look.hpp"

#include <sys/auxv.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "parisians/base/prefetch.hpp"

// Highway compiles this file once for each instruction set, and picks one when the program starts.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "walkers/look.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace parisians::sim::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using city::GroundMap;

constexpr int kStrip = GroundMap::kStripWidth;

#if HWY_TARGET == HWY_SCALAR

uint8_t score_window(const GroundMap& ground, const LookTables& tables, const Look& request, LookScratch& scratch) {
  const int radius = tables.weights.radius;
  const city::Cell centre = request.from.cell();
  std::fill(scratch.scores.begin(), scratch.scores.end(), 0);
  for (int down = -radius; down <= radius; ++down) {
    for (int right = -radius; right <= radius; ++right) {
      const size_t at = tables.index(right, down);
      const uint8_t heat =
          (*request.heat)[static_cast<size_t>(ground.at(request.level, {centre.x + right, centre.y + down}))];
      scratch.heat[at] = heat;
      if (heat == 0 || tables.distances()[at] >= request.reach) continue;
      scratch.scores[at] =
          static_cast<uint8_t>(heat + tables.cone(request.goal)[at] + tables.noise(request.random_bits, at));
    }
  }
  return std::ranges::max(scratch.scores);
}

uint8_t highest_score(const LookScratch& scratch) { return std::ranges::max(scratch.scores); }

uint32_t cells_scoring(const uint8_t* scores, uint8_t score) {
  uint32_t cells = 0;
  for (int i = 0; i < kStrip; ++i) cells |= uint32_t{scores[i] == score} << i;
  return cells;
}

void keep_only(uint32_t cells, uint8_t* scores) {
  for (int i = 0; i < kStrip; ++i) scores[i] = ((cells >> i) & 1U) != 0 ? scores[i] : 0;
}

#else

using Tag = hn::CappedTag<uint8_t, kStrip>;

/// Highway 1.0 cannot reduce bytes, so they are folded into 16-bit lanes first.
HWY_INLINE uint8_t highest_lane(hn::Vec<Tag> lanes) {
  const hn::Repartition<uint16_t, Tag> pairs;
  const auto folded =
      hn::Max(hn::ShiftRight<8>(hn::BitCast(pairs, lanes)), hn::And(hn::BitCast(pairs, lanes), hn::Set(pairs, 255)));
  return static_cast<uint8_t>(hn::GetLane(hn::MaxOfLanes(pairs, folded)));
}

/// Scores every cell of the window, two rows at a time, and returns the highest.
uint8_t score_window(const GroundMap& ground, const LookTables& tables, const Look& request, LookScratch& scratch) {
  const Tag d;
  const size_t lanes = hn::Lanes(d);
  const int radius = tables.weights.radius;
  const size_t stride = tables.stride;
  const int left = request.from.cell().x - radius;
  const int top = request.from.cell().y - radius;
  const uint8_t* const cone = tables.cone(request.goal);
  const uint8_t* const distances = tables.distances();
  const uint8_t* const noise_a = tables.noise_stretch(request.random_bits, 0);
  const uint8_t* const noise_b = tables.noise_stretch(request.random_bits, 1);
  const uint8_t* const row_pairs = ground.column(0);
  uint8_t* const heats = scratch.heat.data();
  uint8_t* const scores = scratch.scores.data();
  const auto heat_table = hn::LoadDup128(d, request.heat->data());
  const auto levels = hn::Set(d, tables.noise_levels);
  const auto reach = hn::Set(d, static_cast<uint8_t>(std::clamp(request.reach, 0, 255)));
  const auto zero = hn::Zero(d);

  auto highest = zero;
  const auto score_row = [&](hn::Vec<Tag> classes, size_t at) HWY_ATTR __attribute__((always_inline)) {
    const auto heat = hn::TableLookupBytes(heat_table, classes);
    const auto sum = hn::Add(hn::LoadU(d, noise_a + at), hn::LoadU(d, noise_b + at));
    // `sum % levels`: the subtraction wraps to a large value when `sum < levels`.
    const auto noise = hn::Min(sum, hn::Sub(sum, levels));
    const auto score = hn::Add(hn::Add(hn::LoadU(d, cone + at), noise), heat);
    const auto allowed = hn::Min(heat, hn::SaturatedSub(reach, hn::LoadU(d, distances + at)));
    hn::StoreU(heat, d, heats + at);
    const auto kept = hn::IfThenZeroElse(hn::Eq(allowed, zero), score);
    hn::StoreU(kept, d, scores + at);
    highest = hn::Max(highest, kept);
  };

  for (size_t column = 0; column < stride; column += lanes) {
    // A row of the window straddles two strips, so its two row pairs are copied side by side. A load from the middle of
    // one in place would wait for whatever is stored next to it, which is seldom in the cache.
    const int x = left + static_cast<int>(column);
    uint8_t* staged = scratch.staged.data();
    for (int y = top & ~1, pairs_left = radius + 1; pairs_left > 0;) {
      const uint32_t* const first = ground.starts_at(request.level, x, y);
      const uint32_t* const second = ground.starts_at(request.level, x + kStrip, y);
      const int pairs = std::min(pairs_left, (GroundMap::kBlockHeight - (y & (GroundMap::kBlockHeight - 1))) / 2);
      for (int pair = 0; pair < pairs; ++pair, staged += 2 * kStrip) {
        std::memcpy(staged, row_pairs + first[pair], kStrip);
        std::memcpy(staged + kStrip, row_pairs + second[pair], kStrip);
      }
      y += 2 * pairs;
      pairs_left -= pairs;
    }
    size_t at = ((top & 1) == 0 ? stride : 0) + column;
    for (const uint8_t* pair = &scratch.staged[x & (kStrip - 1)]; pair < staged; pair += 2 * kStrip, at += 2 * stride) {
      const auto cells = hn::LoadU(d, pair);
      score_row(hn::And(cells, hn::Set(d, 15)), at);
      score_row(hn::ShiftRight<4>(cells), at + stride);
    }
  }
  return highest_lane(highest);
}

uint8_t highest_score(const LookScratch& scratch) {
  const Tag d;
  auto highest = hn::Zero(d);
  for (size_t at = 0; at < scratch.scores.size(); at += hn::Lanes(d))
    highest = hn::Max(highest, hn::LoadU(d, &scratch.scores[at]));
  return highest_lane(highest);
}

/// A bit mask of the cells in one strip whose score equals `score`.
HWY_INLINE uint32_t cells_scoring(const uint8_t* scores, uint8_t score) {
  const Tag d;
  uint32_t cells = 0;
  for (size_t at = 0; at < kStrip; at += hn::Lanes(d)) {
    uint64_t bits = 0;
    hn::StoreMaskBits(d, hn::Eq(hn::LoadU(d, scores + at), hn::Set(d, score)), reinterpret_cast<uint8_t*>(&bits));
    cells |= static_cast<uint32_t>(bits << at);
  }
  return cells;
}

HWY_INLINE void keep_only(uint32_t cells, uint8_t* scores) {
  const Tag d;
  for (size_t at = 0; at < kStrip; at += hn::Lanes(d)) {
    const uint64_t bits = cells >> at;
    hn::StoreU(
        hn::IfThenElseZero(hn::LoadMaskBits(d, reinterpret_cast<const uint8_t*>(&bits)), hn::LoadU(d, scores + at)), d,
        scores + at);
  }
}

#endif

HWY_INLINE size_t luckiest(const Look& request, LookScratch& scratch, uint8_t score) {
  const uint8_t* const scores = scratch.scores.data();
  LookScratch::Run* const runs = scratch.best.data();
  size_t found = 0;
  for (size_t at = 0, size = scratch.scores.size(); at < size; at += kStrip) {
    const uint32_t cells = cells_scoring(scores + at, score);
    runs[found] = {static_cast<uint32_t>(at), cells};
    found += cells != 0 ? 1 : 0;
  }
  std::pair<uint64_t, size_t> best;
  for (const LookScratch::Run& run : std::span(runs, found)) {
    for (uint32_t cells = run.cells; cells != 0; cells &= cells - 1) {
      const size_t at = run.first + static_cast<size_t>(std::countr_zero(cells));
      best = std::max(best, {request.tie_break(at), at});
    }
  }
  return best.second;
}

/// Zeroes the scores of cells that a flood fill moving only away from the leader cannot reach, as no line of sight can
/// reach them either. That rules out a whole pavement beyond a wall at once, where testing its cells one by one would
/// cost as much as fifty looks.
void rule_out_the_hidden(const LookTables& tables, LookScratch& scratch) {
  const int radius = tables.weights.radius;
  const uint32_t middle = 1U << radius;
  for (const int step : {1, -1}) {
    uint32_t reached = middle;
    for (int down = 0; std::abs(down) <= radius; down += step) {
      const size_t row = tables.index(-radius, down);
      const uint32_t open = ~cells_scoring(&scratch.heat[row], 0) | (down == 0 ? middle : 0);
      uint32_t east = reached & open & ~(middle - 1);
      uint32_t west = reached & open & (2 * middle - 1);
      for (uint32_t by = 1, open_east = open, open_west = open; by < kStrip / 2; by *= 2) {
        east |= open_east & (east << by);
        west |= open_west & (west >> by);
        open_east &= open_east << by;
        open_west &= open_west >> by;
      }
      reached = east | west;
      keep_only(reached, &scratch.scores[row]);
    }
  }
}

}  // namespace

bool look_with_target(const GroundMap& ground, const LookTables& tables, const Look& request, LookScratch& scratch,
                      Point& spot) {
  const auto stride = static_cast<uint32_t>(tables.stride);
  uint8_t best = score_window(ground, tables, request, scratch);
  for (int tries = 1; best > 0; ++tries, best = highest_score(scratch)) {
    const auto at = static_cast<uint32_t>(luckiest(request, scratch, best));
    spot = request.spot(static_cast<int>(at % stride) - tables.weights.radius,
                        static_cast<int>(at / stride) - tables.weights.radius - 1);
    if (can_see(tables, request, scratch, spot)) return true;
    scratch.scores[at] = 0;
    if (tries == 2 && stride == kStrip) rule_out_the_hidden(tables, scratch);
  }
  return false;
}

}  // namespace parisians::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace parisians::sim {

HWY_EXPORT(look_with_target);

namespace {

/// Highway 1.0 fails to detect NEON on a Raspberry Pi: in 64 bits it also requires AES, which only a Pi 5 has, and in
/// 32 bits it never finds NEON. Returning 0 leaves the detection to Highway.
int64_t known_targets() {
#if defined(__aarch64__)
  return HWY_STATIC_TARGET;
#elif defined(__arm__)
  constexpr unsigned long kNeeded = HWCAP_ARM_NEON | HWCAP_ARM_VFPv4;
  return (getauxval(AT_HWCAP) & kNeeded) == kNeeded ? HWY_TARGETS : 0;
#else
  return 0;
#endif
}

[[gnu::constructor]] void offer_known_targets() { hwy::SetSupportedTargetsForTest(known_targets()); }

/// Visits the starts of the row pairs in a look's window, for each strip and block.
template <class Visit>
void for_runs_of_window(const city::GroundMap& ground, Point from, city::Level level, int radius, Visit&& visit) {
  constexpr int kLastRow = city::GroundMap::kBlockHeight - 1;
  const city::Cell centre = from.cell();
  const int bottom = centre.y + radius;
  for (int x = centre.x - radius; x <= centre.x + radius; x = (x | (city::GroundMap::kStripWidth - 1)) + 1) {
    for (int y = (centre.y - radius) & ~1; y <= bottom; y = (y | kLastRow) + 1)
      visit({ground.starts_at(level, x, y), static_cast<size_t>((std::min(bottom, y | kLastRow) - y) / 2 + 1)});
  }
}

}  // namespace

std::optional<Point> look(const city::GroundMap& ground, const LookTables& tables, const Look& request,
                          LookScratch& scratch) {
  Point spot;
  return HWY_DYNAMIC_DISPATCH(look_with_target)(ground, tables, request, scratch, spot) ? std::optional(spot)
                                                                                        : std::nullopt;
}

void prefetch_tables(const city::GroundMap& ground, Point from, city::Level level, int radius) {
  for_runs_of_window(ground, from, level, radius, [](std::span<const uint32_t> starts) {
    base::prefetch(&starts.front());
    base::prefetch(&starts.back());
  });
}

void prefetch_window(const city::GroundMap& ground, Point from, city::Level level, int radius) {
  for_runs_of_window(ground, from, level, radius, [&](std::span<const uint32_t> starts) {
    for (const uint32_t start : starts) base::prefetch(ground.column(0) + start);
  });
}

std::vector<std::string> instruction_sets() {
  std::vector<std::string> names;
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) names.emplace_back(hwy::TargetName(target));
  return names;
}

void use_instruction_set(const std::string& name) {
  offer_known_targets();
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    if (name == hwy::TargetName(target)) hwy::SetSupportedTargetsForTest(target);
  }
}

}  // namespace parisians::sim
#endif
