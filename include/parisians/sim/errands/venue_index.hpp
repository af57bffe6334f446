#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "parisians/city/city.hpp"
#include "parisians/sim/errands/venue_profiles.hpp"

namespace parisians::sim {

/// A spatial index of the city's venues by kind, from which walkers pick destinations.
class VenueIndex {
 public:
  /// Scores a venue for a walker; 0 rules the venue out.
  using Appeal = std::function<float(uint32_t venue)>;

  explicit VenueIndex(const city::City& city);

  [[nodiscard]] city::PlaceKind kind_of(uint32_t venue) const { return kinds_[venue]; }
  [[nodiscard]] geo::Vec2 place_of(uint32_t venue) const { return places_[venue]; }

  /// A random kind of venue that the city has, weighted by VenueProfile::draw at `hour`.
  [[nodiscard]] std::optional<city::PlaceKind> pick_kind(double hour, base::Random& random) const;
  /// The most appealing of a small random sample of the venues within about `within_m` of `near`.
  [[nodiscard]] std::optional<uint32_t> pick(city::PlaceKind kind, geo::Vec2 near, float within_m, base::Random& random,
                                             const Appeal& appeal) const;

  /// The component of the walking network that a walk from `from` is confined to, if the city has several.
  [[nodiscard]] std::optional<uint16_t> component_at(city::Point from, city::Level level) const;
  /// As `component_at` the venue's door. Each is looked up on first use, as looking up all would delay the start.
  std::optional<uint16_t> component_of(uint32_t venue);

 private:
  const city::City& city_;
  std::vector<std::optional<uint16_t>> components_;
  std::vector<city::PlaceKind> kinds_;
  std::vector<geo::Vec2> places_;
  std::array<std::vector<uint32_t>, kPlaceKinds> of_kind_;
  std::array<geo::BoxIndex, kPlaceKinds> indices_;
};

}  // namespace parisians::sim
