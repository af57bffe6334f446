#include "parisians/messages/traffic.hpp"

#include <array>

namespace parisians::messages {

std::string_view name_of(VehicleView::Kind kind) {
  return std::array{"car", "bus", "bicycle"}[static_cast<size_t>(kind)];
}

std::string_view name_of(VehicleView::State state) {
  return std::array{"accelerating", "cruising", "braking", "stopped", "away"}[static_cast<size_t>(state)];
}

}  // namespace parisians::messages
