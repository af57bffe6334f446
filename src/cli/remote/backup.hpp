#pragma once

#include "parisians/config/roster.hpp"
#include "setting_changes.hpp"

namespace parisians::cli {

/// All that an owner can set from a phone, to be put back on this wall or another. It has no command, path, server's
/// address or phone's token, and no map.
struct Backup {
  static constexpr int kVersion = 1;
  static constexpr size_t kLargestBytes = 1U << 20U;

  std::string town;
  SettingChanges settings;  ///< Those that differ from their defaults.
  std::vector<config::Individual> people;
  std::vector<config::PinEntry> pins;
  std::vector<config::OccasionEntry> occasions;

  static Backup of(const config::Settings& in_force, const config::Roster& roster, const std::string& town);
  /// Throws config::SettingError, also for a setting that may not be set remotely.
  static Backup read(const std::string& text);
  [[nodiscard]] nlohmann::ordered_json json() const;

  /// Makes the lists of `roster` the backup's. An entry of the owner's files that is the same stays the file's.
  void restore(config::Roster& roster) const;
  /// The changes that make `in_force` the backup's.
  [[nodiscard]] SettingChanges changes_from(const config::Settings& in_force) const;
};

}  // namespace parisians::cli
