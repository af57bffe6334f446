#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "parisians/city/name_pool.hpp"
#include "parisians/geo/vec.hpp"

namespace parisians::city {

/// The words by which a name is looked up, with single spaces between them. Capitals, accents, articles and the usual
/// abbreviations make no difference: "Boulevard de la Tour-Saint-Émile" gives "bd tour st emile". `words` is from
/// base::folded_words. Keys are stored in city files, so a change here needs a new Gazetteer::kVersion.
std::string search_key(std::span<const std::string> words);
std::string search_key(std::string_view name);

/// The city's `addresses` section: every name that can be looked up, and the house numbers of each street.
struct Gazetteer {
  static constexpr int kVersion = 1;

  /// One spelling of a street or a place. A translated or a short name is a further entry with the same `name`.
  struct Entry {
    geo::Vec2 at;
    NameId name = 0;
    NameId key = 0;   ///< The `search_key` of this spelling.
    NameId town = 0;  ///< Its town, or the nearest quarter, to tell namesakes apart.
    uint32_t first_house = 0;
    uint32_t house_count = 0;
    uint16_t fame = 0;  ///< From 0 to kGreatestFame.
    uint16_t is_street = 0;
  };

  /// One house number, or one range such as "12-14", as it is mapped.
  struct House {
    geo::Vec2 at;
    NameId number = 0;
  };

  std::span<const Entry> entries;
  std::span<const House> houses;
  std::span<const char> letters;

  static Gazetteer read(Section& section);
  void write(SectionWriter& file) const;

  [[nodiscard]] std::string_view text(NameId id) const { return NameTable(letters)[id]; }
  [[nodiscard]] std::span<const House> houses_of(const Entry& entry) const {
    return houses.subspan(entry.first_house, entry.house_count);
  }
};

/// Builds the arrays that a `Gazetteer` views.
class GazetteerBuilder {
 public:
  /// A street or a place to be added.
  struct Listing {
    std::string name;
    geo::Vec2 at;
    uint8_t fame = 0;
    bool is_street = false;
    std::string town;
    std::vector<std::string> other_names;
    std::vector<std::pair<std::string, geo::Vec2>> houses;
  };

  void add(const Listing& listing);
  [[nodiscard]] Gazetteer view() const { return {entries_, houses_, pool_.letters()}; }

 private:
  std::vector<Gazetteer::Entry> entries_;
  std::vector<Gazetteer::House> houses_;
  NamePool pool_;
};

}  // namespace parisians::city
