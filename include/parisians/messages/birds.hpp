#pragma once

#include <cstdint>

#include "parisians/geo/vec.hpp"

namespace parisians::messages {

/// One bird at one moment, as the renderer needs it.
struct BirdView {
  enum class Kind : uint8_t { pigeon, gull, kestrel };
  enum class State : uint8_t {
    resting,
    pecking,
    beating,  ///< Flapping hard, to climb or to land.
    flying,
  };

  uint32_t id = 0;
  Kind kind = Kind::pigeon;
  State state = State::resting;
  geo::Vec2 at;
  geo::Vec2 facing;
  float height_m = 0;
  float shown = 1;  ///< Opacity, from 0 to 1. Only a puppet fades.
};

/// A marker drawn for something that birds fly toward or avoid.
struct SkyMark {
  enum class Kind : uint8_t { crumbs, target, obstacle };

  Kind kind = Kind::crumbs;
  geo::Vec2 at;
  float size = 0;  ///< The share of crumbs that is left, or an obstacle's radius in metres.
};

}  // namespace parisians::messages
