#pragma once

#include "parisians/messages/view_commands.hpp"
#include "parisians/view/scene.hpp"

namespace parisians::view {

/// Carries out a command on the scene's camera or panels.
void steer(Scene& scene, const messages::ViewCommand& command);

/// Closes the topmost panel that the user has opened. Returns false if there is none.
bool close_panel(Scene& scene, const config::Settings& settings);

}  // namespace parisians::view
