#include "png_file.hpp"

#include <fmt/core.h>
#include <png.h>

#include <cerrno>
#include <cmath>
#include <csetjmp>
#include <cstdio>
#include <cstring>

namespace parisians::cli {
namespace {

struct PngWriter {
  explicit PngWriter(const std::filesystem::path& name) : path(name), file(std::fopen(name.c_str(), "wbe")) {}
  PngWriter(const PngWriter&) = delete;
  PngWriter& operator=(const PngWriter&) = delete;
  ~PngWriter() {
    png_destroy_write_struct(&png, &info);
    if (file != nullptr) std::fclose(file);
  }

  [[noreturn]] void fail() const {
    throw std::runtime_error(fmt::format("{}: cannot write it ({}). Check the folder and its free space.",
                                         path.string(), std::strerror(errno)));
  }

  /// libpng reports errors by longjmp, so `call` must not create any object that has a destructor.
  template <class Call>
  void guarded(Call call) {
    if (setjmp(png_jmpbuf(png)) != 0) fail();
    call();
  }

  std::filesystem::path path;
  png_structp png = png_create_write_struct(
      PNG_LIBPNG_VER_STRING, nullptr, [](png_structp failed, png_const_charp) { png_longjmp(failed, 1); }, nullptr);
  png_infop info = png_create_info_struct(png);
  std::FILE* file;
};

}  // namespace

void write_png(const std::filesystem::path& file, int width, int height, int channels,
               const std::function<const uint8_t*(int y)>& row, int dpi) {
  PngWriter out(file);
  if (out.file == nullptr || out.info == nullptr) out.fail();
  out.guarded([&] {
    png_init_io(out.png, out.file);
    png_set_IHDR(out.png, out.info, static_cast<uint32_t>(width), static_cast<uint32_t>(height), 8,
                 channels == 1 ? PNG_COLOR_TYPE_GRAY : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    // The default compression and filters take several times as long over Paris's 625 tiles.
    png_set_compression_level(out.png, 2);
    png_set_filter(out.png, 0, PNG_FILTER_NONE);
    if (dpi > 0) {
      const auto per_m = static_cast<uint32_t>(std::lround(dpi / 0.0254));
      png_set_pHYs(out.png, out.info, per_m, per_m, PNG_RESOLUTION_METER);
      png_set_sRGB(out.png, out.info, PNG_sRGB_INTENT_PERCEPTUAL);
    }
    png_write_info(out.png, out.info);
  });
  for (int y = 0; y < height; ++y) {
    const uint8_t* pixels = row(y);
    out.guarded([&] { png_write_row(out.png, pixels); });
  }
  out.guarded([&] { png_write_end(out.png, nullptr); });
  if (std::fflush(out.file) != 0) out.fail();
}

}  // namespace parisians::cli
