#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "parisians/paint/raster/image.hpp"

/// Whole images: turning them, and their files.
namespace parisians::view {

/// Makes `turned` a copy of `image`, turned clockwise by a multiple of 90 degrees.
void turn(const paint::Image& image, int degrees, paint::Image& turned);

enum class ImageFormat : uint8_t { png, jpeg };

/// The bytes of a file in that format.
std::string encode(const paint::Image& image, ImageFormat format);
/// Nothing if the file is missing or damaged, or is not of that size.
std::optional<paint::Image> read_png(const std::filesystem::path& file, int width, int height);

}  // namespace parisians::view
