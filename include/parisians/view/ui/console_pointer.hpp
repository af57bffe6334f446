#pragma once

#include <span>

#include "parisians/geo/vec.hpp"

union SDL_Event;

namespace parisians::view {

/// Corrects the mouse events that SDL makes, on a console, of a tablet or of a touch panel that poses as a mouse.
/// Under X11 and Wayland the server reads the device, and nothing is changed.
class ConsolePointer {
 public:
  /// `events` are all that were waiting, in order.
  void correct(std::span<SDL_Event> events, geo::Vec2 window_px);

 private:
  int device_fd_ = -1;  ///< SDL names an evdev mouse by its file descriptor.
};

}  // namespace parisians::view
