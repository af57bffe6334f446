#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "parisians/paint/raster/image.hpp"

/// Rotating, encoding and decoding whole images.
namespace parisians::view {

/// Copies `image` to `turned`, rotated clockwise by `degrees`, which must be 0, 90, 180 or 270.
void turn(const paint::Image& image, int degrees, paint::Image& turned);

/// `image` shrunk by the least whole factor that brings its longer side within `most_px`.
paint::Image shrunk(paint::Image image, int most_px);

enum class ImageFormat : uint8_t { png, jpeg };

/// Returns the contents of an image file in `format`. Throws std::runtime_error.
std::string encode(const paint::Image& image, ImageFormat format);
/// Returns nullopt if the file is missing, corrupt, or not `width` x `height` pixels.
std::optional<paint::Image> read_png(const std::filesystem::path& file, int width, int height);

}  // namespace parisians::view
