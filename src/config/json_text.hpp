#pragma once

#include <string>
#include <vector>

#include "parisians/config/settings.hpp"

/// Helpers for hand-written JSON. They preserve byte offsets, so that errors can name a line and edits can be made in
/// place.
namespace parisians::config {

/// A parse error at byte offset `place` of a text.
struct Mistake : std::runtime_error {
  Mistake(size_t at, const std::string& what) : std::runtime_error(what), place(at) {}
  /// Converts this error to a SettingError that names `file` and the line.
  [[nodiscard]] SettingError in(const std::filesystem::path& file, std::string_view text) const;

  size_t place;
};

/// The byte range [`start`, `end`) of a text.
struct Span {
  size_t start = 0;
  size_t end = 0;

  [[nodiscard]] std::string_view of(std::string_view text) const { return text.substr(start, end - start); }
};

/// Overwrites comments and trailing commas with spaces, so that no offset changes. Returns the offset of each key.
std::vector<size_t> tidy_json(std::string& text);

/// Throws Mistake unless `text`, after `tidy_json`, is valid JSON nested at most `kDeepestNesting` deep.
void check_json(const std::string& text);

/// The items of the array that opens at offset `open`, or for an object its keys and values alternately. `text` must
/// have passed `check_json`.
std::vector<Span> parts_of(std::string_view text, size_t open);

}  // namespace parisians::config
