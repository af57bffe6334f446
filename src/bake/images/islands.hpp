#pragma once

#include <span>
#include <vector>

#include "parisians/base/disjoint_sets.hpp"

namespace parisians::bake::images {

/// Finds small disconnected patches of pavement, where a walker who spawned would be trapped. It labels connected
/// components in two passes, `survey` then `unpave`, each given every row from the top, and holds at most two rows.
class Islands {
 public:
  void survey(std::span<const uint8_t> row);
  void end_survey();
  /// Turns the pavement of small components into open ground, where nobody spawns.
  void unpave(std::span<uint8_t> row);

 private:
  /// A horizontal run of walkable cells, and the label of its component.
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
