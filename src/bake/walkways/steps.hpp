#pragma once

#include "draft.hpp"
#include "parisians/base/thread_pool.hpp"
#include "streets/street_graph.hpp"

namespace parisians::bake {

/// A good place for a node, unless another is in sight within `spacing_m`.
struct Site {
  geo::Vec2 at;
  float spacing_m = 0;
};

/// The two kerbs where people would cross a road: at a street's mouth, or where a path meets it.
struct Gap {
  geo::Vec2 left;
  geo::Vec2 right;
  float detour_m = 0;  ///< It is bridged only if the way round is longer than this.
};

/// What the street graph knows of where people walk. The ground has the last word.
struct Hints {
  std::vector<Site> sites;  ///< The most wanted first.
  std::vector<Gap> gaps;
};

Hints gather_hints(const StreetGraph& graph);

/// A network that is joined wherever the footways are, and keeps to them.
Draft trace_footways(const city::GroundMap& ground, std::span<const Site> sites, base::ThreadPool& pool);

/// Leaves the footways where that is needed to join things up.
void mend(Draft& draft, std::span<const Gap> gaps);

/// Drops the nodes and links that shorten no route.
void thin(Draft& draft);

/// Adds straight ways in all directions over open ground.
void span_squares(Draft& draft);

/// Whether the footway reaches `cells` from a cell in all directions.
bool is_roomy(const city::GroundMap& ground, city::Cell cell, int cells);

}  // namespace parisians::bake
