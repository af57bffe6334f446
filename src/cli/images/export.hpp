#pragma once

#include "parisians/bake/bake.hpp"
#include "parisians/paint/theme.hpp"

namespace parisians::cli {

/// Throws if an export to `folder` would replace images that an earlier export did not write.
void check_export_folder(const std::filesystem::path& folder);

/// Writes a city as tiles and heatmaps in the Python program's asset layout, at its 0.52 m a pixel. The images are
/// moved into `folder` only when all are complete.
void export_images(const city::City& city, paint::Theme theme, const std::filesystem::path& folder,
                   const bake::Progress& progress);

}  // namespace parisians::cli
