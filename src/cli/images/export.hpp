#pragma once

#include "parisians/bake/bake.hpp"
#include "parisians/paint/theme.hpp"

namespace parisians::cli {

/// Throws if an export to `folder` would replace images that an earlier export did not write.
void check_export_folder(const std::filesystem::path& folder);

/// Writes a city as the original lays out its assets, at its 0.52 m a pixel. The images take their names only when all
/// are whole.
void export_images(const city::City& city, paint::Theme theme, const std::filesystem::path& folder,
                   const bake::Progress& progress);

}  // namespace parisians::cli
