#pragma once

#include <span>
#include <vector>

#include "parisians/base/disjoint_sets.hpp"

namespace parisians::bake::images {

/// Finds the scraps of pavement that no walk leads out of, where someone who started would pace for ever. It is shown
/// every row twice, from the top, and so never holds more than two.
class Islands {
 public:
  void survey(std::span<const uint8_t> row);
  void end_survey();
  /// Makes the scraps open ground, where nobody starts.
  void unpave(std::span<uint8_t> row);

 private:
  /// Walkable cells side by side.
  struct Run {
    size_t first = 0;
    size_t end = 0;
    uint32_t piece = 0;
  };

  void find_runs(std::span<const uint8_t> row);

  std::vector<Run> above_, runs_;
  base::DisjointSets pieces_;
  uint32_t pieces_met_ = 0;
  std::vector<uint32_t> pavement_cells_;
  uint32_t least_cells_ = 0;
};

}  // namespace parisians::bake::images
