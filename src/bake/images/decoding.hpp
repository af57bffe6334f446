#pragma once

#include <memory>

#include "parisians/bake/images.hpp"

namespace parisians::bake::images {

/// The most pixels that may be held at once by images that are decoded whole instead of streamed.
inline constexpr int64_t kMostPixelsAtOnce = 50'000'000;

/// Reads an image row by row from the top, with 8 bits per channel.
class Rows {
 public:
  virtual ~Rows() = default;
  /// The next row, valid until the next call. Throws BakeError.
  virtual const uint8_t* next() = 0;

  int channels = 0;  ///< 1 to 4: grey, grey and alpha, RGB or RGBA.
};

/// Reads an image's size from its header. Throws BakeError if it is not PNG, JPEG or BMP, or exceeds the size limits.
ImageFile measure(const std::filesystem::path& file);

/// `side_by_side` is the number of images of this size open at once, which share kMostPixelsAtOnce.
std::unique_ptr<Rows> open_rows(const ImageFile& image, int side_by_side = 1);
std::unique_ptr<Rows> stream_png(const ImageFile& image);

[[noreturn]] void refuse_damaged(const std::filesystem::path& file, std::string_view why);

/// Converts a row to RGB, compositing any transparency over white.
void to_rgb(const uint8_t* row, int channels, int width, uint8_t* rgb);
/// Converts a row to grey. Transparent pixels become black, which in a mask means that nothing is there.
void to_grey(const uint8_t* row, int channels, int width, uint8_t* grey);

}  // namespace parisians::bake::images
