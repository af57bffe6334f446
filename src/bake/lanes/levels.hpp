#pragma once

#include "parisians/city/lanes.hpp"
#include "streets/street_shapes.hpp"

namespace parisians::bake {

/// What lies above and below one edge.
struct Levels {
  struct Shade : Stretch {
    geo::Vec2 deck;  ///< The direction of the bridge overhead.
  };

  int8_t layer = 0;
  std::vector<Stretch> on_deck;
  std::vector<Shade> under_deck;

  /// The cover at a place, and the direction of the bridge if it is under one.
  [[nodiscard]] std::pair<city::Cover, geo::Vec2> cover(const city::StreetEdge& edge, float along_m) const;
};

/// For each edge. Those in `driven` that cross with no junction get different layers, unless both are plain streets.
std::vector<Levels> settle_levels(const StreetGraph& graph, std::span<const Deck> decks,
                                  const std::vector<bool>& driven, const geo::Box& area);

}  // namespace parisians::bake
