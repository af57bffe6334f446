#pragma once

#include <vector>

#include "parisians/bake/survey.hpp"
#include "parisians/city/name_pool.hpp"
#include "streets/street_graph.hpp"

namespace parisians::bake {

/// The city's places and their hours. It owns the arrays that a city::Places views.
class PlaceList {
 public:
  /// Lists the mapped places, amenities first. Call it after `shape_land`, which adds the areas' points to the survey.
  explicit PlaceList(const Survey& survey);

  /// Adds spots along the paths of each park, and benches in a park that has none on the map.
  void furnish_parks(const StreetGraph& graph, std::span<const city::Shape> land, const city::Extent& extent);

  [[nodiscard]] std::span<const city::Place> all() const { return places_; }
  /// The places for which city::is_amenity holds.
  [[nodiscard]] std::span<const city::Place> amenities() const { return all().first(amenities_); }
  [[nodiscard]] city::Places view() const { return {places_, names_.letters(), first_open_span_, open_spans_}; }

 private:
  void add(geo::Vec2 at, std::string_view name, city::PlaceKind kind, std::string_view hours = {});

  std::vector<city::Place> places_;
  size_t amenities_ = 0;
  city::NamePool names_;
  std::vector<uint32_t> first_open_span_{0};
  std::vector<city::OpenSpan> open_spans_;
};

}  // namespace parisians::bake
