#pragma once

#include <string>
#include <string_view>

namespace parisians::base {

/// Only A to Z change, whatever the locale: for endings, keywords and the like.
inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  return lower;
}

}  // namespace parisians::base
