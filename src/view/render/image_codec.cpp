#include "parisians/view/render/image_codec.hpp"

#include <SDL.h>
#include <SDL_image.h>
#include <fmt/core.h>

#include <array>
#include <fstream>
#include <memory>
#include <stdexcept>

namespace parisians::view {
namespace {

using Surface = std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)>;

/// Whether the PNG header declares this size. Checked before decoding, because a corrupt header could ask for
/// gigabytes.
bool declares_size(const std::filesystem::path& file, int width, int height) {
  std::array<uint32_t, 6> head{};
  std::ifstream(file, std::ios::binary).read(reinterpret_cast<char*>(head.data()), sizeof head);
  return SDL_SwapBE32(head[4]) == static_cast<uint32_t>(width) &&
         SDL_SwapBE32(head[5]) == static_cast<uint32_t>(height);
}

}  // namespace

void turn(const paint::Image& image, int degrees, paint::Image& turned) {
  const bool sideways = degrees % 180 != 0;
  turned.width = sideways ? image.height : image.width;
  turned.height = sideways ? image.width : image.height;
  turned.pixels.resize(image.pixels.size());
  const auto row = static_cast<ptrdiff_t>(image.width);
  const auto last = std::ssize(image.pixels) - 1;
  // For each rotation: the source index of the first output pixel, and the source strides for a step right and down.
  const std::array<std::array<ptrdiff_t, 3>, 4> walks{
      {{0, 1, row}, {last + 1 - row, -row, 1}, {last, -1, -row}, {row - 1, row, -1}}};
  const auto [first, right, down] = walks.at(static_cast<size_t>(degrees / 90));
  // In strips, so that reading down a column stays in the cache.
  constexpr int kStripPx = 64;
  for (int left = 0; left < turned.width; left += kStripPx) {
    const int end = std::min(left + kStripPx, turned.width);
    for (int y = 0; y < turned.height; ++y) {
      uint32_t* out = &turned.pixels[static_cast<size_t>(y) * turned.width];
      const uint32_t* in = image.pixels.data() + first + y * down;
      for (int x = left; x < end; ++x) out[x] = in[x * right];
    }
  }
}

paint::Image shrunk(paint::Image image, int most_px) {
  const int factor = (std::max(image.width, image.height) + most_px - 1) / most_px;
  if (factor <= 1) return image;
  paint::Image small{std::max(image.width / factor, 1), std::max(image.height / factor, 1)};
  small.pixels.resize(static_cast<size_t>(small.width) * small.height);
  const auto surface_of = [](paint::Image& each) {
    return Surface(SDL_CreateRGBSurfaceWithFormatFrom(each.pixels.data(), each.width, each.height, 32, each.width * 4,
                                                      SDL_PIXELFORMAT_RGB888),
                   SDL_FreeSurface);
  };
  SDL_SoftStretchLinear(surface_of(image).get(), nullptr, surface_of(small).get(), nullptr);
  return small;
}

std::string encode(const paint::Image& image, ImageFormat format) {
  // SDL wants pixels that it could write to, though it only reads them.
  void* pixels = const_cast<uint32_t*>(image.pixels.data());
  const Surface surface(SDL_CreateRGBSurfaceWithFormatFrom(pixels, image.width, image.height, 32, image.width * 4,
                                                           SDL_PIXELFORMAT_RGB888),
                        SDL_FreeSurface);
  // Encode to memory, because SDL_image does not report a failed file write.
  std::string bytes;
  SDL_RWops sink{};
  sink.hidden.unknown.data1 = &bytes;
  sink.write = [](SDL_RWops* self, const void* data, size_t size, size_t count) {
    static_cast<std::string*>(self->hidden.unknown.data1)->append(static_cast<const char*>(data), size * count);
    return count;
  };
  // The JPEG writer queries the stream position, and really seeks only after a failure.
  sink.seek = [](SDL_RWops* self, Sint64 offset, int whence) -> Sint64 {
    const bool is_asking = offset == 0 && whence == RW_SEEK_CUR;
    return is_asking ? std::ssize(*static_cast<std::string*>(self->hidden.unknown.data1)) : -1;
  };
  constexpr int kJpegQuality = 92;
  if (!surface || (format == ImageFormat::png ? IMG_SavePNG_RW(surface.get(), &sink, 0)
                                              : IMG_SaveJPG_RW(surface.get(), &sink, 0, kJpegQuality)) != 0) {
    throw std::runtime_error(fmt::format("cannot make the picture ({}). Try a smaller --size.", SDL_GetError()));
  }
  return bytes;
}

std::optional<paint::Image> read_png(const std::filesystem::path& file, int width, int height) {
  if (!declares_size(file, width, height)) return std::nullopt;
  const Surface surface(IMG_LoadTyped_RW(SDL_RWFromFile(file.c_str(), "rb"), 1, "PNG"), SDL_FreeSurface);
  paint::Image image{width, height, std::vector<uint32_t>(static_cast<size_t>(width) * height)};
  if (!surface || surface->w != width || surface->h != height ||
      SDL_ConvertPixels(width, height, surface->format->format, surface->pixels, surface->pitch,
                        SDL_PIXELFORMAT_ARGB8888, image.pixels.data(), width * 4) != 0) {
    return std::nullopt;
  }
  return image;
}

}  // namespace parisians::view
