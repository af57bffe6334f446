#include <png.h>

#include <array>
#include <cerrno>
#include <csetjmp>
#include <cstdio>
#include <cstring>

#include "decoding.hpp"

namespace parisians::bake::images {
namespace {

/// One reading of a PNG through libpng, with every colour type and depth brought to 8 bits a channel.
class PngReader {
 public:
  explicit PngReader(const ImageFile& image) : path_(image.path), file_(std::fopen(path_.c_str(), "rbe"), close) {
    if (!file_) refuse_damaged(path_, std::strerror(errno));
    state_.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, png_const_charp) {});
    state_.info = png_create_info_struct(state_.png);
    if (state_.info == nullptr) throw std::bad_alloc();
    guarded([&] {
      png_init_io(state_.png, file_.get());
      png_read_info(state_.png, state_.info);
      png_set_expand(state_.png);
      png_set_strip_16(state_.png);
      png_read_update_info(state_.png, state_.info);
    });
    if (png_get_image_width(state_.png, state_.info) != static_cast<uint32_t>(image.size.width) ||
        png_get_image_height(state_.png, state_.info) != static_cast<uint32_t>(image.size.height)) {
      refuse_damaged(path_, "its size has changed");
    }
    row_.resize(static_cast<size_t>(image.size.width) * channels());
  }

  [[nodiscard]] int channels() const { return png_get_channels(state_.png, state_.info); }
  [[nodiscard]] bool interlaced() const {
    return png_get_interlace_type(state_.png, state_.info) != PNG_INTERLACE_NONE;
  }

  /// The next row. An interlaced file gives the rows of each pass in turn.
  const uint8_t* next() {
    guarded([&] { png_read_row(state_.png, row_.data(), nullptr); });
    return row_.data();
  }

 private:
  struct State {
    State() = default;
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() { png_destroy_read_struct(&png, &info, nullptr); }

    png_structp png = nullptr;
    png_infop info = nullptr;
  };

  static void close(std::FILE* file) { std::fclose(file); }

  static void on_error(png_structp png, png_const_charp message) {
    auto& reason = static_cast<PngReader*>(png_get_error_ptr(png))->reason_;
    std::snprintf(reason.data(), reason.size(), "%s", message);
    png_longjmp(png, 1);
  }

  /// libpng reports errors by longjmp, so `call` must hold nothing that has a destructor.
  template <class Call>
  void guarded(Call call) {
    if (setjmp(png_jmpbuf(state_.png)) != 0) refuse_damaged(path_, reason_.data());
    call();
  }

  std::filesystem::path path_;
  std::unique_ptr<std::FILE, void (*)(std::FILE*)> file_;
  State state_;
  std::array<char, 100> reason_{};
  std::vector<uint8_t> row_;
};

/// Streams a PNG by rows. An interlaced file holds seven Adam7 passes in sequence. One reader per pass, each advanced
/// to its start, gives whole rows for twice the decoding; libpng's own deinterlacing needs the whole image in memory.
class PngRows : public Rows {
 public:
  explicit PngRows(const ImageFile& image) : width_(image.size.width) {
    passes_[0] = std::make_unique<PngReader>(image);
    channels = passes_[0]->channels();
    if (!passes_[0]->interlaced()) return;
    woven_.resize(static_cast<size_t>(width_) * channels);
    int rows_before = PNG_PASS_ROWS(image.size.height, 0);
    for (int pass = 1; pass < PNG_INTERLACE_ADAM7_PASSES; ++pass) {
      if (PNG_PASS_COLS(width_, pass) == 0) continue;
      passes_[pass] = std::make_unique<PngReader>(image);
      for (int row = 0; row < rows_before; ++row) passes_[pass]->next();
      rows_before += PNG_PASS_ROWS(image.size.height, pass);
    }
  }

  const uint8_t* next() override {
    if (woven_.empty()) return passes_[0]->next();
    for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; ++pass) {
      if (!passes_[pass] || PNG_ROW_IN_INTERLACE_PASS(y_, pass) == 0) continue;
      const uint8_t* pixel = passes_[pass]->next();
      for (int x = PNG_PASS_START_COL(pass); x < width_; x += PNG_PASS_COL_OFFSET(pass), pixel += channels)
        std::copy_n(pixel, channels, &woven_[static_cast<size_t>(x) * channels]);
    }
    ++y_;
    return woven_.data();
  }

 private:
  int width_;
  int y_ = 0;
  std::array<std::unique_ptr<PngReader>, PNG_INTERLACE_ADAM7_PASSES> passes_;
  std::vector<uint8_t> woven_;
};

}  // namespace

std::unique_ptr<Rows> stream_png(const ImageFile& image) { return std::make_unique<PngRows>(image); }

}  // namespace parisians::bake::images
