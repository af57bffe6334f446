#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Small helpers for UTF-8 text.
namespace parisians::base {

/// Only A to Z change, whatever the locale: for file extensions and keywords.
std::string lower_case(std::string_view text);

/// `text` with its first letter as a capital, in any script.
std::string capitalised(std::string_view text);

/// The number of code points in valid UTF-8.
size_t letter_count(std::string_view text);

/// Whether `text` is valid UTF-8 with no control character, and so fit to show on one line.
bool is_one_line(std::string_view text);

/// `text` without its capitals and accents, for comparing what people type.
std::string folded(std::string_view text);

/// Whether `text`, once `folded`, has any of `parts` in it.
bool mentions(std::string_view text, std::initializer_list<std::string_view> parts);

/// The words of `text`, `folded`, with letters such as ø and ł made plain. Any punctuation parts two words.
std::vector<std::string> folded_words(std::string_view text);

/// The `folded_words`, joined with nothing between them.
std::string folded_letters(std::string_view text);

std::string_view trim(std::string_view text);

/// The parts between the separators, trimmed. Empty parts are kept, so there is always at least one.
std::vector<std::string_view> split(std::string_view text, char separator);

/// `text` for an error message: if over 60 bytes, it is cut at a UTF-8 character boundary and "..." is added.
std::string shortened(std::string_view text);

/// The fewest bytes to add, drop or change to make `a` into `b`, which is in lower case.
size_t edit_distance(std::string_view a, std::string_view b);

/// The choice with the least edit distance from `word`.
std::string nearest_spelling(std::string_view word, std::span<const std::string> choices);

}  // namespace parisians::base
