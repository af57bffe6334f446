#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "parisians/config/choices.hpp"
#include "parisians/config/settings.hpp"

namespace parisians::config {

/// One value from the command line.
struct Override {
  std::string source;  ///< The flag that gave it, for messages.
  std::string key;
  std::string value;
};

/// The defaults, with the settings files over them.
struct FileSettings {
  Settings settings;
  /// The keys that the files give, with their values.
  std::map<std::string, std::string> given;
  /// The paths of the user's settings file and the kiosk card's. Each is empty if that file was absent, blank or
  /// skipped.
  std::array<std::filesystem::path, 2> sources;
  /// The path of a settings file that exists but is blank, as after a failed save; otherwise empty.
  std::filesystem::path blank;
  /// False if a file was left out or blank, so that a key's absence from `given` means nothing.
  bool complete = true;

  [[nodiscard]] std::optional<std::string> given_for(const std::string& key) const;
  /// The choices whose keys have not been edited in these files since they were made.
  [[nodiscard]] Choices unedited(Choices choices) const;
};

/// Where the settings come from. Each layer overrides those before it: the defaults, the file, a kiosk's card,
/// remembered choices, --set, flags, and choices made since the program started.
struct Configuration {
  /// Which settings files to read: the user's, and the kiosk card's.
  struct Layers {
    bool file = true;
    bool card = true;
  };

  std::string named_file;
  bool kiosk = false;
  std::string card = "/boot/firmware/parisians";  ///< On the SD card's boot partition, which any computer can edit.
  std::vector<Override> overrides;                ///< Later ones win.

  /// The file named with --config, or else the user's own, which need not exist.
  [[nodiscard]] std::filesystem::path file() const;
  /// The settings file with the highest priority: the kiosk card's if there is one, or else `file()`.
  [[nodiscard]] std::filesystem::path last_file() const;
  /// Every file that would change the settings if it changed, or appeared.
  [[nodiscard]] std::vector<std::filesystem::path> files() const;
  /// Throws UsageError for a wrong flag, and SettingError for a wrong file.
  [[nodiscard]] FileSettings read_files(Layers layers) const;
  [[nodiscard]] Settings combine(const FileSettings& files, const Choices& choices) const;
  /// `read_files` followed by `combine`. Remembered choices are applied only if `layers.file` is set.
  [[nodiscard]] Settings resolve(Layers layers) const;
  [[nodiscard]] Settings resolve() const { return resolve({true, true}); }
};

/// The seed that was set, or a new one.
uint64_t seed_of(const Settings& settings);

}  // namespace parisians::config
