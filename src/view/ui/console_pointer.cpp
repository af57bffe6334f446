#include "parisians/view/ui/console_pointer.hpp"

#include <SDL.h>
#include <linux/input.h>
#include <sys/ioctl.h>

#include <optional>
#include <string_view>

namespace parisians::view {
namespace {

/// Before 2.30, SDL takes the raw reading of an absolute axis for pixels, and clips it to the window.
bool leaves_axes_unscaled() {
  SDL_version version{};
  SDL_GetVersion(&version);
  return SDL_VERSIONNUM(version.major, version.minor, 0) < SDL_VERSIONNUM(2, 30, 0);
}

/// Reads an absolute axis, scaled to pixels. Returns nullopt for a real mouse, whose axes are relative.
std::optional<int> read_axis_px(int device_fd, unsigned axis, float length_px) {
  input_absinfo reading{};
  if (ioctl(device_fd, EVIOCGABS(axis), &reading) != 0 || reading.maximum <= reading.minimum) return std::nullopt;
  return geo::round_int((length_px - 1) * static_cast<float>(reading.value - reading.minimum) /
                        static_cast<float>(reading.maximum - reading.minimum));
}

}  // namespace

void ConsolePointer::correct(std::span<SDL_Event> events, geo::Vec2 window_px) {
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  if (driver == "x11" || driver == "wayland") return;
  const bool rescales = driver == "KMSDRM" && leaves_axes_unscaled();
  const auto rescale = [&](int& x, int& y) {
    if (!rescales) return;
    x = read_axis_px(device_fd_, ABS_X, window_px.x).value_or(x);
    y = read_axis_px(device_fd_, ABS_Y, window_px.y).value_or(y);
  };
  for (SDL_Event& event : events) {
    if (event.type != SDL_MOUSEMOTION || event.motion.which == SDL_TOUCH_MOUSEID) continue;
    device_fd_ = static_cast<int>(event.motion.which);
    rescale(event.motion.x, event.motion.y);
  }
  for (size_t i = 0; i < events.size(); ++i) {
    SDL_MouseButtonEvent& button = events[i].button;
    if (events[i].type != SDL_MOUSEBUTTONDOWN && events[i].type != SDL_MOUSEBUTTONUP) continue;
    // SDL sends a press at once, at the old position, and the new position only at the end of the device's report.
    if (events[i].type == SDL_MOUSEBUTTONDOWN && i + 1 < events.size() && events[i + 1].type == SDL_MOUSEMOTION) {
      button.x = events[i + 1].motion.x;
      button.y = events[i + 1].motion.y;
    } else {
      rescale(button.x, button.y);
    }
  }
}

}  // namespace parisians::view
