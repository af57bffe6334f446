#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "parisians/config/settings.hpp"

/// Tolerant readers for hand-edited files, which accept the encodings and JSON extensions that people really use.
namespace parisians::config {

inline constexpr size_t kLargestKeyedFileBytes = 1U << 20U;
inline constexpr int kDeepestNesting = 16;

/// A file's text in UTF-8 with \n line ends, whether it was saved with a byte-order mark, as UTF-16 or as Windows-1252,
/// and whatever its line ends. Throws SettingError.
std::string read_text_file(const std::filesystem::path& file, size_t largest_bytes);

/// The same for bytes that have been read. `source` names them in errors.
std::string decode_text(const std::string& bytes, const std::string& source);

/// Whether a file holds only white space, as a failed save leaves it. Throws SettingError if it cannot be read.
bool is_blank(const std::filesystem::path& file);

/// Reads one JSON object, with comments and trailing commas allowed, and passes on each value with its dotted key.
/// The items of a list are joined by commas. A "version" of 1 is accepted and not passed on.
/// A std::runtime_error thrown by `take` comes out as a SettingError that names the file and the line.
void read_keyed_file(const std::filesystem::path& file,
                     const std::function<void(const std::string& key, const std::string& value)>& take);

/// The fields of one row of a table.
using Fields = std::vector<std::string_view>;

/// Calls `take` for each row of a table whose fields are parted by |, as those of `layout` are. If `take` returns
/// false, the row is wrong, and it throws std::runtime_error.
void read_rows(const std::filesystem::path& table, std::string_view layout,
               const std::function<bool(const Fields&)>& take);

/// Whether `read(file)` refuses the file.
template <class Read>
bool is_damaged(const std::filesystem::path& file, Read read) try {
  read(file);
  return false;
} catch (const SettingError&) {
  return true;
}

}  // namespace parisians::config
