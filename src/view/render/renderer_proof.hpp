#pragma once

#include <memory>

struct SDL_Renderer;

namespace parisians::view {

/// Whether a renderer really draws. SDL makes one that reports success and draws nothing when, for example, its OpenGL
/// renderer is given an OpenGL ES context. So a pattern is drawn, read back, and compared with the software canvas's.
/// `in_window` tries the window too, whose pixels can be read only where no other window may cover them.
bool draws_correctly(const std::shared_ptr<SDL_Renderer>& renderer, bool in_window);

}  // namespace parisians::view
