#pragma once

#include <string>

#include "parisians/config/pin_file.hpp"
#include "parisians/paint/raster/image.hpp"
#include "parisians/paint/theme.hpp"

namespace parisians::paint {

/// A medallion that bears `mark`, on a point that is at the middle of the image's lower edge. `name`, if there is one,
/// is on a slip above it.
Image draw_pin(const Theme& theme, config::PinMark mark, const std::string& name, float text_px);

}  // namespace parisians::paint
