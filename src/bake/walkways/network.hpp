#pragma once

#include <vector>

#include "parisians/base/thread_pool.hpp"
#include "parisians/city/walkways.hpp"
#include "steps.hpp"

namespace parisians::bake {

/// The finished walking network. It owns the arrays that a city::Walkways views.
struct WalkNetwork {
  std::vector<city::WalkNode> nodes;
  std::vector<city::WalkLink> links;
  geo::Grid grid;
  std::vector<uint32_t> first_in_cell;
  std::vector<city::WalkGuide> guide;
  uint32_t served_components = 1;

  [[nodiscard]] city::Walkways view() const { return {nodes, links, grid, first_in_cell, guide, served_components}; }
};

/// Mends, thins and packs what `join_strokes` gave.
WalkNetwork finish_walkways(Draft draft, std::span<const Gap> gaps, base::ThreadPool& pool);

}  // namespace parisians::bake
