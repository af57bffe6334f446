#pragma once

#include <string>

#include "parisians/view/render/image_codec.hpp"

/// Keeps the bytes of one format from being written under another's name. All throw UsageError.
namespace parisians::cli {

/// The format that a picture's ending names. With no ending, as for /dev/stdout, it is PNG.
view::ImageFormat image_format_of(const std::string& file);

/// For output that has one format, whose ending is `own_ending`. An ending that names no format, such as .txt, passes.
void refuse_other_format(std::string_view flag, const std::string& file, std::string_view own_ending);

}  // namespace parisians::cli
