#pragma once

#include <span>

#include "parisians/geo/vec.hpp"

union SDL_Event;

namespace parisians::view {

/// Works round two faults in SDL's mouse events for a tablet, or a touch panel that reports as a mouse, on a Linux
/// console: a press carries the previous position, and before SDL 2.30 absolute axes are not scaled to the window.
/// Does nothing under X11 and Wayland, where the display server reads the device.
class ConsolePointer {
 public:
  /// Corrects `events` in place. Pass all of the pending events, in order.
  void correct(std::span<SDL_Event> events, geo::Vec2 window_px);

 private:
  int device_fd_ = -1;  ///< SDL's id for an evdev mouse is its file descriptor.
};

}  // namespace parisians::view
