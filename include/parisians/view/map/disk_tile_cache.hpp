#pragma once

#include <filesystem>
#include <future>
#include <mutex>
#include <optional>

#include "parisians/view/map/tile_streamer.hpp"

namespace parisians::view {

/// Caches zoomed-out tiles on disk, because they are few, slow to paint and often reused. To limit SD card wear, the
/// cache evicts only once per run, and stops writing when full. Thread-safe. Disk errors are ignored.
class DiskTileCache {
 public:
  static constexpr double kGreatestZoom = 0.5;

  /// The cache is disabled if `folder` is empty, or if `city_fingerprint` or `most_bytes` is 0.
  DiskTileCache(std::filesystem::path folder, uint64_t city_fingerprint, uint64_t most_bytes);

  /// Returns nullopt on a miss. A corrupt file is deleted, and counts as a miss.
  [[nodiscard]] std::optional<paint::Image> find(const TileKey& key) const;
  /// Writes the tile on a background thread. Skips the tile if the previous write is still running.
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
  std::future<void> writing_;  // Declared last, so that destruction waits for the write before freeing other members.
};

}  // namespace parisians::view
