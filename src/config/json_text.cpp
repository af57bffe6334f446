#include "json_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "parisians/config/user_file.hpp"

namespace parisians::config {
namespace {

/// The closing quote of the string that opens at `at`, or the end of its line.
size_t end_of_string(std::string_view text, size_t at) {
  for (++at; at < text.size() && text[at] != '"' && text[at] != '\n';) at += text[at] == '\\' ? 2 : 1;
  return at;
}

int depth_change(char letter) { return letter == '[' || letter == '{' ? 1 : (letter == ']' || letter == '}' ? -1 : 0); }

/// A SAX handler that builds nothing, and only records where the first syntax error is.
struct Checker : nlohmann::json::json_sax_t {
  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool start_object(size_t /*size*/) override { return true; }
  bool key(string_t& /*value*/) override { return true; }
  bool end_object() override { return true; }
  bool start_array(size_t /*size*/) override { return true; }
  bool end_array() override { return true; }
  bool parse_error(size_t position, const std::string& /*token*/, const nlohmann::json::exception& error) override {
    constexpr int kNumberOverflow = 406;
    place = position - 1;
    overflow = error.id == kNumberOverflow;
    return false;
  }

  size_t place = 0;
  bool overflow = false;
};

}  // namespace

SettingError Mistake::in(const std::filesystem::path& file, std::string_view text) const {
  const std::string_view before = text.substr(0, std::min(place, text.size() - 1));
  return SettingError{
      fmt::format("{}, line {}: {}", file.string(), 1 + std::count(before.begin(), before.end(), '\n'), what())};
}

std::vector<size_t> tidy_json(std::string& text) {
  std::vector<size_t> keys;
  size_t last = std::string::npos;  // Offset of the last token, ignoring spaces and comments.
  const auto blank = [&](size_t from, size_t to) {
    for (size_t i = from; i < std::min(to, text.size()); ++i) text[i] = text[i] == '\n' ? '\n' : ' ';
  };
  for (size_t i = 0; i < text.size(); ++i) {
    const std::string_view rest = std::string_view(text).substr(i);
    if (rest.starts_with("//") || rest.starts_with('#')) blank(i, text.find('\n', i));
    if (rest.starts_with("/*")) blank(i, std::min(text.find("*/", i + 2), text.size()) + 2);
    if (rest.starts_with("\xC2\xA0")) blank(i, i + 2);  // The no-break space that web pages leave in what is copied.
    const char letter = text[i];
    if (std::isspace(static_cast<unsigned char>(letter)) != 0) continue;
    if (last != std::string::npos && (letter == '}' || letter == ']') && text[last] == ',') text[last] = ' ';
    if (last != std::string::npos && letter == ':') keys.push_back(last);
    last = i;
    if (letter == '"') i = end_of_string(text, i);
  }
  return keys;
}

void check_json(const std::string& text) {
  int depth = 0;
  for (size_t i = 0; i < text.size(); i = (text[i] == '"' ? end_of_string(text, i) : i) + 1) {
    depth += depth_change(text[i]);
    if (depth > kDeepestNesting)
      throw Mistake(i, fmt::format("it is nested over {} deep. Flatten it.", kDeepestNesting));
  }
  Checker checker;
  if (nlohmann::json::sax_parse(text, &checker)) return;
  if (checker.overflow) throw Mistake(checker.place, "this number is too large. Give a smaller one.");
  const bool curly = text.find("“") != std::string::npos || text.find("”") != std::string::npos;
  throw Mistake(checker.place,
                curly ? R"(this is not JSON. Replace the curly quotes with straight ones (").)"
                      : "this is not JSON. Look for a missing comma, double quote or bracket here or just before.");
}

std::vector<Span> parts_of(std::string_view text, size_t open) {
  std::vector<Span> parts;
  bool within = false;
  int depth = 0;
  for (size_t i = open + 1; i < text.size(); ++i) {
    const char letter = text[i];
    if (std::isspace(static_cast<unsigned char>(letter)) != 0) continue;
    depth += depth_change(letter);
    if (depth < 0) break;
    const bool parts_them = depth == 0 && (letter == ',' || letter == ':');
    if (!within && !parts_them) parts.push_back({i, i});
    within = !parts_them;
    if (letter == '"') i = end_of_string(text, i);
    if (within) parts.back().end = i + 1;
  }
  return parts;
}

}  // namespace parisians::config
