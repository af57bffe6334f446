#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include "parisians/geo/vec.hpp"

/// The commands that change one viewer's camera or panels, and not the World. They take effect at once.
namespace parisians::messages {

/// Takes the camera from the director, and glides it. A zero velocity stops it.
struct Pan {
  geo::Vec2 px_per_s;
};

/// Moves the map with a finger or the mouse.
struct Drag {
  geo::Vec2 by_px;
};

/// Zooms by whole steps of half an octave. With 0 steps, settles on the nearest step, as at the end of a pinch.
struct Zoom {
  int steps = 0;
  std::optional<geo::Vec2> about_px;  ///< Empty for the middle of the screen.
};

/// Zooms freely, with two fingers.
struct Pinch {
  double factor = 1;
  geo::Vec2 about_px;
};

struct ShowWholeCity {};

/// Flies back to the opening view.
struct GoHome {};

/// Flies to a point of the map.
struct LookAt {
  geo::Vec2 at_m;
};

/// Gives the camera back to the director at once.
struct ReleaseCamera {};

struct FollowWalker {
  std::optional<uint32_t> walker;  ///< Empty for whoever is nearest the middle of the screen.
};

struct OpenMenu {
  geo::Vec2 at_px;
};

/// Shows or hides a panel or an overlay.
enum class Toggle : uint8_t { help, tuning, vision, routes, stats };

using ViewCommand =
    std::variant<Pan, Drag, Zoom, Pinch, ShowWholeCity, GoHome, LookAt, ReleaseCamera, FollowWalker, OpenMenu, Toggle>;

}  // namespace parisians::messages
