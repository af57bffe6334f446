#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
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
/// Of homes, and of places of work, that are given by a name or an address, each of which takes a search of the city.
inline constexpr size_t kMostAddresses = 1000;
inline constexpr int kGreatestAge = 120;

/// One validated entry of a names file.
struct Person {
  std::string name;
  std::string home;                ///< LAT,LON, a name or an address; empty for none.
  std::string work;                ///< As `home`. A child's is their school.
  std::string household;           ///< Those who share this text live together.
  std::optional<uint32_t> colour;  ///< 0xRRGGBB.
  std::optional<uint8_t> age;
  bool featured = false;
  bool is_dog = false;

  friend bool operator==(const Person&, const Person&) = default;
  /// Whether this entry stands for one individual. An entry with only a name is shared among many parisians.
  [[nodiscard]] bool is_particular() const {
    return featured || is_dog || colour || age || !home.empty() || !work.empty() || !household.empty();
  }
};

/// The fields of a Person as they were typed, before validation. An empty field was not given.
struct Particulars {
  using Warn = std::function<void(const std::string&)>;

  std::string name;
  std::string home;
  std::string colour;
  std::string featured;
  std::string work;
  std::string household;
  std::string age;
  std::string kind;

  friend bool operator==(const Particulars&, const Particulars&) = default;
  /// Validates and converts the fields. Throws SettingError. Given `warn`, it calls that instead for a bad `work`,
  /// `age` or `kind`, and leaves the field out: files of version 0.3 may have such columns with other meanings.
  [[nodiscard]] Person understood(const Warn& warn = {}) const;
};

/// A list of Persons, packed because a file may hold millions: each takes 12 bytes beside its text.
class People {
 public:
  People() = default;
  People(std::initializer_list<Person> people);

  void add(const Person& person);
  [[nodiscard]] size_t size() const { return records_.size(); }
  [[nodiscard]] bool empty() const { return records_.empty(); }
  [[nodiscard]] Person operator[](size_t index) const;
  [[nodiscard]] std::string_view name(size_t index) const { return &text_[records_[index].text]; }
  [[nodiscard]] bool is_particular(size_t index) const { return records_[index].is_particular; }
  [[nodiscard]] bool is_featured(size_t index) const { return records_[index].featured; }

  /// What was ignored in the file that these were read from, each with its line.
  std::vector<std::string> warnings;

 private:
  /// A Person, but for its four strings, which follow one another in `text_` and each end in a null.
  struct Record {
    uint32_t text = 0;
    uint32_t colour = 0;
    std::optional<uint8_t> age;
    bool has_colour : 1 = false;
    bool featured : 1 = false;
    bool is_dog : 1 = false;
    bool is_particular : 1 = false;
  };

  std::deque<Record> records_;
  std::string text_;
};

/// A parsed names file that can be edited. Edits change as little text as possible, so other keys, comments and layout
/// are preserved. Errors are thrown as SettingError, naming the file and, where known, the line.
class NameFile {
 public:
  /// A count of the entries that can hold an id.
  struct Ids {
    size_t count = 0;
    size_t missing = 0;
    size_t repeated = 0;
    int64_t next = 0;  ///< One more than the highest.
  };

  /// `text` is UTF-8 with \n line ends.
  NameFile(std::string text, std::filesystem::path file);

  [[nodiscard]] const People& people() const& { return people_; }
  [[nodiscard]] People people() && { return std::move(people_); }
  [[nodiscard]] const Ids& ids() const { return ids_; }

  /// The file's text with the ids renumbered from 0.
  [[nodiscard]] std::string reindexed() const;
  /// The file's text with `newcomer` appended.
  [[nodiscard]] std::string with(const Particulars& newcomer) const;
  /// The file's text without the last entry of that name, whatever its capitals and accents.
  [[nodiscard]] std::string without(const std::string& name) const;

 private:
  std::string text_;
  std::filesystem::path file_;
  People people_;
  Ids ids_;
};

/// Reads a names file. Throws SettingError if it is invalid or has no names.
People read_people(const std::filesystem::path& file);

/// The error for a names file that parses but names nobody.
SettingError no_names_in(const std::filesystem::path& file);

}  // namespace parisians::config
