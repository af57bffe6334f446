#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "parisians/view/map/tile_streamer.hpp"

namespace parisians::view {

/// Finds and reads themes.
class ThemeLibrary {
 public:
  /// A name is looked for in each folder in turn. The last holds the themes that come with the program.
  explicit ThemeLibrary(std::vector<std::filesystem::path> folders);

  /// A theme by its name or its file. Keys that it leaves out come from its "base", or else from parchment.
  /// Throws config::SettingError, naming the file, the line and the key.
  /// The files that it read are added to `files`, even if it throws.
  ThemeHandle load(const std::string& name, std::vector<std::filesystem::path>* files = nullptr) const;
  [[nodiscard]] std::filesystem::path file_of(const std::string& name) const;
  /// Parchment first, then the rest in order.
  [[nodiscard]] std::vector<std::string> names() const;

 private:
  void read(const std::filesystem::path& file, paint::Theme& theme, int depth,
            std::vector<std::filesystem::path>* files) const;

  std::vector<std::filesystem::path> folders_;
};

}  // namespace parisians::view
