#pragma once

#include "parisians/net/datagrams.hpp"

/// Field conversions shared by the MORAI, JSON and GPX readers of puppet orders.
namespace parisians::net {

/// Converts any finite bearing, in degrees clockwise from north, to a Heading.
inline geo::Heading heading_in(double degrees) {
  return static_cast<geo::Heading>(geo::round_int(std::fmod(degrees, 360) / 360 * geo::kFullTurn));
}

/// `text` as one line with no control characters, cut at a UTF-8 character boundary to fit `kLongestNameBytes`.
inline std::string tidy_name(std::string_view text) {
  std::string name;
  for (const char letter : text) {
    const bool is_blank = static_cast<uint8_t>(letter) <= ' ' || letter == 127;
    const bool starts_letter = (static_cast<uint8_t>(letter) & 0xC0U) != 0x80;
    if (name.size() >= kLongestNameBytes - 3 && starts_letter) break;
    if (!is_blank || (!name.empty() && name.back() != ' ')) name += is_blank ? ' ' : letter;
  }
  if (name.ends_with(' ')) name.pop_back();
  return name;
}

}  // namespace parisians::net
