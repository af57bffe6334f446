#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "parisians/city/section.hpp"

namespace parisians::base {
class ThreadPool;
}

namespace parisians::city {

/// A map that came as an image, stretched over the city's box. It is a pyramid of compressed tiles, each level half
/// the size of the last, so that a view reads about as many pixels as it shows, at any zoom.
class Picture {
 public:
  static constexpr int kVersion = 1;
  static constexpr int kTilePx = 256;

  /// One level of the pyramid. A pixel of level n covers 2^n pixels of level 0 each way, so the last column and row may
  /// reach past the city's box.
  struct Level {
    int32_t width = 0;
    int32_t height = 0;
    uint32_t first_tile = 0;

    [[nodiscard]] int columns() const { return (width + kTilePx - 1) / kTilePx; }
    [[nodiscard]] int rows() const { return (height + kTilePx - 1) / kTilePx; }
  };
  /// Where a tile lies among the compressed bytes.
  struct Slot {
    uint64_t start = 0;
    uint64_t size = 0;
  };

  static Picture read(Section& section);

  [[nodiscard]] bool empty() const { return levels_.empty(); }
  [[nodiscard]] std::span<const Level> levels() const { return levels_; }
  /// Decompresses a tile into `tile`: `kTilePx` rows of `kTilePx` interleaved RGB pixels. Thread-safe.
  void unpack(const Level& level, int column, int row, std::vector<uint8_t>& tile) const;

 private:
  std::span<const uint8_t> packed_;
  std::span<const Level> levels_;
  std::span<const Slot> slots_;
};

/// Writes a `Picture` from a stream of pixel rows, holding only one row of tiles of each level in memory.
class PictureWriter {
 public:
  PictureWriter(SectionWriter file, int width, int height, base::ThreadPool& pool);

  /// Adds the next row of interleaved RGB pixels, from the top down.
  void add_row(std::span<const uint8_t> rgb) { add_row(0, rgb); }
  Section finish();

 private:
  /// One level's current row of tiles, not yet compressed.
  struct Band {
    std::vector<uint8_t> rgb;
    int rows_seen = 0;
  };

  void add_row(size_t number, std::span<const uint8_t> rgb);
  void store_band(size_t number);

  SectionWriter file_;
  base::ThreadPool* pool_;
  std::vector<Picture::Level> levels_;
  std::vector<Band> bands_;
  std::vector<Picture::Slot> slots_;
  uint64_t bytes_written_ = 0;
};

}  // namespace parisians::city
