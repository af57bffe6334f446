#pragma once

#include "parisians/bake/bake.hpp"

namespace parisians::cli {

/// Bakes a folder of images into the city folder `out`, and prints a summary on standard error.
city::City import_images(const std::filesystem::path& folder, const bake::Framing& framing,
                         const std::filesystem::path& out);

}  // namespace parisians::cli
