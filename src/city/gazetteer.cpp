#include "parisians/city/gazetteer.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "parisians/base/text.hpp"

namespace parisians::city {
namespace {

bool is_article(std::string_view word) {
  static const std::set<std::string_view> articles{"d", "de", "des", "du", "l", "la", "le", "les", "of", "the"};
  return articles.contains(word);
}

/// Long words become their abbreviations, not the reverse, because "St" stands for both Saint and Street.
std::string abbreviated(std::string word) {
  static const std::map<std::string_view, std::string_view> short_forms{
      {"allee", "all"}, {"ave", "av"},    {"avenue", "av"},   {"bld", "bd"}, {"blvd", "bd"},     {"boulevard", "bd"},
      {"chemin", "ch"}, {"drive", "dr"},  {"faubourg", "fg"}, {"fbg", "fg"}, {"impasse", "imp"}, {"lane", "ln"},
      {"place", "pl"},  {"platz", "pl"},  {"road", "rd"},     {"rue", "r"},  {"saint", "st"},    {"sainte", "ste"},
      {"sankt", "st"},  {"square", "sq"}, {"street", "st"}};
  if (const auto found = short_forms.find(word); found != short_forms.end()) return std::string(found->second);
  if (word.ends_with("strasse")) word.resize(word.size() - 4);
  if (word.ends_with("platz")) word.resize(word.size() - 3);
  // Without the letter, people type ü as u or as ue, and œ as oe.
  for (size_t i = 1; i < word.size(); ++i) {
    if (word[i] == 'e' && std::string_view("aou").find(word[i - 1]) != std::string_view::npos) word.erase(i--, 1);
  }
  return word;
}

}  // namespace

std::string search_key(std::span<const std::string> words) {
  const bool has_only_articles = std::ranges::all_of(words, is_article);
  std::string key;
  for (const std::string& word : words) {
    if (has_only_articles || !is_article(word)) key += (key.empty() ? "" : " ") + abbreviated(word);
  }
  return key;
}

std::string search_key(std::string_view name) { return search_key(base::folded_words(name)); }

Gazetteer Gazetteer::read(Section& section) {
  const Gazetteer read{section.array<Entry>(), section.array<House>(), section.array<char>()};
  const auto overruns = [&](const Entry& entry) {
    return uint64_t{entry.first_house} + entry.house_count > read.houses.size();
  };
  if (std::ranges::any_of(read.entries, overruns)) section.damaged();
  return read;
}

void Gazetteer::write(SectionWriter& file) const {
  file.array(entries);
  file.array(houses);
  file.array(letters);
}

void GazetteerBuilder::add(const Listing& listing) {
  Gazetteer::Entry entry{.at = listing.at,
                         .name = pool_.add(listing.name),
                         .town = pool_.add(listing.town),
                         .first_house = static_cast<uint32_t>(houses_.size()),
                         .house_count = static_cast<uint32_t>(listing.houses.size()),
                         .fame = listing.fame,
                         .is_street = static_cast<uint16_t>(listing.is_street)};
  for (const auto& [number, at] : listing.houses) houses_.push_back({at, pool_.add(number)});
  std::set<std::string> keys{search_key(listing.name)};
  for (const std::string& name : listing.other_names) keys.insert(search_key(name));
  keys.erase("");
  for (const std::string& key : keys) {
    entry.key = pool_.add(key);
    entries_.push_back(entry);
  }
}

}  // namespace parisians::city
