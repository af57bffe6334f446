#pragma once

#include "parisians/city/section.hpp"
#include "parisians/geo/vec.hpp"

namespace parisians::city {

/// The city's `commons` section: the public places at which occasions are held.
struct Commons {
  static constexpr int kVersion = 1;

  std::span<const geo::Vec2> markets;
  std::span<const geo::Vec2> town_halls;

  static Commons read(Section& section) { return {section.array<geo::Vec2>(), section.array<geo::Vec2>()}; }
  void write(SectionWriter& file) const {
    file.array(markets);
    file.array(town_halls);
  }
};

}  // namespace parisians::city
