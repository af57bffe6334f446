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

struct TileKey {
  Sheet sheet;
  int column = 0;
  int row = 0;

  friend std::partial_ordering operator<=>(const TileKey&, const TileKey&) = default;
};

/// Has tiles painted on other threads, and keeps the most recently used within a number of bytes. Only `wait` waits.
/// A tile whose painter throws stays missing, so that a coarser one stands in, and is tried again later.
class TileStreamer {
 public:
  using Paint = std::function<paint::Image(const TileKey&)>;

  /// Each thread calls `make_painter` for a painter of its own, and again after that painter has thrown. With no
  /// threads, `paint_next` does the work.
  TileStreamer(const std::function<Paint()>& make_painter, int threads, size_t most_bytes);
  ~TileStreamer();
  TileStreamer(const TileStreamer&) = delete;
  TileStreamer& operator=(const TileStreamer&) = delete;

  /// Says which tiles are wanted, most urgent first. The first `needed` are kept whatever the bound, and the rest only
  /// as far as it allows. Jobs for any others are dropped.
  void want(std::vector<TileKey> keys, size_t needed);
  /// Takes in up to `most` finished tiles, and lets go of the stalest.
  void collect(size_t most);
  /// Collects until every wanted tile is in. Throws std::runtime_error if a painter has failed on one.
  void wait();
  /// Paints the most urgent tile, if there is one.
  bool paint_next(const Paint& paint);

  /// The tile, which counts as used; or null.
  Texture* find(const TileKey& key);
  [[nodiscard]] bool has(const TileKey& key) const { return tiles_.contains(key); }
  /// The sheets of which any tile is kept.
  [[nodiscard]] std::vector<Sheet> sheets() const;
  [[nodiscard]] size_t bytes() const;
  /// What went wrong with a tile that has yet to be painted again; empty if there is none.
  [[nodiscard]] std::string fault() const;

 private:
  struct Kept {
    Texture picture;
    uint64_t used = 0;
  };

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
  std::map<TileKey, Failure> failed_;  ///< Only of tiles that are still wanted.
  bool closing_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace parisians::view
