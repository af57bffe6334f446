#include "water_chart.hpp"

#include <numbers>
#include <queue>

#include "features/land.hpp"

namespace parisians::bake {

using city::FeatureKind;
using geo::Vec2;

namespace {

/// Boats need no more room than this, and keep no further out.
constexpr float kOpenWaterM = 90;

/// Cells grow with the area of water, so that a city by the sea bakes no slower than one on a river.
float cell_for(std::span<const city::Shape> shapes, const geo::Box& box) {
  constexpr float kMostWetCells = 150e3F;
  constexpr float kMostSquares = 6e6F;
  float wet_m2 = 0;
  for (const city::Shape& shape : shapes) wet_m2 += shape.kind == FeatureKind::water ? area_m2(shape) : 0;
  const float all_m2 = box.size().x * box.size().y;
  return std::max({3.0F, std::sqrt(std::min(wet_m2, all_m2) / kMostWetCells), std::sqrt(all_m2 / kMostSquares)});
}

/// Boats pass under a bridge's bastions. On a coarse chart, a row of them would dam the river.
bool is_bastion(const city::Shape& shape, std::span<const city::Shape* const> decks) {
  const geo::Box box = shape.box();
  return shape.kind == FeatureKind::pier && length(box.size()) < 20 &&
         std::ranges::any_of(decks, [&](const city::Shape* deck) {
           return geo::distance_to_line(deck->rings[0], box.centre()) < deck->size_m / 2 + 5;
         });
}

}  // namespace

WaterChart::WaterChart(std::span<const city::Shape> shapes, const city::Extent& extent)
    : extent_(extent),
      grid_(geo::Grid::over(extent.box(), cell_for(shapes, extent.box()))),
      numbers_(grid_.cells(), kDry) {
  std::vector<const city::Shape*> decks;
  for (const city::Shape& shape : shapes) {
    if (shape.kind == FeatureKind::water) fill(shape, 0);
    if (shape.kind == FeatureKind::deck) decks.push_back(&shape);
  }
  for (const city::Shape& shape : shapes) {
    const bool is_afloat = shape.kind == FeatureKind::building && numbers_[grid_.cell(shape.box().centre())] != kDry;
    if ((shape.kind != FeatureKind::pier && !is_afloat) || is_bastion(shape, decks)) continue;
    fill(shape, kDry);
    // A jetty may be narrower than a cell.
    for (const geo::Line& ring : shape.rings) {
      for (size_t i = 0, j = ring.size() - 1; i < ring.size(); j = i++) {
        const int steps = std::min(geo::ceil_int(2 * distance(ring[j], ring[i]) / grid_.cell_m), 10000);
        for (int step = 0; step < steps; ++step)
          numbers_[grid_.cell(lerp(ring[j], ring[i], static_cast<float>(step) / static_cast<float>(steps)))] = kDry;
      }
    }
  }
  for (uint32_t square = 0; square < numbers_.size(); ++square) {
    if (numbers_[square] == kDry) continue;
    numbers_[square] = static_cast<uint32_t>(squares_.size());
    squares_.push_back(square);
  }
  is_discouraged_.resize(squares_.size());
  measure_clearance();
}

void WaterChart::fill(const city::Shape& area, uint32_t value) {
  const geo::Box box = area.box();
  const int top = grid_.row(box.min.y);
  std::vector<std::vector<float>> crossings(static_cast<size_t>(grid_.row(box.max.y) - top + 1));
  for (const geo::Line& ring : area.rings) {
    for (size_t i = 0, j = ring.size() - 1; i < ring.size(); j = i++) {
      const auto [high, low] = ring[i].y < ring[j].y ? std::pair(ring[i], ring[j]) : std::pair(ring[j], ring[i]);
      for (int row = grid_.row(high.y); row <= grid_.row(low.y); ++row) {
        const float y = grid_.origin.y + (static_cast<float>(row) + 0.5F) * grid_.cell_m;
        if (y >= high.y && y < low.y)
          crossings[static_cast<size_t>(row - top)].push_back(
              std::lerp(high.x, low.x, (y - high.y) / (low.y - high.y)));
      }
    }
  }
  const auto first_after = [&](float x) {
    return geo::ceil_int(
        std::clamp((x - grid_.origin.x) / grid_.cell_m - 0.5F, 0.0F, static_cast<float>(grid_.columns)));
  };
  for (size_t row = 0; row < crossings.size(); ++row) {
    std::ranges::sort(crossings[row]);
    const auto start = numbers_.begin() + (static_cast<std::ptrdiff_t>(row) + top) * grid_.columns;
    for (size_t i = 1; i < crossings[row].size(); i += 2)
      std::fill(start + first_after(crossings[row][i - 1]), start + first_after(crossings[row][i]), value);
  }
}

/// Past the edge of the grid, the water is taken to go on as it is there.
uint32_t WaterChart::cell_at(int column, int row) const {
  return numbers_[static_cast<size_t>(std::clamp(row, 0, grid_.rows - 1)) * grid_.columns +
                  std::clamp(column, 0, grid_.columns - 1)];
}

template <class Visit>
void WaterChart::for_neighbours(uint32_t cell, Visit&& visit) const {
  const auto column = static_cast<int>(squares_[cell] % grid_.columns);
  const auto row = static_cast<int>(squares_[cell] / grid_.columns);
  for (int down = -1; down <= 1; ++down) {
    for (int right = -1; right <= 1; ++right) {
      if (down != 0 || right != 0)
        visit(cell_at(column + right, row + down),
              grid_.cell_m * (down * right == 0 ? 1 : std::numbers::sqrt2_v<float>));
    }
  }
}

/// A chamfer distance transform.
void WaterChart::measure_clearance() {
  clearance_m_.assign(squares_.size(), kOpenWaterM);
  const auto relax = [&](uint32_t cell) {
    for_neighbours(cell, [&](uint32_t other, float metres) {
      clearance_m_[cell] = std::min(clearance_m_[cell], other == kDry ? metres / 2 : clearance_m_[other] + metres);
    });
  };
  for (uint32_t cell = 0; cell < squares_.size(); ++cell) relax(cell);
  for (auto cell = static_cast<uint32_t>(squares_.size()); cell-- > 0;) relax(cell);
}

Vec2 WaterChart::place_of(uint32_t cell) const {
  const uint32_t row = squares_[cell] / grid_.columns;
  return grid_.origin +
         Vec2{static_cast<float>(squares_[cell] % grid_.columns) + 0.5F, static_cast<float>(row) + 0.5F} * grid_.cell_m;
}

float WaterChart::clearance_at(Vec2 at) const {
  const Vec2 place = (at - grid_.origin) / grid_.cell_m - Vec2{0.5F, 0.5F};
  const int column = geo::floor_int(place.x);
  const int row = geo::floor_int(place.y);
  const auto across = [&](int down) {
    return std::lerp(clearance_m(cell_at(column, row + down)), clearance_m(cell_at(column + 1, row + down)),
                     place.x - static_cast<float>(column));
  };
  return std::lerp(across(0), across(1), place.y - static_cast<float>(row));
}

std::vector<std::vector<uint32_t>> WaterChart::bodies() const {
  std::vector<std::vector<uint32_t>> all;
  std::vector<bool> seen(squares_.size());
  for (uint32_t first = 0; first < squares_.size(); ++first) {
    if (seen[first] || !is_navigable(first, kLeastClearanceM)) continue;
    seen[first] = true;
    std::vector<uint32_t>& body = all.emplace_back(1, first);
    for (size_t next = 0; next < body.size(); ++next) {
      for_neighbours(body[next], [&](uint32_t other, float /*metres*/) {
        if (!is_navigable(other, kLeastClearanceM) || seen[other]) return;
        seen[other] = true;
        body.push_back(other);
      });
    }
  }
  std::ranges::stable_sort(all, std::greater(), [](const auto& body) { return body.size(); });
  return all;
}

WaterChart::Ways WaterChart::ways_from(uint32_t from, float least_m, uint32_t to) const {
  Ways ways{std::vector<float>(squares_.size(), -1), std::vector(squares_.size(), kDry)};
  std::vector<float> costs(squares_.size(), std::numeric_limits<float>::max());
  using Entry = std::pair<float, uint32_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  open.emplace(costs[from] = 0, from);
  ways.length_m[from] = 0;
  while (!open.empty() && open.top().second != to) {
    const float cost = open.top().first;
    const uint32_t cell = open.top().second;
    open.pop();
    if (cost > costs[cell]) continue;
    for_neighbours(cell, [&](uint32_t other, float metres) {
      if (!is_navigable(other, least_m)) return;
      // The cost falls to the very middle, so that the two directions keep right of the same line.
      const float dearness = (0.1F + 22 / clearance_m_[other]) * (is_discouraged_[other] ? 2.2F : 1);
      if (cost + metres * dearness >= costs[other]) return;
      open.emplace(costs[other] = cost + metres * dearness, other);
      ways.length_m[other] = ways.length_m[cell] + metres;
      ways.previous[other] = cell;
    });
  }
  return ways;
}

std::vector<uint32_t> WaterChart::way(uint32_t from, uint32_t to, float least_m) const {
  const Ways ways = ways_from(to, least_m, from);
  std::vector<uint32_t> cells;
  for (uint32_t cell = from; cell != kDry && ways.length_m[from] >= 0; cell = ways.previous[cell])
    cells.push_back(cell);
  return cells;
}

void WaterChart::discourage(std::span<const uint32_t> cells) {
  for (size_t i = 0; i < cells.size(); i += 2) {
    grid_.for_cells(geo::Box::around(place_of(cells[i]), 1.1F * clearance_m_[cells[i]]), [&](size_t square) {
      if (numbers_[square] != kDry) is_discouraged_[numbers_[square]] = true;
    });
  }
}

}  // namespace parisians::bake
