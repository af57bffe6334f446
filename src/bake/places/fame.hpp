#pragma once

#include <map>

#include "named_places.hpp"

/// How well known a place is. Each function gives points that add up to its fame; docs/lettering.md has the table.
namespace parisians::bake {

float fame_of_kind(const Tags& tags);
/// From `wikidata`, `wikipedia`, translated names and `heritage`.
float fame_of_evidence(const Tags& tags);
float fame_of_size(float size_m);

/// Whether a place of this kind usually takes a whole building, as a church does and an exhibit does not.
bool fills_building(const Tags& tags);

/// An index of the names of streets, squares and stops, to count those that are called after a place.
class Namesakes {
 public:
  explicit Namesakes(const Survey& survey);
  [[nodiscard]] float fame_of(const NamedPlace& place) const;

 private:
  /// Everything that has one name. `key` is its city::search_key between two spaces.
  struct Name {
    std::string key;
    std::vector<geo::Vec2> points;
  };

  std::vector<Name> names_;
  std::multimap<std::string, size_t, std::less<>> by_word_;
};

}  // namespace parisians::bake
