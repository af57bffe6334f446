#include "parisians/view/map/theme_library.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "parisians/base/text.hpp"
#include "parisians/config/settings.hpp"
#include "parisians/config/user_file.hpp"
#include "parisians/paint/model.hpp"
#include "parisians/platform/folders.hpp"

namespace parisians::view {

namespace fs = std::filesystem;
using config::SettingError;

namespace {

/// The files of a folder that end in `extension`, by name. Hidden ones, such as an editor's, are left out.
std::set<fs::path> files_in(const fs::path& folder, std::string_view extension) {
  std::set<fs::path> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    if (entry->path().extension() == extension && !entry->path().filename().string().starts_with('.'))
      files.insert(entry->path());
  }
  return files;
}

}  // namespace

ThemeLibrary::ThemeLibrary()
    : ThemeLibrary({platform::Folders::find().themes(), platform::Folders::find().assets / "themes"}) {}

ThemeLibrary::ThemeLibrary(std::vector<fs::path> folders) : folders_(std::move(folders)) {}

std::vector<std::string> ThemeLibrary::names() const {
  std::set<std::string> found;
  for (const fs::path& folder : folders_) {
    for (const fs::path& file : files_in(folder, ".json")) found.insert(file.stem().string());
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
  if (theme->relief.show) theme->models = load_models(files);
  return theme;
}

std::shared_ptr<const std::vector<paint::Model>> ThemeLibrary::load_models(std::vector<fs::path>* files) const {
  std::vector<fs::path> found;
  // The built-in models come first, so that a user's can replace them.
  for (auto folder = folders_.rbegin(); folder != folders_.rend(); ++folder) {
    const fs::path models = folder->parent_path() / "models";
    if (files != nullptr) files->push_back(models);
    std::ranges::copy(files_in(models, ".txt"), std::back_inserter(found));
  }
  if (files != nullptr) std::ranges::copy(found, std::back_inserter(*files));
  return std::make_shared<const std::vector<paint::Model>>(paint::read_models(found));
}

}  // namespace parisians::view
