#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

/// Settings chosen on the glass or through `ctl`, and the file that remembers them.
namespace parisians::config {

struct Choice {
  std::string value;
  /// What the settings files gave for the key when the choice was made. A later edit is known by its differing from
  /// this, because a Pi's clock and a card's time stamps cannot be trusted.
  std::optional<std::string> file_value;
  bool made_in_this_run = false;  ///< Not stored.

  friend bool operator==(const Choice&, const Choice&) = default;
};

/// By the key of their setting.
using Choices = std::map<std::string, Choice>;

/// None if there is no such file. Throws SettingError if it is damaged, or of a later version.
Choices read_choices(const std::filesystem::path& file);
/// Throws std::runtime_error. A file that `read_choices` refuses is first renamed to end in .damaged.
void write_choices(const std::filesystem::path& file, const Choices& choices);

}  // namespace parisians::config
