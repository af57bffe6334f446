#pragma once

#include <filesystem>
#include <future>
#include <mutex>
#include <optional>

#include "parisians/view/map/tile_streamer.hpp"

namespace parisians::view {

/// Keeps tiles of the far views on disk, as they are few, slow to paint and wanted again and again. To spare an SD card
/// it makes room only once in a run, and stops writing when it is full. Any thread may use it, and nothing that the
/// disk does is an error.
class DiskTileCache {
 public:
  static constexpr double kGreatestZoom = 0.5;

  /// With no folder, no fingerprint or no bytes it keeps nothing.
  DiskTileCache(std::filesystem::path folder, uint64_t city_fingerprint, uint64_t most_bytes);

  /// A tile that is damaged is removed, and is not found.
  [[nodiscard]] std::optional<paint::Image> find(const TileKey& key) const;
  /// Writes it on another thread, unless the last one is still being written.
  void offer(const TileKey& key, const paint::Image& tile);

 private:
  [[nodiscard]] std::optional<std::filesystem::path> file_of(const TileKey& key) const;
  [[nodiscard]] uint64_t make_room() const;
  void write(const std::filesystem::path& file, const paint::Image& tile);

  std::filesystem::path folder_;
  uint64_t city_fingerprint_;
  uint64_t most_bytes_;
  std::optional<uint64_t> free_bytes_;
  std::mutex mutex_;
  std::future<void> writing_;  // Last, so that it is waited for before the rest goes.
};

}  // namespace parisians::view
