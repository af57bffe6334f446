#pragma once

#include <cstdint>
#include <string_view>

#include "parisians/geo/vec.hpp"

namespace parisians::messages {

struct VehicleView {
  enum class Kind : uint8_t { car, bus, bicycle };
  enum class State : uint8_t { accelerating, cruising, braking, stopped, away };

  uint32_t id = 0;
  Kind kind = Kind::car;
  State state = State::away;
  int8_t layer = 0;
  bool under_bridge = false;
  bool is_puppet = false;
  geo::Vec2 at;  ///< Its middle.
  geo::Vec2 facing;
  float length_m = 0;
  float width_m = 0;
  float shown = 1;  ///< Falls to 0 as it goes under a bridge, into a tunnel or off the road.
};

std::string_view name_of(VehicleView::Kind kind);
std::string_view name_of(VehicleView::State state);

/// The light at the end of one lane.
struct LightView {
  enum class Colour : uint8_t { green, amber, red };

  geo::Vec2 at;      ///< The middle of the stop line.
  geo::Vec2 facing;  ///< The way that the traffic goes.
  Colour colour = Colour::red;
};

}  // namespace parisians::messages
