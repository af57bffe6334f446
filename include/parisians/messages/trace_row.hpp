#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "parisians/geo/vec.hpp"

namespace parisians::messages {

/// One actor at one moment, as a row of `simulate --trace`.
struct TraceRow {
  uint32_t id = 0;
  std::string_view kind;
  std::string_view state;
  std::optional<geo::Vec2> at;  ///< Empty for an actor that is nowhere on the map.
  geo::Vec2 facing;
};

}  // namespace parisians::messages
