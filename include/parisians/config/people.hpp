#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>
#include "parisians/config/settings.hpp"

/// Names files: JSON, CSV or plain text, told apart by their contents. docs/names.md describes them.
namespace parisians::config {

inline constexpr size_t kLargestNameFileBytes = 32U << 20U;
inline constexpr size_t kLongestNameBytes = 200;
inline constexpr size_t kMostFeatured = 100;
/// Of homes that are given by a name or an address, each of which takes a search of the city.
inline constexpr size_t kMostAddresses = 1000;

/// One validated entry of a names file.
struct Person {
  std::string name;
  std::string home;                ///< LAT,LON, a name or an address; empty for none.
  std::optional<uint32_t> colour;  ///< 0xRRGGBB.
  bool featured = false;

  friend bool operator==(const Person&, const Person&) = default;
  /// Whether this entry stands for one individual. An entry with only a name is shared among many parisians.
  [[nodiscard]] bool is_particular() const { return featured || !home.empty() || colour; }
};

/// The fields of a Person as they were typed, before validation. An empty field was not given.
struct Particulars {
  std::string name;
  std::string home;
  std::string colour;
  std::string featured;

  /// Validates and converts the fields. Throws SettingError.
  [[nodiscard]] Person understood() const;
};

/// A parsed names file that can be edited. Edits change as little text as possible, so other keys, comments and layout
/// are preserved. Errors are thrown as SettingError, naming the file and, where known, the line.
class NameFile {
 public:
  /// `text` is UTF-8 with \n line ends.
  NameFile(std::string text, std::filesystem::path file);

  [[nodiscard]] const std::vector<Person>& people() const { return people_; }
  /// The id of each entry that can hold one, as written; empty where the id is missing.
  [[nodiscard]] const std::vector<std::string>& ids() const { return ids_; }

  /// The file's text with the ids renumbered from 0.
  [[nodiscard]] std::string reindexed() const;
  /// The file's text with `newcomer` appended.
  [[nodiscard]] std::string with(const Particulars& newcomer) const;

 private:
  std::string text_;
  std::filesystem::path file_;
  std::vector<Person> people_;
  std::vector<std::string> ids_;
};

/// Reads a names file. Throws SettingError if it is invalid or has no names.
std::vector<Person> read_people(const std::filesystem::path& file);

/// The error for a names file that parses but names nobody.
SettingError no_names_in(const std::filesystem::path& file);

}  // namespace parisians::config
