#include "decoding.hpp"

#include <fmt/core.h>
#include <stb_image.h>

#include <cerrno>
#include <cstring>
#include <fstream>

namespace parisians::bake::images {
namespace {

namespace fs = std::filesystem;

constexpr int64_t kMostPixelsOfWholePng = 16'000'000;

std::string head_of(const fs::path& file) {
  std::error_code error;
  // Opening a pipe would wait for ever.
  if (fs::exists(file, error) && !fs::is_regular_file(file, error))
    throw BakeError(fmt::format("{}: this is not a file. Put an image there.", file.string()));
  std::ifstream stream(file, std::ios::binary);
  if (!stream)
    throw BakeError(fmt::format("{}: cannot open it ({}). Check the file.", file.string(), std::strerror(errno)));
  std::string head(24, '\0');
  stream.read(head.data(), std::ssize(head));
  head.resize(static_cast<size_t>(stream.gcount()));
  return head;
}

bool is_png(std::string_view head) { return head.starts_with("\x89PNG\r\n\x1a\n"); }

/// Whether `head` starts a Python pickle in a binary protocol, 2 to 5.
bool is_pickle(std::string_view head) { return head.size() > 1 && head[0] == '\x80' && head[1] >= 2 && head[1] <= 5; }

bool is_image(std::string_view head) {
  return is_png(head) || head.starts_with("\xFF\xD8\xFF") || head.starts_with("BM");
}

[[noreturn]] void refuse_pickle(const fs::path& file) {
  throw BakeError(fmt::format(
      "{}: this is a Python pickle, which can run code and is never read. Bake the folder that holds {} and {}: the "
      "original's cartographer.py writes them beside its pickles.",
      file.string(), kRoadsImage, kBuildingsImage));
}

[[noreturn]] void refuse_as_too_large(const fs::path& file) {
  throw BakeError(fmt::format("{}: only PNG is read past {} million pixels at a time. Save it as PNG.", file.string(),
                              kMostPixelsAtOnce / 1'000'000));
}

int64_t big_endian(std::string_view bytes) {
  int64_t value = 0;
  for (const char byte : bytes) value = value * 256 + static_cast<uint8_t>(byte);
  return value;
}

std::string_view stb_reason() { return stbi_failure_reason() != nullptr ? stbi_failure_reason() : "unreadable"; }

class WholeImage : public Rows {
 public:
  explicit WholeImage(const ImageFile& image) : pixels_(nullptr, stbi_image_free) {
    ImageSize size;
    pixels_.reset(stbi_load(image.path.c_str(), &size.width, &size.height, &channels, 0));
    if (!pixels_) refuse_damaged(image.path, stb_reason());
    if (size != image.size) refuse_damaged(image.path, "its size has changed");
    row_bytes_ = static_cast<size_t>(size.width) * channels;
  }

  const uint8_t* next() override { return pixels_.get() + row_bytes_ * rows_read_++; }

 private:
  std::unique_ptr<uint8_t, void (*)(void*)> pixels_;
  size_t row_bytes_ = 0;
  size_t rows_read_ = 0;
};

}  // namespace

void refuse_damaged(const fs::path& file, std::string_view why) {
  std::string plain(why);  // A decoder may quote the file's own bytes.
  std::erase_if(plain, [](char letter) { return letter < ' ' || letter > '~'; });
  throw BakeError(
      fmt::format("{}: the image is damaged or cut short ({}). Copy or save it again.", file.string(), plain));
}

ImageFile measure(const fs::path& file) {
  const std::string head = head_of(file);
  if (is_pickle(head)) refuse_pickle(file);
  if (!is_image(head)) throw BakeError(fmt::format("{}: this is no PNG, JPEG or BMP. Save it as PNG.", file.string()));
  int64_t width = 0;
  int64_t height = 0;
  if (is_png(head)) {
    // stb_image will not even give the size of a PNG over 2^30 bytes.
    if (head.size() < 24 || head.substr(12, 4) != "IHDR") refuse_damaged(file, "no header");
    width = big_endian(head.substr(16, 4));
    height = big_endian(head.substr(20, 4));
  } else {
    ImageSize size;
    if (stbi_info(file.c_str(), &size.width, &size.height, nullptr) == 0) refuse_damaged(file, stb_reason());
    width = size.width;
    height = std::abs(int64_t{size.height});  // A BMP that runs from the top has a negative height.
  }
  if (std::min(width, height) < 1) refuse_damaged(file, "no pixels");
  if (std::max(width, height) > kLargestImagePx) {
    throw BakeError(fmt::format("{}: it is {} by {} px, and the limit is {} a side. Scale it down.", file.string(),
                                width, height, kLargestImagePx));
  }
  if (!is_png(head) && width * height > kMostPixelsAtOnce) refuse_as_too_large(file);
  return {file, {static_cast<int>(width), static_cast<int>(height)}};
}

std::unique_ptr<Rows> open_rows(const ImageFile& image, int side_by_side) {
  const int64_t pixels = int64_t{image.size.width} * image.size.height;
  const bool fits = pixels * side_by_side <= kMostPixelsAtOnce;
  if (is_png(head_of(image.path)) && (!fits || pixels > kMostPixelsOfWholePng)) return stream_png(image);
  if (!fits) refuse_as_too_large(image.path);
  return std::make_unique<WholeImage>(image);
}

void to_rgb(const uint8_t* row, int channels, int width, uint8_t* rgb) {
  if (channels == 3) return void(std::memcpy(rgb, row, size_t{3} * width));
  const int step = channels > 2 ? 1 : 0;
  for (int x = 0; x < width; ++x, row += channels) {
    const int alpha = channels % 2 == 0 ? row[channels - 1] : 255;
    for (int i = 0; i < 3; ++i)
      *rgb++ = alpha == 255 ? row[i * step] : static_cast<uint8_t>(255 - (255 - row[i * step]) * alpha / 255);
  }
}

void to_grey(const uint8_t* row, int channels, int width, uint8_t* grey) {
  if (channels == 1) return void(std::memcpy(grey, row, static_cast<size_t>(width)));
  for (int x = 0; x < width; ++x, row += channels) {
    const int light = channels > 2 ? (77 * row[0] + 150 * row[1] + 29 * row[2]) / 256 : row[0];
    grey[x] = static_cast<uint8_t>(channels % 2 == 0 ? light * row[channels - 1] / 255 : light);
  }
}

}  // namespace parisians::bake::images

void parisians::bake::refuse_loose_asset(const std::filesystem::path& file) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(file, error)) return;
  const std::string head = images::head_of(file);
  if (images::is_pickle(head)) images::refuse_pickle(file);
  if (images::is_image(head)) {
    throw BakeError(fmt::format("{}: an image is not enough. Put it in a folder with {} and {}, and bake the folder.",
                                file.string(), kRoadsImage, kBuildingsImage));
  }
}
