#pragma once

#include "parisians/messages/snapshot.hpp"
#include "parisians/paint/theme.hpp"
#include "parisians/view/camera/camera.hpp"
#include "parisians/view/render/canvas.hpp"

namespace parisians::view {

/// Draws the overlay of walkers' routes and journey stages, as dotted lines.
void draw_routes(Canvas& canvas, const Viewport& viewport, const paint::Theme& theme,
                 const messages::Snapshot& snapshot);

}  // namespace parisians::view
