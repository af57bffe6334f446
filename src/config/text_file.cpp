#include <fmt/core.h>
#include <glib.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "parisians/base/text.hpp"
#include "parisians/config/settings.hpp"
#include "parisians/config/user_file.hpp"

namespace parisians::config {
namespace {

/// Guesses among the four encodings that Notepad and spreadsheets save. Version 1 of every file format allows them all.
const char* encoding_of(const std::string& bytes) {
  if (bytes.starts_with("\xFF\xFE") || (bytes.size() > 1 && bytes[1] == '\0')) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF") || bytes.starts_with('\0')) return "UTF-16BE";
  return g_utf8_validate_len(bytes.data(), bytes.size(), nullptr) == TRUE ? "UTF-8" : "WINDOWS-1252";
}

}  // namespace

std::string read_text_file(const std::filesystem::path& file, size_t largest_bytes) {
  const auto refuse = [&](std::string_view why) { return SettingError(fmt::format("{}: {}", file.string(), why)); };
  std::error_code error;
  if (std::filesystem::is_directory(file, error)) throw refuse("this is a folder. Name a file.");
  std::ifstream stream(file, std::ios::binary);
  if (!stream)
    throw refuse(fmt::format("cannot open it ({}). Check the path and its permissions.", std::strerror(errno)));
  std::string bytes;
  for (std::array<char, 8192> chunk{}; stream && bytes.size() <= largest_bytes;) {
    stream.read(chunk.data(), chunk.size());
    bytes.append(chunk.data(), static_cast<size_t>(stream.gcount()));
  }
  if (bytes.size() > largest_bytes)
    throw refuse(fmt::format("it is over the limit of {} KB. Is it the right file?", largest_bytes / 1024));
  return decode_text(bytes, file.string());
}

std::string decode_text(const std::string& bytes, const std::string& source) {
  const auto refuse = [&](std::string_view why) { return SettingError(fmt::format("{}: {}", source, why)); };
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0") || bytes.starts_with("{\\rtf"))
    throw refuse("this is a spreadsheet or a word processor's file. Save it as CSV or plain text.");
  gsize size = 0;
  g_autofree gchar* utf8 =
      g_convert(bytes.data(), std::ssize(bytes), "UTF-8", encoding_of(bytes), nullptr, &size, nullptr);
  if (utf8 == nullptr || std::strlen(utf8) != size) throw refuse("this is not text. Save it as plain text in UTF-8.");

  std::string_view rest = utf8;
  while (rest.starts_with("\xEF\xBB\xBF")) rest.remove_prefix(3);
  std::string text;
  for (size_t i = 0; i < rest.size(); ++i) {
    // Skip Markdown code fences, which come along when text is copied from a chat or a README.
    if ((text.empty() || text.back() == '\n') && rest.substr(i).starts_with("```")) i = rest.find_first_of("\r\n", i);
    if (i >= rest.size()) break;
    if (!rest.substr(i).starts_with("\r\n")) text += rest[i] == '\r' ? '\n' : rest[i];
  }
  return text;
}

void read_rows(const std::filesystem::path& table, std::string_view layout,
               const std::function<bool(const Fields&)>& take) {
  const std::string text = read_text_file(table, kLargestKeyedFileBytes);
  int number = 0;
  for (const std::string_view line : base::split(text, '\n')) {
    ++number;
    if (line.empty() || line.starts_with('#')) continue;
    const Fields fields = base::split(line, '|');
    if (fields.size() != base::split(layout, '|').size() || !take(fields))
      throw std::runtime_error(fmt::format("{}, line {}: write it as {}.", table.string(), number, layout));
  }
}

}  // namespace parisians::config
