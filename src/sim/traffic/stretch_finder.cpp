#include "parisians/sim/traffic/stretch_finder.hpp"

namespace parisians::sim {

StretchFinder::StretchFinder(const city::Lanes& map) : map_(map), boxes_(map.index.items.size()) {
  for (size_t cell = 0; cell + 1 < map.index.starts.size(); ++cell) {
    for (uint32_t item = map.index.starts[cell]; item < map.index.starts[cell + 1]; ++item) {
      const auto ends = map.points.subspan(map.index.items[item], 2);
      const geo::Box box =
          geo::Box::spanning(ends[0].at, ends[1].at).grown(0.1F * static_cast<float>(ends[0].half_width_dm));
      boxes_[item] = pack(box.min, box.max, cell);
    }
  }
}

void StretchFinder::prefetch_boxes(geo::Vec2 at) const {
  constexpr uint32_t kItemsPerLine = 16;
  const size_t cell = map_.index.grid.cell(at);
  for (uint32_t item = map_.index.starts[cell]; item < map_.index.starts[cell + 1]; item += kItemsPerLine) {
    base::prefetch(&boxes_[item]);
    base::prefetch(&map_.index.items[item]);
  }
}

uint32_t StretchFinder::pack(geo::Vec2 first, geo::Vec2 second, size_t cell) const {
  constexpr uint32_t kLast = 127;
  const geo::Grid& grid = map_.index.grid;
  const uint32_t row = static_cast<uint32_t>(cell) / static_cast<uint32_t>(grid.columns);
  const uint32_t column = static_cast<uint32_t>(cell) - row * static_cast<uint32_t>(grid.columns);
  const geo::Vec2 corner = grid.origin + geo::Vec2{static_cast<float>(column), static_cast<float>(row)} * grid.cell_m;
  const float per_m = kLast / grid.cell_m;
  const auto step = [&](float metres) {
    return static_cast<uint32_t>(std::min(std::max(metres * per_m, 0.0F), float{kLast}));
  };
  return step(first.x - corner.x) | step(first.y - corner.y) << 8U | (kLast - step(second.x - corner.x)) << 16U |
         (kLast - step(second.y - corner.y)) << 24U;
}

}  // namespace parisians::sim
