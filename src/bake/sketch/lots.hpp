#pragma once

#include "parisians/base/random.hpp"
#include "parisians/geo/line.hpp"

namespace parisians::bake::sketch {

/// A vertex of a Lot.
struct Corner {
  geo::Vec2 at;
  bool fronts_street = false;  ///< Whether the side from here to the next corner is on a street.
};

/// A plot of land, as a clockwise polygon.
using Lot = std::vector<Corner>;

/// Cuts a block into convex lots that fill it: rows along its streets, and whatever is left in the middle.
std::vector<Lot> cut_lots(const geo::Line& block, float frontage_m, base::Random& random);

/// Clips a convex lot to the half-plane that starts at `through` and lies in the direction `towards`.
Lot part_of(const Lot& lot, geo::Vec2 through, geo::Vec2 towards, bool cut_fronts_street = false);

geo::Line outline_of(const Lot& lot);
float lot_m2(const Lot& lot);
/// The least width of a convex lot.
float thickness_m(const Lot& lot);
float side_m(const Lot& lot, size_t side);
geo::Vec2 heading_of(const Lot& lot, size_t side);
/// How far the lot reaches behind one of its sides.
float depth_m(const Lot& lot, size_t side);
std::optional<size_t> longest_front(const Lot& lot);

}  // namespace parisians::bake::sketch
