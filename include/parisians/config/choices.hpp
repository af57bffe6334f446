#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

/// Choices are settings changed on screen or through `ctl`. They persist in choices.json.
namespace parisians::config {

/// The value chosen for one setting, as text that `set` takes.
struct Choice {
  std::string value;
  /// What the settings files gave for the key when the choice was made. A later edit of the files is detected by
  /// comparing with this, because a Pi's clock and an SD card's timestamps cannot be trusted.
  std::optional<std::string> file_value;
  bool made_in_this_run = false;  ///< Not stored.

  friend bool operator==(const Choice&, const Choice&) = default;
};

/// Choices by setting key.
using Choices = std::map<std::string, Choice>;

/// Returns no choices if `file` does not exist. Throws SettingError if it is damaged, or of a later version.
Choices read_choices(const std::filesystem::path& file);
/// Throws std::runtime_error. A file that `read_choices` refuses is first renamed to end in .damaged.
void write_choices(const std::filesystem::path& file, const Choices& choices);

}  // namespace parisians::config
