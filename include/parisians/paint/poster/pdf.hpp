#pragma once

#include <string>
#include <string_view>

#include "parisians/paint/raster/image.hpp"

namespace parisians::paint {

/// A PDF of one page, `size_in` inches large, that `page` fills. `jpeg` is the same picture, and is what the PDF
/// stores. `title` must be valid UTF-8.
std::string pdf_of(Image& page, std::string_view jpeg, geo::Vec2 size_in, const std::string& title);

}  // namespace parisians::paint
