#pragma once

#include <optional>
#include <string>

#include "parisians/base/random.hpp"
#include "parisians/city/city.hpp"
#include "parisians/messages/snapshot.hpp"

/// Who and what is where.
namespace parisians::view {

/// What someone is doing and where, such as "crossing Rue de Rivoli".
std::string whereabouts(const city::City& city, const messages::WalkerView& walker);

/// A street corner picked at random, with a liking for the busy ones.
geo::Vec2 lively_place(const city::City& city, base::Random& random);

/// Of those who are out walking, the nearest to a point.
std::optional<uint32_t> nearest_walker(const messages::Snapshot& snapshot, geo::Vec2 at);

/// Such as "off to buy bread at Chez Odile".
std::string business_of(const messages::ErrandView& errand);

}  // namespace parisians::view
