#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <numeric>
#include <optional>
#include <vector>

#include "parisians/config/settings.hpp"
#include "parisians/config/user_file.hpp"

namespace parisians::config {
namespace {

std::optional<std::string> to_utf8(std::string bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<intptr_t>(converter) == -1) return std::nullopt;
  std::string text(bytes.size() * 3, '\0');
  char* in = bytes.data();
  char* out = text.data();
  size_t in_left = bytes.size();
  size_t out_left = text.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  text.resize(text.size() - out_left);
  return in_left == 0 ? std::optional(text) : std::nullopt;
}

std::optional<std::string> decode(const std::string& bytes) {
  if (bytes.starts_with("\xFF\xFE") || (bytes.size() > 1 && bytes[1] == '\0')) return to_utf8(bytes, "UTF-16LE");
  if (bytes.starts_with("\xFE\xFF") || (bytes.size() > 1 && bytes[0] == '\0')) return to_utf8(bytes, "UTF-16BE");
  const auto text = to_utf8(bytes, "UTF-8");
  return text ? text : to_utf8(bytes, "WINDOWS-1252");
}

size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t replaced = diagonal + (std::tolower(static_cast<unsigned char>(letter)) == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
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
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0") || bytes.starts_with("{\\rtf"))
    throw refuse("this is a spreadsheet or a word processor's file. Save it as CSV or plain text.");
  const auto decoded = decode(bytes);
  if (!decoded || decoded->find('\0') != std::string::npos)
    throw refuse("this is not text. Save it as plain text in UTF-8.");

  std::string_view rest = *decoded;
  while (rest.starts_with("\xEF\xBB\xBF")) rest.remove_prefix(3);
  std::string text;
  for (size_t i = 0; i < rest.size(); ++i) {
    // The fences that come along when text is copied from a chat or a README.
    if ((text.empty() || text.back() == '\n') && rest.substr(i).starts_with("```")) i = rest.find_first_of("\r\n", i);
    if (i >= rest.size()) break;
    if (!rest.substr(i).starts_with("\r\n")) text += rest[i] == '\r' ? '\n' : rest[i];
  }
  return text;
}

std::string nearest_spelling(std::string_view word, std::span<const std::string> choices) {
  word = word.substr(0, 80);
  const auto cost = [&](std::string_view choice) {
    // Someone who writes "zoom" for "view.zoom" has forgotten only the group.
    return std::min(edit_distance(word, choice), 1 + edit_distance(word, choice.substr(choice.rfind('.') + 1)));
  };
  const auto best = std::min_element(choices.begin(), choices.end(),
                                     [&](const std::string& a, const std::string& b) { return cost(a) < cost(b); });
  return best == choices.end() ? "" : *best;
}

std::string shortened(std::string_view text) {
  size_t end = 60;
  if (text.size() <= end) return std::string(text);
  while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) --end;
  return std::string(text.substr(0, end)) + "...";
}

}  // namespace parisians::config
