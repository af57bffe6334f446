#pragma once

#include "parisians/city/lanes.hpp"
#include "streets/street_shapes.hpp"

namespace parisians::bake {

/// One edge's vertical layer, and its stretches on or under a bridge deck.
struct Levels {
  /// A stretch of the edge that lies under a bridge.
  struct Shade : Stretch {
    geo::Vec2 deck;  ///< The direction of the bridge overhead.
  };

  int8_t layer = 0;
  std::vector<Stretch> on_deck;
  std::vector<Shade> under_deck;

  /// The cover at `along_m` on `edge`, and the direction of the bridge overhead if there is one.
  [[nodiscard]] std::pair<city::Cover, geo::Vec2> cover(const city::StreetEdge& edge, float along_m) const;
};

/// The Levels of each edge. Two `driven` edges that cross without a junction get different layers, unless neither is a
/// bridge, tunnel or motorway.
std::vector<Levels> settle_levels(const StreetGraph& graph, std::span<const Deck> decks,
                                  const std::vector<bool>& driven, const geo::Box& area);

}  // namespace parisians::bake
