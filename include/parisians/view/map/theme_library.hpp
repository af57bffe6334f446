#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "parisians/view/map/tile_streamer.hpp"

namespace parisians::view {

/// Finds and reads themes.
class ThemeLibrary {
 public:
  /// `folders` are searched in order. The last folder must hold the built-in themes. The models of landmarks are in
  /// a folder named "models" beside each.
  explicit ThemeLibrary(std::vector<std::filesystem::path> folders);

  /// The user's own themes, and then the built-in ones.
  ThemeLibrary();

  /// Loads a theme by name or path. Missing keys come from the theme's "base", or else from parchment. Throws
  /// config::SettingError, naming the file, the line and the key. Appends the paths that were read to `files`, even
  /// when loading throws.
  ThemeHandle load(const std::string& name, std::vector<std::filesystem::path>* files = nullptr) const;
  [[nodiscard]] std::filesystem::path file_of(const std::string& name) const;
  /// All theme names: parchment first, then the rest sorted.
  [[nodiscard]] std::vector<std::string> names() const;

 private:
  void read(const std::filesystem::path& file, paint::Theme& theme, int depth,
            std::vector<std::filesystem::path>* files) const;
  std::shared_ptr<const std::vector<paint::Model>> load_models(std::vector<std::filesystem::path>* files) const;

  std::vector<std::filesystem::path> folders_;
};

}  // namespace parisians::view
