#include "parisians/geo/box_index.hpp"

#include <numeric>

namespace parisians::geo {

Grid Grid::over(const Box& box, float cell_m) {
  return {box.min, cell_m, std::max(1, ceil_int(box.size().x / cell_m)), std::max(1, ceil_int(box.size().y / cell_m))};
}

std::vector<uint32_t> BoxIndexView::find(const Box& box) const {
  std::vector<uint32_t> found;
  near(box, [&](uint32_t item) { found.push_back(item); });
  if (found.size() < 4096) {
    std::sort(found.begin(), found.end());
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
  }
  // For a result as large as a whole city, marking items in a table is quicker than sorting them.
  std::vector<uint8_t> seen(size_t{*std::max_element(found.begin(), found.end())} + 1);
  for (const uint32_t item : found) seen[item] = 1;
  found.clear();
  for (uint32_t item = 0; item < seen.size(); ++item) {
    if (seen[item] != 0) found.push_back(item);
  }
  return found;
}

BoxIndex::BoxIndex(std::span<const Box> boxes, const Box& area, float cell_m)
    : grid_(Grid::over(area, cell_m)), starts_(grid_.cells() + 1) {
  for (const Box& box : boxes) grid_.for_cells(box, [&](size_t cell) { ++starts_[cell + 1]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  items_.resize(starts_.back());
  std::vector<uint32_t> next = starts_;
  for (uint32_t item = 0; item < boxes.size(); ++item) {
    grid_.for_cells(boxes[item], [&](size_t cell) { items_[next[cell]++] = item; });
  }
}

}  // namespace parisians::geo
