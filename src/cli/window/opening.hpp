#pragma once

#include <functional>
#include <optional>

#include "cities.hpp"
#include "parisians/view/render/screen.hpp"

namespace parisians::cli {

/// Runs `open` on another thread, and shows a progress screen if that takes over 300 ms. `each_frame` is called
/// meanwhile, and returns whether to continue. Returns nullopt if it returns false or the user quits.
std::optional<OpenedCity> open_behind_splash(view::Screen& screen, const config::Settings& settings,
                                             const std::function<OpenedCity(const bake::Progress&)>& open,
                                             const std::function<bool()>& each_frame);

}  // namespace parisians::cli
