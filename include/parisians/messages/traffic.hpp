#pragma once

#include <cstdint>
#include <string_view>

#include "parisians/geo/vec.hpp"

namespace parisians::messages {

/// One vehicle at one moment, as the renderer needs it.
struct VehicleView {
  enum class Kind : uint8_t { car, bus, bicycle };
  enum class State : uint8_t { accelerating, cruising, braking, stopped, away };

  uint32_t id = 0;
  Kind kind = Kind::car;
  State state = State::away;
  int8_t layer = 0;
  bool under_bridge = false;
  bool is_puppet = false;
  geo::Vec2 at;  ///< The centre of the body.
  geo::Vec2 facing;
  float length_m = 0;
  float width_m = 0;
  float shown = 1;  ///< Opacity. Falls from 1 to 0 as the vehicle goes under a bridge, into a tunnel or off the map.
};

std::string_view name_of(VehicleView::Kind kind);
std::string_view name_of(VehicleView::State state);

/// The traffic light at the end of one lane.
struct LightView {
  enum class Colour : uint8_t { green, amber, red };

  geo::Vec2 at;      ///< Beside the stop line, on the kerb side.
  geo::Vec2 facing;  ///< The direction of the traffic.
  Colour colour = Colour::red;
};

}  // namespace parisians::messages
