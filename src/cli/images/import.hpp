#pragma once

#include "parisians/bake/bake.hpp"

namespace parisians::cli {

/// Bakes a folder of images into the city folder `out`, and says how it went.
city::City import_images(const std::filesystem::path& folder, const bake::Framing& framing,
                         const std::filesystem::path& out);

}  // namespace parisians::cli
