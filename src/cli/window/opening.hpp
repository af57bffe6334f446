#pragma once

#include <functional>
#include <optional>

#include "cities.hpp"
#include "parisians/view/render/screen.hpp"

namespace parisians::cli {

/// Runs `open` on another thread, behind a progress screen if it takes more than a moment. `each_frame` is called
/// meanwhile, and returns whether to go on. Returns nothing if it or the viewer would rather quit.
std::optional<OpenedCity> open_behind_splash(view::Screen& screen, const config::Settings& settings,
                                             const std::function<OpenedCity(const bake::Progress&)>& open,
                                             const std::function<bool()>& each_frame);

}  // namespace parisians::cli
