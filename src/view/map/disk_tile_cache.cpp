#include "parisians/view/map/disk_tile_cache.hpp"

#include <fmt/core.h>

#include "parisians/paint/tiles.hpp"
#include "parisians/platform/output_file.hpp"
#include "parisians/view/render/image_codec.hpp"

namespace parisians::view {

namespace fs = std::filesystem;

DiskTileCache::DiskTileCache(fs::path folder, uint64_t city_fingerprint, uint64_t most_bytes)
    : folder_(std::move(folder)), city_fingerprint_(city_fingerprint), most_bytes_(most_bytes) {}

std::optional<fs::path> DiskTileCache::file_of(const TileKey& key) const {
  // A tile in relief is for one minute of the sun, and keeping them all would only wear the card out.
  if (key.sheet.theme->relief.show || folder_.empty() || city_fingerprint_ == 0 || most_bytes_ == 0 ||
      key.sheet.zoom > kGreatestZoom)
    return std::nullopt;
  return folder_ / fmt::format("tile{}_{:016x}_{:016x}_{}_{}_{}.png", paint::TilePainter::kVersion, city_fingerprint_,
                               key.sheet.theme->fingerprint(), key.sheet.zoom, key.column, key.row);
}

std::optional<paint::Image> DiskTileCache::find(const TileKey& key) const {
  const auto file = file_of(key);
  std::error_code error;
  if (!file || !fs::is_regular_file(*file, error)) return std::nullopt;
  auto tile = read_png(*file, paint::kTilePx, paint::kTilePx);
  if (!tile) fs::remove(*file, error);
  return tile;
}

void DiskTileCache::offer(const TileKey& key, const paint::Image& tile) {
  const auto file = file_of(key);
  const std::lock_guard lock(mutex_);
  if (!file || (writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)) return;
  if (free_bytes_ != 0) writing_ = std::async(std::launch::async, [this, file, tile] { write(*file, tile); });
}

/// Deletes the oldest tiles until a quarter of `most_bytes_` is free. Returns how many bytes may still be written.
uint64_t DiskTileCache::make_room() const {
  std::error_code error;
  fs::create_directories(folder_, error);
  std::vector<std::pair<fs::file_time_type, fs::path>> tiles;
  for (fs::directory_iterator entry(folder_, error), end; !error && entry != end; entry.increment(error)) {
    const fs::path& file = entry->path();
    std::error_code ignored;
    if (!file.filename().string().starts_with("tile")) continue;
    // Any other extension marks a temporary file, left by a write that a power cut interrupted.
    if (file.extension() != ".png") fs::remove(file, ignored);
    if (file.extension() == ".png") tiles.emplace_back(entry->last_write_time(ignored), file);
  }
  std::sort(tiles.rbegin(), tiles.rend());
  uint64_t kept_bytes = 0;
  for (const auto& [written, file] : tiles) {
    const uint64_t bytes = fs::file_size(file, error);
    if (!error && (kept_bytes + bytes <= most_bytes_ / 4 * 3 || !fs::remove(file, error))) kept_bytes += bytes;
  }
  // Leave the last 200 MB of the disk free for more important files.
  constexpr uint64_t kReserveBytes = 200U << 20U;
  const uint64_t spare_bytes = std::max<uint64_t>(fs::space(folder_, error).available, kReserveBytes) - kReserveBytes;
  return std::min(most_bytes_ - std::min(kept_bytes, most_bytes_), spare_bytes);
}

void DiskTileCache::write(const fs::path& file, const paint::Image& tile) {
  const uint64_t free_bytes = free_bytes_ ? *free_bytes_ : make_room();
  free_bytes_ = 0;  // A failure below stops all further writes.
  const std::string png = encode(tile, ImageFormat::png);
  if (png.size() > free_bytes) return;
  if (!platform::write_file(file, png)) free_bytes_ = free_bytes - png.size();
}

}  // namespace parisians::view
