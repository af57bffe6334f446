#pragma once

#include <string>

#include "parisians/view/render/image_codec.hpp"

/// Checks of output file extensions, so that one format is never written under another's extension. All throw
/// UsageError.
namespace parisians::cli {

/// The image format that `file`'s extension names. With no extension, as for /dev/stdout, it is PNG.
view::ImageFormat image_format_of(const std::string& file);

enum class PosterFormat : uint8_t { pdf, png };
/// With no extension it is PDF.
PosterFormat poster_format_of(const std::string& file);

/// For output with only one format: throws if `file` has the extension of a known format other than `own_ending`. Any
/// other extension, such as .txt, is accepted.
void refuse_other_format(std::string_view flag, const std::string& file, std::string_view own_ending);

}  // namespace parisians::cli
