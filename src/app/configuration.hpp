#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "parisians/settings/settings.hpp"

namespace parisians::app {

/// One value from the command line.
struct Override {
  std::string source;  ///< The flag that gave it, for messages.
  std::string key;
  std::string value;
};

/// Where the settings come from: flags over --set, over a kiosk's card, over the file, over the defaults.
struct Configuration {
  /// Which of the files are heeded.
  struct Layers {
    bool file = true;
    bool card = true;
  };

  std::string named_file;
  bool kiosk = false;
  std::string card = "/boot/firmware/parisians";  ///< A folder that any computer can edit.
  std::vector<Override> overrides;                ///< Later ones win.

  /// The file named with --config, or else the user's own, which need not exist.
  [[nodiscard]] std::filesystem::path file() const;
  /// The settings file that has the last word: the card's if there is one, or else that.
  [[nodiscard]] std::filesystem::path last_file() const;
  /// Every file that would change the settings if it changed, or appeared.
  [[nodiscard]] std::vector<std::filesystem::path> files() const;
  /// Throws UsageError for a wrong flag, and settings::SettingError for a wrong file.
  [[nodiscard]] settings::Settings resolve(Layers layers) const;
  [[nodiscard]] settings::Settings resolve() const { return resolve({true, true}); }
};

/// The seed that was set, or a new one.
uint64_t seed_of(const settings::Settings& settings);

}  // namespace parisians::app
