#pragma once

#include <charconv>
#include <cmath>
#include <optional>
#include <string_view>

/// Numbers from text, whatever the locale. NaN, infinity and values that overflow `Number` count as no number.
namespace parisians::base {

/// The number at the start of `text`, such as the 30 of "30 mph". With `length`, also how many bytes it takes.
template <class Number, int Radix = 10>
std::optional<Number> parse_prefix(std::string_view text, size_t* length = nullptr) {
  Number value{};
  std::from_chars_result result{};
  if constexpr (std::is_integral_v<Number>) {
    result = std::from_chars(text.data(), text.data() + text.size(), value, Radix);
  } else {
    result = std::from_chars(text.data(), text.data() + text.size(), value);
  }
  if (result.ec != std::errc() || !std::isfinite(value)) return std::nullopt;
  if (length != nullptr) *length = static_cast<size_t>(result.ptr - text.data());
  return value;
}

/// The number that is all of `text`.
template <class Number, int Radix = 10>
std::optional<Number> parse(std::string_view text) {
  size_t length = 0;
  const std::optional<Number> value = parse_prefix<Number, Radix>(text, &length);
  return length == text.size() ? value : std::nullopt;
}

}  // namespace parisians::base
