#include "parisians/base/text.hpp"

#include <glib.h>

#include <algorithm>
#include <array>
#include <numeric>

namespace parisians::base {

size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t replaced = diagonal + (g_ascii_tolower(letter) == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

size_t letter_count(std::string_view text) { return static_cast<size_t>(g_utf8_strlen(text.data(), std::ssize(text))); }

std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), g_ascii_tolower);
  return lower;
}

std::string capitalised(std::string_view text) {
  const gunichar first = g_utf8_get_char_validated(text.data(), std::ssize(text));
  if (text.empty() || g_unichar_validate(first) == FALSE) return std::string(text);
  std::array<char, 6> bytes{};
  const auto size = static_cast<size_t>(g_unichar_to_utf8(g_unichar_totitle(first), bytes.data()));
  return std::string(bytes.data(), size).append(text.substr(static_cast<size_t>(g_unichar_to_utf8(first, nullptr))));
}

bool is_one_line(std::string_view text) {
  return g_utf8_validate_len(text.data(), text.size(), nullptr) == TRUE &&
         std::ranges::none_of(text, [](char byte) { return g_ascii_iscntrl(byte); });
}

std::string folded(std::string_view text) {
  g_autofree gchar* valid = g_utf8_make_valid(std::string(text).c_str(), -1);
  g_autofree gchar* lower = g_utf8_casefold(valid, -1);
  g_autofree gchar* decomposed = g_utf8_normalize(lower, -1, G_NORMALIZE_NFKD);
  std::string plain;
  for (const gchar* letter = decomposed; *letter != '\0'; letter = g_utf8_next_char(letter)) {
    const gchar* const next = g_utf8_next_char(letter);
    if (g_unichar_ismark(g_utf8_get_char(letter)) == FALSE) plain.append(letter, next);
  }
  return plain;
}

bool mentions(std::string_view text, std::initializer_list<std::string_view> parts) {
  const std::string plain = folded(text);
  return std::ranges::any_of(parts, [&](std::string_view part) { return plain.find(part) != std::string::npos; });
}

std::vector<std::string> folded_words(std::string_view text) {
  g_auto(GStrv) tokens = g_str_tokenize_and_fold(folded(text).c_str(), "C", nullptr);
  std::vector<std::string> words;
  for (const gchar* token : std::span(tokens, g_strv_length(tokens))) {
    // g_str_to_ascii would spell ø as oe, but people type Tromso for Tromsø.
    g_autoptr(GString) plain = g_string_new(token);
    g_string_replace(plain, "ø", "o", 0);
    g_autofree gchar* ascii = g_str_to_ascii(plain->str, "C");
    // g_str_to_ascii writes ? for each letter of another script, which would make all such names equal.
    words.emplace_back(std::string_view(ascii).find('?') == std::string_view::npos ? ascii : token);
  }
  return words;
}

std::string folded_letters(std::string_view text) {
  const std::vector<std::string> words = folded_words(text);
  return std::accumulate(words.begin(), words.end(), std::string());
}

std::string_view trim(std::string_view text) {
  const size_t first = text.find_first_not_of(" \t\r\n");
  return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(" \t\r\n") - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t from = 0, to = 0; to != std::string_view::npos; from = to + 1) {
    to = text.find(separator, from);
    parts.push_back(trim(text.substr(from, to - from)));
  }
  return parts;
}

std::string nearest_spelling(std::string_view word, std::span<const std::string> choices) {
  word = word.substr(0, 80);
  const auto cost = [&](std::string_view choice) {
    // A key typed without its group, such as "zoom" for "view.zoom", counts as one edit.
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

}  // namespace parisians::base
