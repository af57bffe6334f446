#pragma once

#include <memory>

struct SDL_Renderer;

namespace parisians::view {

/// Whether a renderer really draws. SDL can create a renderer that reports success but draws nothing, for example when
/// its OpenGL renderer gets an OpenGL ES context. So this draws a test pattern, reads it back, and compares it with
/// SoftwareCanvas's. `in_window` also tests the window itself, whose pixels can be read reliably only where no other
/// window can cover it.
bool draws_correctly(const std::shared_ptr<SDL_Renderer>& renderer, bool in_window);

}  // namespace parisians::view
