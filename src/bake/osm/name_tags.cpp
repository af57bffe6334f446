#include "name_tags.hpp"

#include <algorithm>

#include "parisians/base/text.hpp"

namespace parisians::bake {
namespace {

/// Whether `key` is such as name:en or name:zh-Hans, and not such as name:etymology.
bool is_translation(std::string_view key) {
  return key.starts_with("name:") && key.substr(0, key.find_first_of("-_")).size() <= 8;
}

bool is_other_name(std::string_view key) {
  return is_translation(key) || key == "alt_name" || key == "short_name" || key == "official_name" ||
         key == "loc_name" || key == "int_name" || key == "addr:housename";
}

}  // namespace

bool is_name_key(std::string_view key) {
  return is_other_name(key) || key == "addr:housenumber" || key == "addr:street" || key == "addr:place" ||
         key == "addr:city" || key == "wikidata" || key == "wikipedia" || key == "heritage";
}

std::vector<std::string> other_names(const Tags& tags) {
  std::vector<std::string> names;
  for (const auto& [key, value] : tags.all()) {
    if (!is_other_name(key)) continue;
    for (const std::string_view name : base::split(value, ';')) names.emplace_back(name);
  }
  return names;
}

size_t count_translations(const Tags& tags) {
  return static_cast<size_t>(
      std::ranges::count_if(tags.all(), [](const auto& tag) { return is_translation(tag.first); }));
}

}  // namespace parisians::bake
