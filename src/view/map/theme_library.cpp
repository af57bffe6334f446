#include "parisians/view/map/theme_library.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "parisians/base/text.hpp"
#include "parisians/config/settings.hpp"
#include "parisians/config/user_file.hpp"

namespace parisians::view {

namespace fs = std::filesystem;
using config::SettingError;

ThemeLibrary::ThemeLibrary(std::vector<fs::path> folders) : folders_(std::move(folders)) {}

std::vector<std::string> ThemeLibrary::names() const {
  std::set<std::string> found;
  for (const fs::path& folder : folders_) {
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
      const std::string name = entry->path().stem().string();
      if (entry->path().extension() == ".json" && !name.starts_with('.')) found.insert(name);
    }
  }
  std::vector<std::string> names(found.begin(), found.end());
  std::stable_partition(names.begin(), names.end(), [](const std::string& name) { return name == "parchment"; });
  return names;
}

fs::path ThemeLibrary::file_of(const std::string& name) const {
  if (name.find('/') != std::string::npos || fs::path(name).has_extension()) return name;
  std::error_code error;
  for (const fs::path& folder : folders_) {
    if (fs::exists(folder / (name + ".json"), error)) return folder / (name + ".json");
  }
  throw SettingError(fmt::format(R"(there is no theme "{}". Give one of {}, auto, or the path of a .json file.)",
                                 base::shortened(name), fmt::join(names(), ", ")));
}

void ThemeLibrary::read(const fs::path& file, paint::Theme& theme, int depth, std::vector<fs::path>* files) const {
  if (files != nullptr) files->push_back(file);
  constexpr int kLongestChain = 8;
  const fs::path parchment = folders_.back() / "parchment.json";
  bool based = file == parchment;
  config::read_keyed_file(file, [&](const std::string& key, const std::string& value) {
    if (key != "base") return;
    if (depth == kLongestChain) throw SettingError("the bases go round in a circle, or over 8 deep. Remove one.");
    const fs::path named = file_of(value);
    // A user's theme may share its base's name. The base is then the built-in theme of that name.
    const fs::path base =
        named == file ? folders_.back() / file.filename() : (named == value ? file.parent_path() / named : named);
    read(base, theme, depth + 1, files);
    based = true;
  });
  if (!based) read(parchment, theme, depth + 1, files);
  const std::vector<std::string> keys = paint::Theme::keys();
  config::read_keyed_file(file, [&](const std::string& key, const std::string& value) {
    if (key == "base") return;
    if (std::find(keys.begin(), keys.end(), key) == keys.end()) {
      throw SettingError(fmt::format(R"(a theme has no key "{}". Did you mean "{}"?)", base::shortened(key),
                                     base::nearest_spelling(key, keys)));
    }
    theme.set(key, value);
  });
}

ThemeHandle ThemeLibrary::load(const std::string& name, std::vector<fs::path>* files) const {
  auto theme = std::make_shared<paint::Theme>();
  read(file_of(name), *theme, 0, files);
  theme->apply_filters();
  return theme;
}

}  // namespace parisians::view
