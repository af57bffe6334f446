#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>

namespace parisians::cli {

/// Writes a grey or RGB PNG a row at a time, as a whole heatmap would not fit in memory. `row(y)` may throw.
/// A `dpi` above 0 is stored as its resolution.
void write_png(const std::filesystem::path& file, int width, int height, int channels,
               const std::function<const uint8_t*(int y)>& row, int dpi = 0);

}  // namespace parisians::cli
