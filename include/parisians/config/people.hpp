#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>
#include "parisians/config/settings.hpp"

/// Files of names: JSON, CSV or plain text, told apart by what they hold. docs/names.md describes them.
namespace parisians::config {

inline constexpr size_t kLargestNameFileBytes = 32U << 20U;
inline constexpr size_t kLongestNameBytes = 200;
inline constexpr size_t kMostFeatured = 100;

struct Person {
  std::string name;
  std::optional<std::pair<double, double>> home;  ///< Latitude and longitude.
  std::optional<uint32_t> colour;                 ///< 0xRRGGBB.
  bool featured = false;

  friend bool operator==(const Person&, const Person&) = default;
  /// Someone with more than a name is one person, where a bare name is shared out among many.
  [[nodiscard]] bool is_particular() const { return featured || home || colour; }
};

/// What is said of someone, as it was typed. Whatever is empty is not said.
struct Particulars {
  std::string name;
  std::string home;
  std::string colour;
  std::string featured;

  /// Throws SettingError.
  [[nodiscard]] Person understood() const;
};

/// The text of a file of names. Its edits change as little as they can, so other keys, comments and layout all stay.
/// Everything throws SettingError, naming the file and the line.
class NameFile {
 public:
  /// `text` is UTF-8 with \n line ends.
  NameFile(std::string text, std::filesystem::path file);

  [[nodiscard]] const std::vector<Person>& people() const { return people_; }
  /// One for each entry that has a place for an id, as it is written; empty where it is missing.
  [[nodiscard]] const std::vector<std::string>& ids() const { return ids_; }

  /// The text with those ids counting from 0.
  [[nodiscard]] std::string reindexed() const;
  /// The text with one more entry.
  [[nodiscard]] std::string with(const Particulars& newcomer) const;

 private:
  std::string text_;
  std::filesystem::path file_;
  std::vector<Person> people_;
  std::vector<std::string> ids_;
};

/// Throws SettingError if there are none.
std::vector<Person> read_people(const std::filesystem::path& file);

/// The error for a names file that parses but names nobody.
SettingError no_names_in(const std::filesystem::path& file);

}  // namespace parisians::config
