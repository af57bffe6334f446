#pragma once

#include <string>
#include <vector>

#include "parisians/config/settings.hpp"

/// JSON as people write it, with every place kept so that a mistake can be shown and an edit made.
namespace parisians::config {

/// Something wrong at a byte of a text.
struct Mistake : std::runtime_error {
  Mistake(size_t at, const std::string& what) : std::runtime_error(what), place(at) {}
  /// The same, with its file and line.
  [[nodiscard]] SettingError in(const std::filesystem::path& file, std::string_view text) const;

  size_t place;
};

/// From `start` up to `end`, in bytes.
struct Span {
  size_t start = 0;
  size_t end = 0;

  [[nodiscard]] std::string_view of(std::string_view text) const { return text.substr(start, end - start); }
};

/// Blanks comments and trailing commas, keeping every byte where it was, and returns where each key stands.
std::vector<size_t> tidy_json(std::string& text);

/// Throws Mistake unless a tidied text is JSON, within the limit of nesting.
void check_json(const std::string& text);

/// The items of the list that opens at `open`, or the keys and values of the object in turn, in a checked text.
std::vector<Span> parts_of(std::string_view text, size_t open);

}  // namespace parisians::config
