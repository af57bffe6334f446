#include <algorithm>
#include <numeric>

#include "parisians/base/disjoint_sets.hpp"
#include "parisians/city/ground.hpp"

namespace parisians::city {
namespace {

/// A horizontal run of footway cells, and its connected component.
struct Run {
  int first = 0;
  int end = 0;
  uint32_t piece = 0;
};

}  // namespace

double pavement_connected_share(const GroundMap& ground) {
  base::DisjointSets pieces;
  std::vector<uint64_t> pavement_cells;
  std::vector<Run> above;
  std::vector<Run> row;
  for (int y = 0; y < ground.frame().rows; ++y) {
    row.clear();
    size_t neighbour = 0;
    for (int x = 0; x < ground.frame().columns; ++x) {
      Run run{x};
      uint64_t pavement = 0;
      for (Ground here{}; kFootways.has(here = ground.at(Level::top, {x, y})); ++x) {
        pavement += here == Ground::pavement ? 1 : 0;
      }
      run.end = x;
      if (run.end == run.first) continue;
      while (neighbour < above.size() && above[neighbour].end <= run.first) ++neighbour;
      if (neighbour < above.size() && above[neighbour].first < run.end) {
        run.piece = above[neighbour].piece;
      } else {
        run.piece = pieces.add();
        pavement_cells.push_back(0);
      }
      for (size_t i = neighbour; i < above.size() && above[i].first < run.end; ++i) {
        pieces.join(run.piece, above[i].piece);
      }
      pavement_cells[run.piece] += pavement;
      row.push_back(run);
    }
    std::swap(above, row);
  }
  std::vector<uint64_t> sizes(pavement_cells.size());
  for (uint32_t i = 0; i < sizes.size(); ++i) sizes[pieces.find(i)] += pavement_cells[i];
  const uint64_t total = std::accumulate(sizes.begin(), sizes.end(), uint64_t{0});
  if (total == 0) return 0;
  return static_cast<double>(*std::max_element(sizes.begin(), sizes.end())) / static_cast<double>(total);
}

}  // namespace parisians::city
