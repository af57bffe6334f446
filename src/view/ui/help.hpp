#pragma once

#include <vector>

#include "parisians/view/ui/overlays.hpp"

namespace parisians::view {

/// The lines of the hint panel: the four gestures that a new user needs.
std::vector<paint::PanelLine> hint_lines(InputDevice device);

/// The lines of the help panel: every control for `device`. With `is_locked`, only the controls for looking around.
std::vector<paint::PanelLine> help_lines(InputDevice device, bool is_locked);

}  // namespace parisians::view
