#pragma once

#include <vector>

#include "parisians/view/ui/overlays.hpp"

namespace parisians::view {

/// The four gestures that a newcomer needs.
std::vector<paint::PanelLine> hint_lines(InputDevice device);

/// All that the device can do. While `is_locked`, that is only to look around.
std::vector<paint::PanelLine> help_lines(InputDevice device, bool is_locked);

}  // namespace parisians::view
