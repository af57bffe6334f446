#pragma once

#include <optional>

#include "parisians/city/gazetteer.hpp"

namespace parisians::city {

/// Whether `words`, from base::folded_words, are a house number: "12", "12a", "12 bis" or the range "12 14".
bool is_house_number(std::span<const std::string> words);

/// Where a house is, and whether the map has its number or only those of its neighbours.
struct House {
  geo::Vec2 at;
  bool is_mapped = false;
};

/// Where a house number is on `street`. A number that is not mapped is placed between its neighbours on its own side.
/// Nothing if it lies well beyond the street's last number.
std::optional<House> find_house(const Gazetteer& gazetteer, const Gazetteer::Entry& street, std::string_view number);

}  // namespace parisians::city
