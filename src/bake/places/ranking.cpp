#include <map>

#include "fame.hpp"
#include "features/land.hpp"
#include "named_places.hpp"
#include "osm/name_tags.hpp"
#include "osm/tagging.hpp"
#include "parisians/city/gazetteer.hpp"

namespace parisians::bake {

using city::FeatureKind;
using geo::Vec2;

namespace {

/// The `size_m` of a sight that has no outline of its own, which is lettered only from close by.
constexpr float kSmallSightM = 25;
/// The least fame from its tags' evidence for which a building of no special kind is lettered.
constexpr float kNotable = 18;

bool is_sight(const Tags& tags) { return is_landmark(tags) || place_kind(tags) == city::PlaceKind::station; }

/// How an area other than a building is lettered. A car park's name, or a platform's, would only clutter the map.
std::optional<FeatureKind> area_label(FeatureKind kind, const Tags& tags) {
  if (kind == FeatureKind::rail_yard || kind == FeatureKind::car_park || kind == FeatureKind::airfield ||
      kind == FeatureKind::canopy || tags.has("public_transport") || is_platform(tags))
    return std::nullopt;
  if (kind == FeatureKind::water) return FeatureKind::water_name;
  return kind == FeatureKind::square || kind == FeatureKind::pier ? FeatureKind::square_name : FeatureKind::park_name;
}

/// The steps of `rank_places`.
class PlaceRanker {
 public:
  PlaceRanker(std::vector<NamedPlace>& places, const Survey& survey, std::span<const city::Shape> land,
              const Obstacles& obstacles)
      : places_(places),
        survey_(survey),
        land_(land),
        obstacles_(obstacles),
        parks_(land, FeatureKind::park, survey.about.extent.box()) {
    for (uint32_t number = 0; number < land.size(); ++number) {
      if (is_area(land[number].kind) && !land[number].name.empty()) shapes_by_name_.emplace(land[number].name, number);
    }
  }

  void rank() {
    for (NamedPlace& place : places_) {
      place.name = place.tags["name"];
      place.other_names = other_names(place.tags);
      if (!place.name.empty()) choose_label(place);
    }
    const Namesakes namesakes(survey_);
    for (NamedPlace& place : places_) {
      place.fame = fame_of_kind(place.tags) + fame_of_evidence(place.tags);
      if (place.label) place.fame += fame_of_size(place.size_m) + namesakes.fame_of(place);
    }
    take_listed();
    for (const auto& [building, tenants] : tenants_by_building()) settle_whole(building, tenants);
    // Where there is a list, it knows best, and nothing else comes before what is on it.
    const float most =
        std::ranges::any_of(places_, &NamedPlace::is_listed) ? kLeastListedFame - 1 : city::kGreatestFame;
    for (NamedPlace& place : places_) {
      if (!place.is_listed) place.fame = std::min(place.fame, most);
    }
  }

 private:
  /// The shape that the bake has made of an area. None if it was dropped, as a buried building is.
  [[nodiscard]] std::optional<uint32_t> shape_of(const NamedPlace& place) const {
    const auto [first, last] = shapes_by_name_.equal_range(place.tags["name"]);
    const auto found = std::find_if(first, last, [&](const auto& named) {
      return distance(geo::centroid(land_[named.second].rings.front()), place.at) < 2;
    });
    return found == last ? std::nullopt : std::optional(found->second);
  }

  [[nodiscard]] std::optional<uint32_t> building_of(const NamedPlace& place) const {
    return place.area == FeatureKind::building ? shape_of(place) : obstacles_.buildings.at(place.at);
  }

  void choose_label(NamedPlace& place) const {
    const auto letter = [&](FeatureKind kind, float size_m) {
      place.label = kind;
      place.size_m = size_m;
    };
    if (place.area) {
      const auto shape = shape_of(place);
      if (!shape) return;
      const float size_m = std::sqrt(std::max(area_m2(land_[*shape]), 0.0F));
      if (place.area == FeatureKind::building) {
        if (land_[*shape].is(city::Traits::kLandmark) || is_sight(place.tags) ||
            fame_of_evidence(place.tags) >= kNotable)
          letter(FeatureKind::landmark_name, size_m);
      } else if (const auto kind = area_label(land_[*shape].kind, place.tags);
                 kind && geo::encloses(land_[*shape].rings.front(), place.at)) {
        letter(*kind, size_m);
      }
    } else if (place.tags.is("place", {"suburb", "town", "village"})) {
      // An arrondissement has only a number, and the quarters in it have names.
      if (!place.name.ends_with("Arrondissement")) letter(FeatureKind::district_name, 1200);
    } else if (place.tags.is("place", {"quarter", "neighbourhood"})) {
      letter(FeatureKind::district_name, 600);
    } else if (place.tags.is("place", {"square"})) {
      letter(FeatureKind::square_name, 80);
    } else if (is_sight(place.tags) && !is_hidden(place.tags)) {
      const auto building = obstacles_.buildings.at(place.at);
      const auto park = building ? std::nullopt : parks_.at(place.at);
      if (park && land_[*park].name.empty() && place.name.starts_with("Jardin")) {
        letter(FeatureKind::park_name, std::sqrt(area_m2(land_[*park])));
      } else if (building ? land_[*building].is(city::Traits::kLandmark) : place.tags.is("tourism", {"attraction"})) {
        letter(FeatureKind::landmark_name, std::max(place.size_m, kSmallSightM));
      }
    }
  }

  /// Gives the list's name and fame to the places that have one of `listed`'s names. Returns whether there are any.
  bool match_listed(const ListedLandmark& listed, const std::multimap<std::string, size_t>& by_key) {
    std::vector<NamedPlace*> matches;
    for (const std::string& name : listed.names) {
      const auto [first, last] = by_key.equal_range(city::search_key(name));
      for (auto named = first; named != last; ++named) {
        NamedPlace& place = places_[named->second];
        const bool is_alike =
            (place.label == FeatureKind::district_name) == (listed.kind == FeatureKind::district_name);
        if (distance(place.at, listed.at) > 150 + listed.size_m) continue;
        if (is_alike) matches.push_back(&place);
        // A quarter that is called after its monument would only repeat the name beside it.
        if (!is_alike && place.label == FeatureKind::district_name && !place.is_listed) place.label.reset();
      }
    }
    if (matches.empty()) return false;
    NamedPlace& best = **std::ranges::max_element(matches, {}, [](const NamedPlace* place) {
      return std::tuple(place->label.has_value(), place->area.has_value(), place->fame);
    });
    for (NamedPlace* place : matches) place->label.reset();
    if (!best.area && listed.kind == FeatureKind::park_name) best.at = listed.at;
    best.other_names.push_back(best.name);
    take(listed, best);
    return true;
  }

  static void take(const ListedLandmark& listed, NamedPlace& place) {
    place.name = listed.names.front();
    place.other_names.insert(place.other_names.end(), listed.names.begin(), listed.names.end());
    place.label = listed.kind;
    place.size_m = place.area ? place.size_m : listed.size_m;
    place.fame = listed.fame;
    place.is_listed = true;
  }

  /// Whether the map has a large building, or a green, where the list says that a landmark or a park is.
  [[nodiscard]] bool has_site_for(const ListedLandmark& listed) const {
    return std::ranges::any_of(land_, [&](const city::Shape& shape) {
      const bool is_green = shape.kind <= FeatureKind::cemetery;
      const bool is_alike = listed.kind == FeatureKind::park_name
                                ? is_green
                                : listed.kind == FeatureKind::landmark_name && shape.kind == FeatureKind::building;
      return is_alike && distance(shape.rings[0][0], listed.at) < 2 * listed.size_m && area_m2(shape) > 1000 &&
             shape.box().grown(20).contains(listed.at);
    });
  }

  void take_listed() {
    if (survey_.landmarks.empty()) return;
    std::multimap<std::string, size_t> by_key;
    for (size_t i = 0; i < places_.size(); ++i) {
      if (places_[i].label || is_sight(places_[i].tags)) by_key.emplace(city::search_key(places_[i].name), i);
    }
    std::vector<const ListedLandmark*> unmatched;
    for (const ListedLandmark& listed : survey_.landmarks) {
      if (!match_listed(listed, by_key)) unmatched.push_back(&listed);
    }
    // A map that has none of the names is of some other place, whatever its coordinates.
    if (unmatched.size() == survey_.landmarks.size()) return;
    for (const ListedLandmark* listed : unmatched) {
      if (has_site_for(*listed)) take(*listed, places_.emplace_back(NamedPlace{.at = listed->at}));
    }
  }

  std::map<uint32_t, std::vector<NamedPlace*>> tenants_by_building() {
    std::map<uint32_t, std::vector<NamedPlace*>> tenants;
    for (NamedPlace& place : places_) {
      if (place.label != FeatureKind::landmark_name) continue;
      if (const auto building = building_of(place)) tenants[*building].push_back(&place);
    }
    return tenants;
  }

  /// Chooses which of the names in a building stands for the whole, and ranks the others below it.
  void settle_whole(uint32_t building, const std::vector<NamedPlace*>& tenants) const {
    const city::Shape& shape = land_[building];
    const float side_m = std::sqrt(std::max(area_m2(shape), 0.0F));
    const Vec2 middle = geo::centroid(shape.rings.front());
    // A map that has only points puts a building's own name at its middle, and a wing's or an exhibit's elsewhere.
    const auto centrality = [&](const NamedPlace* place) {
      return std::max(0.0F, 1 - 3 * distance(place->at, middle) / std::max(side_m, 1.0F));
    };
    const auto claim = [&](const NamedPlace* place) {
      if (place->is_listed) return 1000 + place->fame;
      return place->fame + (place->area ? 20 : 10 * centrality(place)) + (fills_building(place->tags) ? 10.0F : 0.0F);
    };
    NamedPlace& whole = **std::ranges::max_element(tenants, {}, claim);
    const bool is_exhibit =
        !whole.area && !fills_building(whole.tags) && centrality(&whole) == 0 && fame_of_evidence(whole.tags) == 0;
    if (!whole.is_listed && !is_exhibit) {
      if (!whole.area) whole.fame += fame_of_size(side_m);
      for (const NamedPlace* part : tenants) whole.fame = std::max(whole.fame, part->fame);
      whole.size_m = std::max(side_m, whole.area ? 0 : shape.size_m);
    }
    for (NamedPlace* part : tenants) {
      if (part == &whole || part->is_listed) continue;
      part->fame = std::min(part->fame, whole.fame) / 4;
      part->size_m = kSmallSightM;
      if (part->name == whole.name) part->label.reset();
    }
  }

  std::vector<NamedPlace>& places_;
  const Survey& survey_;
  std::span<const city::Shape> land_;
  const Obstacles& obstacles_;
  AreaLookup parks_;
  std::multimap<std::string_view, uint32_t> shapes_by_name_;
};

}  // namespace

void rank_places(std::vector<NamedPlace>& places, const Survey& survey, std::span<const city::Shape> land,
                 const Obstacles& obstacles) {
  PlaceRanker(places, survey, land, obstacles).rank();
}

}  // namespace parisians::bake
