#pragma once

#include <string>
#include <vector>

#include "parisians/paint/raster/image.hpp"

namespace parisians::paint {

/// The modules of the QR code for `text`, row by row, with "1" for dark. Empty if the text is too long for one.
std::vector<std::string> qr_rows(const std::string& text);

/// That code with its quiet zone, in whole pixels to a module, and at most `side_px` wide if one pixel each allows. It
/// is dark on light in every theme, as many phones cannot read the reverse.
Image draw_qr_code(const std::string& text, float side_px);

}  // namespace parisians::paint
