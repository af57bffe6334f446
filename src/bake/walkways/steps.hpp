#pragma once

#include "draft.hpp"
#include "parisians/base/thread_pool.hpp"
#include "streets/street_graph.hpp"

namespace parisians::bake {

/// A candidate position for a node. It is skipped if another node is in sight within `spacing_m`.
struct Site {
  geo::Vec2 at;
  float spacing_m = 0;
};

/// The two kerbs where people would cross a road: at a street's mouth, or where a path meets it.
struct Gap {
  geo::Vec2 left;
  geo::Vec2 right;
  float detour_m = 0;  ///< A link is added across only if the way round is longer than this.
};

/// Suggestions from the street graph of where people walk. The ground raster overrides them.
struct Hints {
  std::vector<Site> sites;  ///< In order of priority.
  std::vector<Gap> gaps;
};

Hints gather_hints(const StreetGraph& graph);

/// A link whose ends are not yet numbered.
struct Stroke {
  city::Point from;
  city::Point to;
  city::WalkLink link;
};
/// The strokes of each tile of the ground.
using Tracing = std::vector<std::vector<Stroke>>;

/// Traces a network that keeps to the footways, and is connected wherever they are.
Tracing trace_footways(const city::GroundMap& ground, std::span<const Site> sites, base::ThreadPool& pool);
/// Makes a node of each place at which strokes end.
Draft join_strokes(const city::GroundMap& ground, Tracing tracing);

/// Adds links that leave the footways, where they are needed to connect the network.
void mend(Draft& draft, std::span<const Gap> gaps);

/// Drops the nodes and links that shorten no route.
void thin(Draft& draft);

/// Adds straight links in all directions across open paved ground.
void span_squares(Draft& draft);

/// Whether the paved footway extends `cells` cells from `cell` in all eight directions.
bool is_roomy(const city::GroundMap& ground, city::Cell cell, int cells);

}  // namespace parisians::bake
