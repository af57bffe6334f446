#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace parisians::city {

/// One way to read a typed place. "12 bis, rue du 4 Septembre, 75002 Paris" has several, as any part may be the name.
struct AddressReading {
  std::string key;      ///< The `search_key` of the street or the place.
  std::string letters;  ///< Its words as they were typed, folded and joined.
  std::string number;   ///< The house number, or empty.
  bool is_number_first = false;
  std::string town_key;  ///< The `search_key` of what follows them.
};

/// The readings of `query`, with those that take most of it as the name first. The town begins at a comma, or where
/// only postcodes and `town_words` remain.
std::vector<AddressReading> read_address(std::string_view query, const std::set<std::string, std::less<>>& town_words);

}  // namespace parisians::city
