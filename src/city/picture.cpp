#include "parisians/city/picture.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <memory>
#include <new>
#include <utility>

#include "parisians/base/thread_pool.hpp"

namespace parisians::city {
namespace {

constexpr int kTilePx = Picture::kTilePx;
constexpr size_t kTileBytes = size_t{3} * kTilePx * kTilePx;

static_assert(sizeof(Picture::Level) == 12 && sizeof(Picture::Slot) == 16,
              "a change of layout needs a new version of the section");

std::vector<Picture::Level> pyramid(int width, int height) {
  std::vector<Picture::Level> levels{{width, height, 0}};
  // Down to a few pixels, for the farthest zoom on the smallest map.
  while (std::max(levels.back().width, levels.back().height) > 16) {
    const Picture::Level last = levels.back();
    levels.push_back({(last.width + 1) / 2, (last.height + 1) / 2,
                      last.first_tile + static_cast<uint32_t>(last.columns() * last.rows())});
  }
  return levels;
}

/// Compresses a tile as unfiltered RGB rows. Drawn maps repeat whole pixels, so delta-coded colour planes compress to
/// 50% more bytes.
std::vector<uint8_t> pack(const uint8_t* rgb, size_t stride, int width, int height, libdeflate_compressor* compressor) {
  std::vector<uint8_t> tile(kTileBytes);
  for (int y = 0; y < height; ++y) std::copy_n(rgb + y * stride, 3 * width, &tile[size_t{3} * kTilePx * y]);
  std::vector<uint8_t> packed(libdeflate_deflate_compress_bound(compressor, kTileBytes));
  packed.resize(libdeflate_deflate_compress(compressor, tile.data(), kTileBytes, packed.data(), packed.size()));
  return packed;
}

std::vector<uint8_t> halved(const uint8_t* upper, const uint8_t* lower, int width) {
  std::vector<uint8_t> half(static_cast<size_t>((width + 1) / 2) * 3);
  for (int x = 0; x < width; x += 2) {
    const int left = 3 * x;
    const int right = 3 * std::min(x + 1, width - 1);
    for (int i = 0; i < 3; ++i) {
      half[left / 2 + i] =
          static_cast<uint8_t>((upper[left + i] + upper[right + i] + lower[left + i] + lower[right + i] + 2) / 4);
    }
  }
  return half;
}

}  // namespace

Picture Picture::read(Section& section) {
  Picture picture;
  picture.packed_ = section.array<uint8_t>();
  picture.levels_ = section.array<Level>();
  picture.slots_ = section.array<Slot>();
  const auto level_fits = [&](const Level& level) {
    return std::min(level.width, level.height) > 0 && std::max(level.width, level.height) <= 1 << 20 &&
           uint64_t{level.first_tile} + static_cast<uint64_t>(level.columns() * level.rows()) <= picture.slots_.size();
  };
  const auto slot_fits = [&](const Slot& slot) {
    return slot.start <= picture.packed_.size() && slot.size <= picture.packed_.size() - slot.start;
  };
  if (picture.empty() || !std::all_of(picture.levels_.begin(), picture.levels_.end(), level_fits) ||
      !std::all_of(picture.slots_.begin(), picture.slots_.end(), slot_fits)) {
    section.damaged();
  }
  return picture;
}

void Picture::unpack(const Level& level, int column, int row, std::vector<uint8_t>& tile) const {
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decompressor(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!decompressor) throw std::bad_alloc();
  const Slot& slot = slots_[level.first_tile + static_cast<size_t>(row * level.columns() + column)];
  tile.resize(kTileBytes);
  // The checksum has passed, so this fails only on a forged city. Show a black tile rather than stop the display.
  if (libdeflate_deflate_decompress(decompressor.get(), packed_.data() + slot.start, static_cast<size_t>(slot.size),
                                    tile.data(), kTileBytes, nullptr) != LIBDEFLATE_SUCCESS) {
    tile.assign(kTileBytes, 0);
  }
}

PictureWriter::PictureWriter(SectionWriter file, int width, int height, base::ThreadPool& pool)
    : file_(std::move(file)), pool_(&pool), levels_(pyramid(width, height)), slots_(levels_.back().first_tile + 1) {
  for (const Picture::Level& level : levels_)
    bands_.push_back({std::vector<uint8_t>(size_t{3} * level.width * std::min(level.height, kTilePx))});
  file_.begin_array();
}

void PictureWriter::add_row(size_t number, std::span<const uint8_t> rgb) {
  const Picture::Level& level = levels_[number];
  Band& band = bands_[number];
  const int y = band.rows_seen++;
  const bool last = band.rows_seen == level.height;
  uint8_t* const row = &band.rgb[rgb.size() * (y % kTilePx)];
  std::copy(rgb.begin(), rgb.end(), row);
  if (number + 1 < levels_.size() && (y % 2 == 1 || last))
    add_row(number + 1, halved(y % 2 == 1 ? row - rgb.size() : row, row, level.width));
  if (last || band.rows_seen % kTilePx == 0) store_band(number);
}

void PictureWriter::store_band(size_t number) {
  const Picture::Level& level = levels_[number];
  const Band& band = bands_[number];
  const int row = (band.rows_seen - 1) / kTilePx;
  std::vector<std::vector<uint8_t>> tiles(static_cast<size_t>(level.columns()));
  pool_->for_batches(tiles.size(), 8, [&](size_t first, size_t end) {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(4), libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();
    for (size_t column = first; column < end; ++column) {
      const int left = static_cast<int>(column) * kTilePx;
      tiles[column] = pack(&band.rgb[size_t{3} * left], size_t{3} * level.width, std::min(kTilePx, level.width - left),
                           band.rows_seen - row * kTilePx, compressor.get());
    }
  });
  size_t slot = level.first_tile + row * tiles.size();
  for (const std::vector<uint8_t>& tile : tiles) {
    file_.append(std::as_bytes(std::span(tile)));
    slots_[slot++] = {bytes_written_, tile.size()};
    bytes_written_ += tile.size();
  }
}

Section PictureWriter::finish() {
  file_.array(levels_);
  file_.array(slots_);
  return file_.finish();
}

}  // namespace parisians::city
