#pragma once

#include <compare>
#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <thread>
#include <vector>

#include "parisians/paint/theme.hpp"
#include "parisians/view/render/canvas.hpp"

namespace parisians::view {

using ThemeHandle = std::shared_ptr<const paint::Theme>;

/// The whole map in one theme at one zoom.
struct Sheet {
  ThemeHandle theme;
  double zoom = 0;

  friend std::partial_ordering operator<=>(const Sheet&, const Sheet&) = default;
};

/// Identifies one tile of a Sheet. Tile (0, 0) has its top left corner at the map's origin.
struct TileKey {
  Sheet sheet;
  int column = 0;
  int row = 0;

  friend std::partial_ordering operator<=>(const TileKey&, const TileKey&) = default;
};

/// Paints tiles on worker threads, and keeps them in an LRU cache with a memory budget. Only `wait` blocks. If a
/// painter throws, the tile stays missing, so that a coarser tile is drawn instead, and is retried later.
class TileStreamer {
 public:
  using Paint = std::function<paint::Image(const TileKey&)>;

  /// Each thread calls `make_painter` when it needs a painter. It drops one that has thrown, and one that has had no
  /// job for `idle_s`, to free its scratch buffers. If `threads` is 0, the caller must paint with `paint_next`.
  TileStreamer(const std::function<Paint()>& make_painter, int threads, size_t most_bytes, double idle_s = 3);
  ~TileStreamer();
  TileStreamer(const TileStreamer&) = delete;
  TileStreamer& operator=(const TileStreamer&) = delete;

  /// Sets the wanted tiles, most urgent first. The first `needed` are kept even over the memory budget, and the rest
  /// only within it. Queued jobs for all other tiles are cancelled.
  void want(std::vector<TileKey> keys, size_t needed);
  /// Moves up to `most` finished tiles into the cache, then evicts the least recently used unwanted tiles while over
  /// budget. Tiles that are being painted, or wait to be collected, count against the budget too.
  void collect(size_t most);
  /// Blocks until every wanted tile is cached. Throws std::runtime_error if a painter has failed on a wanted tile.
  void wait();
  /// Paints the most urgent queued tile. Returns false if the queue is empty.
  bool paint_next(const Paint& paint);

  /// Returns the cached tile and marks it as recently used, or returns null.
  Texture* find(const TileKey& key);
  [[nodiscard]] bool has(const TileKey& key) const { return tiles_.contains(key); }
  /// The sheets that have at least one cached tile.
  [[nodiscard]] std::vector<Sheet> sheets() const;
  [[nodiscard]] size_t bytes() const;
  /// The error of a failed tile that has not yet been repainted; empty if there is none.
  [[nodiscard]] std::string fault() const;

 private:
  /// A cached tile. `used` is the value of `clock_` at its last use.
  struct Kept {
    Texture picture;
    uint64_t used = 0;
  };

  /// Why a tile could not be painted, and when to retry.
  struct Failure {
    std::string message;
    double retry_s = 0;  ///< The uptime from which the tile may be tried again.
  };

  size_t most_tiles_;
  std::map<TileKey, Kept> tiles_;
  std::vector<TileKey> wanted_;
  uint64_t clock_ = 0;

  mutable std::mutex mutex_;  // Guards the members below.
  std::condition_variable job_waiting_;
  std::condition_variable job_done_;
  std::deque<TileKey> jobs_;
  std::set<TileKey> under_way_;  ///< Being painted, or painted and not yet collected.
  std::deque<std::pair<TileKey, paint::Image>> finished_;
  std::map<TileKey, Failure> failed_;  ///< Only for tiles that are still wanted.
  bool closing_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace parisians::view
