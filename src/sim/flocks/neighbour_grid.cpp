#include "parisians/sim/flocks/neighbour_grid.hpp"

#include <numeric>

#include "parisians/geo/line.hpp"

namespace parisians::sim {

void NeighbourGrid::sort(std::span<const geo::Vec2> points, float reach_m) {
  const geo::Box box = geo::bounds(points).grown(1);
  // Cells grow for a few points far apart, so that there are never many more cells than points.
  const float sparse_m = std::sqrt(box.size().x * box.size().y / static_cast<float>(4 * points.size()));
  grid_ = geo::Grid::over(box, std::max({reach_m, sparse_m, 0.5F}));
  starts_.assign(grid_.cells() + 2, 0);
  cells_.resize(points.size());
  order_.resize(points.size());
  for (size_t i = 0; i < points.size(); ++i) ++starts_[(cells_[i] = static_cast<uint32_t>(grid_.cell(points[i]))) + 2];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (uint32_t i = 0; i < points.size(); ++i) order_[starts_[cells_[i] + 1]++] = i;
}

}  // namespace parisians::sim
