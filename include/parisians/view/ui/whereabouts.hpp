#pragma once

#include <optional>
#include <string>

#include "parisians/base/random.hpp"
#include "parisians/city/city.hpp"
#include "parisians/messages/snapshot.hpp"

/// Captions for what a walker is doing, and searches for walkers and places to point the camera at.
namespace parisians::view {

/// What a walker is doing and where, such as "crossing Rue de Rivoli".
std::string whereabouts(const city::City& city, const messages::WalkerView& walker);

/// A random street corner, biased toward high footfall.
geo::Vec2 lively_place(const city::City& city, base::Random& random);

/// The id of the walker nearest to `at`, preferring lone walkers and party leaders who are walking.
std::optional<uint32_t> nearest_walker(const messages::Snapshot& snapshot, geo::Vec2 at);

/// A caption for an errand, such as "off to buy bread at Chez Odile".
std::string business_of(const messages::ErrandView& errand);

}  // namespace parisians::view
