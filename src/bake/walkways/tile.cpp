#include "tile.hpp"
#include <cstring>

namespace parisians::bake {

using city::GroundMap;
using city::Level;

std::vector<Stroke> Tile::trace(std::span<const Site> sites) {
  constexpr size_t kLeastIslandCells = 24;
  constexpr city::GroundSet kUnderpass{city::Ground::underpass};
  std::vector<Spot> ramps;  // A seed on each approach to an underpass, which is where the levels meet.
  if (has_two_levels()) {
    load(Level::top, kUnderpass);
    seed_islands(2);
    ramps = seeds_;
  }

  load(Level::top, city::kFootways);
  seed_edges();
  for (const Spot ramp : ramps) add_seed(ramp);
  for (const Site& site : sites) {
    const city::Cell cell = ground_.frame().cell_at(site.at);
    const int x = cell.x - corner_.x;
    const int y = cell.y - corner_.y;
    if (std::min(x, y) >= 0 && std::max(x, y) <= kCells) seed_site(spot_at(x, y), site.spacing_m);
  }
  seed_squares();
  flood(0);
  seed_islands(kLeastIslandCells);
  link_meetings();

  if (has_two_levels()) {
    const std::vector<Spot> above = seeds_;
    load(Level::under, kUnderpass);
    seed_edges();
    for (const Spot seed : above) {
      if (ground_.at(Level::top, point_of(seed).cell()) == city::Ground::underpass) add_seed(seed);
    }
    flood(0);
    link_meetings();
  }
  return std::move(strokes_);
}

bool Tile::has_two_levels() const {
  for (int y = corner_.y; y <= corner_.y + kCells; y += GroundMap::kBlockHeight) {
    for (int x = corner_.x; x <= corner_.x + kCells; x += GroundMap::kBlockWidth) {
      if (ground_.block_at(Level::top, x, y) != ground_.block_at(Level::under, x, y)) return true;
    }
  }
  return false;
}

void Tile::load(Level level, city::GroundSet allowed) {
  level_ = level;
  cells_.assign(size_t{kStride} * kStride, kBlocked);
  buckets_.assign(size_t{kBuckets} * kBuckets, {});
  seeds_.clear();
  meetings_.clear();
  std::vector<uint8_t> classes;
  for (uint8_t ground = 0; ground < city::kGroundCount; ++ground) {
    if (allowed.has(static_cast<city::Ground>(ground))) classes.push_back(ground);
  }
  for (int y = 0; y <= kCells; y += 2) {
    for (int x = 0; x <= kCells; x += GroundMap::kStripWidth) {
      // Loops of a fixed length over local arrays, which the compiler vectorises.
      std::array<uint8_t, GroundMap::kStripWidth> pairs{};
      std::memcpy(pairs.data(), ground_.column(0) + *ground_.starts_at(level, corner_.x + x, corner_.y + y),
                  pairs.size());
      std::array<uint8_t, GroundMap::kStripWidth> upper{};
      std::array<uint8_t, GroundMap::kStripWidth> lower{};
      for (const uint8_t ground : classes) {
        for (size_t i = 0; i < pairs.size(); ++i) {
          upper[i] |= (pairs[i] & 15U) == ground ? kDry : kBlocked;
          lower[i] |= pairs[i] >> 4U == ground ? kDry : kBlocked;
        }
      }
      uint16_t* const row = &cells_[spot_at(x, y)];
      if (x < kCells) {
        std::ranges::copy(upper, row);
        std::ranges::copy(lower, row + kStride);
      } else {
        row[0] = upper[0];
        row[kStride] = lower[0];
      }
    }
  }
  std::fill_n(&cells_[spot_at(0, kCells + 1)], kCells + 1, kBlocked);
}

int Tile::room_at(Spot spot) const {
  if (cells_[spot] == kBlocked) return 0;
  int room = 0;
  for (const int row : {-kStride, 0, kStride}) {
    for (const int column : {-1, 0, 1}) room += static_cast<int>(cells_[spot + row + column] != kBlocked);
  }
  return room;
}

std::optional<Tile::Spot> Tile::roomiest_near(Spot spot) const {
  if (room_at(spot) == 9) return spot;
  std::optional<Spot> best;
  int best_score = 0;
  for (int y = -3; y <= 3; ++y) {
    for (int x = -3; x <= 3; ++x) {
      const int score = 20 * room_at(spot + y * kStride + x) - x * x - y * y;
      if (score > best_score) best = spot + y * kStride + x;
      best_score = std::max(best_score, score);
    }
  }
  return best;
}

bool Tile::in_sight(Spot a, Spot b) const {
  return in_plain_sight(point_of(a), point_of(b), [&](city::Cell cell) { return cells_[spot_of(cell)] != kBlocked; });
}

void Tile::add_seed(Spot spot) {
  if (cells_[spot] != kDry || seeds_.size() == kMostSeeds) return;
  seeds_.push_back(spot);
  cells_[spot] = static_cast<uint16_t>(4 * seeds_.size());
  buckets_[spot / kStride / kBucketCells * kBuckets + spot % kStride / kBucketCells].push_back(spot);
}

/// Seeds the middle of each run of footway along the tile's edges. This depends only on the cells of that edge, so
/// adjacent tiles agree.
void Tile::seed_edges() {
  constexpr int kLongestRun = 40;
  const auto seed_edge = [&](Spot start, int step) {
    int run = 0;
    for (int i = 0; i <= kCells + 1; ++i) {
      if (cells_[start + i * step] != kBlocked) {
        ++run;
        continue;
      }
      const int parts = (run + kLongestRun - 1) / kLongestRun;
      for (int part = 0; part < parts; ++part) add_seed(start + (i - run + run * (2 * part + 1) / (2 * parts)) * step);
      run = 0;
    }
  };
  for (const int side : {0, kCells}) {
    seed_edge(spot_at(0, side), 1);
    seed_edge(spot_at(side, 0), kStride);
  }
}

void Tile::seed_site(Spot spot, float spacing_m) {
  const std::optional<Spot> found = roomiest_near(spot);
  if (!found) return;
  const int x = *found % kStride;
  const int y = *found / kStride;
  const int reach = geo::ceil_int(spacing_m / ground_.frame().cell_m);
  const auto bucket = [](int at) { return std::clamp(at / kBucketCells, 0, kBuckets - 1); };
  for (int row = bucket(y - reach); row <= bucket(y + reach); ++row) {
    for (int column = bucket(x - reach); column <= bucket(x + reach); ++column) {
      for (const Spot other : buckets_[row * kBuckets + column]) {
        const int across = other % kStride - x;
        const int down = other / kStride - y;
        if (across * across + down * down < reach * reach && in_sight(*found, other)) return;
      }
    }
  }
  add_seed(*found);
}

void Tile::seed_squares() {
  constexpr int kStepCells = 32;
  constexpr float kSpacingM = 15;
  for (int y = kStepCells / 2; y < kCells; y += kStepCells) {
    for (int x = kStepCells / 2; x < kCells; x += kStepCells) {
      if (is_roomy(ground_, point_of(spot_at(x, y)).cell(), 3)) seed_site(spot_at(x, y), kSpacingM);
    }
  }
}

Tile::Spot Tile::next_dry(Spot from) const {
  constexpr int kRun = 64;  // Hardly any cell is dry by now, and a loop of a fixed length is vectorised.
  for (; from + kRun < std::ssize(cells_); from += kRun) {
    const uint16_t* const run = &cells_[from];
    uint16_t dry = 0;
    for (int i = 0; i < kRun; ++i) dry |= run[i] == kDry ? 1 : 0;
    if (dry != 0) break;
  }
  return static_cast<Spot>(std::find(cells_.begin() + from, cells_.end(), kDry) - cells_.begin());
}

/// Seeds each patch of ground that no flood has reached, unless it has fewer than `least_cells`.
void Tile::seed_islands(size_t least_cells) {
  constexpr uint16_t kCounted = 2;
  std::vector<Spot> island;
  for (Spot dry = next_dry(0); dry < std::ssize(cells_); dry = next_dry(dry + 1)) {
    island = {dry};
    cells_[dry] = kCounted;
    for (size_t i = 0; i < island.size(); ++i) {
      for (const int step : kSteps) {
        if (cells_[island[i] + step] != kDry) continue;
        cells_[island[i] + step] = kCounted;
        island.push_back(island[i] + step);
      }
    }
    if (island.size() < least_cells || seeds_.size() == kMostSeeds) continue;
    for (const Spot spot : island) cells_[spot] = kDry;
    add_seed(*std::max_element(island.begin() + std::ssize(island) / 2, island.end(),
                               [&](Spot a, Spot b) { return room_at(a) < room_at(b); }));
    flood(seeds_.size() - 1);
  }
}

void Tile::flood(size_t first_seed) {
  queue_.assign(seeds_.begin() + static_cast<ptrdiff_t>(first_seed), seeds_.end());
  for (size_t i = 0; i < queue_.size(); ++i) {
    const Spot here = queue_[i];
    const unsigned owner = cells_[here] & ~3U;
#pragma GCC unroll 4
    for (unsigned way = 0; way < kSteps.size(); ++way) {
      const Spot there = here + kSteps[way];
      const unsigned state = cells_[there];
      if (state == kDry) {
        cells_[there] = static_cast<uint16_t>(owner | way);
        queue_.push_back(there);
      } else if (state > owner + 3) {
        meetings_.push_back({here, there});
      }
    }
  }
}

/// Links each pair of seeds through the first meeting of their floods, which lies on the shortest path between them.
void Tile::link_meetings() {
  std::vector<std::vector<int>> met(seeds_.size());
  for (const Meeting& meeting : meetings_) {
    const int a = cells_[meeting.here] / 4 - 1;
    const int b = cells_[meeting.there] / 4 - 1;
    if (std::find(met[a].begin(), met[a].end(), b) != met[a].end()) continue;
    met[a].push_back(b);
    if (!stroke(seeds_[a], seeds_[b])) link_round(meeting);
  }
}

/// Links two seeds that have no direct link: follows both floods back from `meeting`, and string-pulls that trail.
void Tile::link_round(const Meeting& meeting) {
  std::vector<Spot> trail;
  for (Spot spot : {meeting.here, meeting.there}) {
    std::reverse(trail.begin(), trail.end());
    const Spot seed = seeds_[cells_[spot] / 4 - 1];
    for (; spot != seed; spot -= kSteps[cells_[spot] & 3U]) trail.push_back(spot);
    trail.push_back(seed);
  }
  constexpr size_t kLongestPull = 110;
  Spot from = trail.front();
  for (size_t done = 0; done + 1 < trail.size();) {
    size_t next = std::min(trail.size() - 1, done + kLongestPull);
    for (; next > done; next -= 1 + (next - done) / 12) {
      // A trail hugs the walls, so its bends are moved out to where there is room.
      const bool is_last = next + 1 == trail.size();
      const Spot roomy = is_last ? trail[next] : roomiest_near(trail[next]).value_or(trail[next]);
      const bool leads_on = in_sight(roomy, trail[next]) && in_sight(trail[next], roomy);
      const Spot to = leads_on && in_sight(from, roomy) ? roomy : trail[next];
      if (!stroke(from, to)) continue;
      from = to;
      break;
    }
    if (next == done) {
      // Nothing ahead is in sight of the bend, so go back to the trail, whose next cell always is.
      if (!stroke(from, trail[done])) return;
      from = trail[done];
    }
    done = next;
  }
}

bool Tile::stroke(Spot a, Spot b) {
  if (!in_sight(a, b)) return false;
  const auto link = survey_link(ground_, level_, point_of(a), point_of(b), city::kFootways);
  if (link) strokes_.push_back({point_of(a), point_of(b), *link});
  return link.has_value();
}

}  // namespace parisians::bake
