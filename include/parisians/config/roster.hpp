#pragma once

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "parisians/config/occasion_file.hpp"
#include "parisians/config/people.hpp"
#include "parisians/config/pin_file.hpp"

/// The roster: the people, pins and occasions that were added, edited or removed from a phone. It lies over the owner's
/// files, which may be on a card that cannot be written, as choices lie over the settings files.
namespace parisians::config {

/// A person on the phone's page, with how their real position is shown.
struct Individual : Person {
  std::string tracker_name;  ///< What Home Assistant or OwnTracks calls them, if not their name.
  bool named_places_only = false;
  std::string tracker_token;  ///< Kept whole, as the page shows it again for a new phone.
};

/// One of the roster's lists. An Item has a `name`.
template <class Item>
struct RosterList {
  static constexpr size_t kMostRecords = 200;

  struct Record {
    uint32_t id = 0;
    std::string in_file;  ///< The name of the file's entry that this stands for; empty for an addition.
    /// Unless `is_edited`, the file's entry is in force, and this is what it last was.
    Item item;
    bool is_edited = false;
    bool is_removed = false;
  };

  std::vector<Record> records;

  /// What is in force: `from_file` without what was removed and with the edits, and then the additions.
  [[nodiscard]] std::vector<Item> over(std::vector<Item> from_file) const {
    for (const Record& record : records) {
      if (!record.is_edited && !record.is_removed) continue;
      const auto same = std::ranges::find(from_file, record.in_file, &Item::name);
      if (same == from_file.end()) {
        if (!record.is_removed) from_file.push_back(record.item);
      } else if (record.is_removed) {
        from_file.erase(same);
      } else {
        *same = record.item;
      }
    }
    return from_file;
  }
};

struct Roster {
  static constexpr int kVersion = 1;

  RosterList<Individual> people;
  RosterList<PinEntry> pins;
  RosterList<OccasionEntry> occasions;
  uint32_t next_id = 1;

  /// The people of a names file, as `RosterList::over` gives a list. Each addition is one individual.
  [[nodiscard]] People people_over(People from_file) const;
  /// Gives a record, and so an id, to each entry of the owner's files that the page lists, and drops those of entries
  /// that are gone. Returns whether there is anything to store. Throws SettingError if a file is wrong.
  bool enrol(const Settings& settings);
  /// Gives a tracker token to each person who has none.
  void issue_tokens();
};

/// Gives an empty roster if `file` does not exist. Throws SettingError if it is damaged, or of a later version.
Roster read_roster(const std::filesystem::path& file);
/// Throws std::runtime_error. A file that `read_roster` refuses is first renamed to end in .damaged.
void write_roster(const std::filesystem::path& file, const Roster& roster);

}  // namespace parisians::config
