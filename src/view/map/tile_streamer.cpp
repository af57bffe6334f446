#include "parisians/view/map/tile_streamer.hpp"

#include <fmt/core.h>

#include <utility>
#include "parisians/paint/tiles.hpp"
#include "parisians/platform/clock.hpp"
#include "parisians/platform/memory.hpp"
#include "parisians/platform/priority.hpp"

namespace parisians::view {
namespace {

constexpr size_t kTileBytes = sizeof(uint32_t) * paint::kTilePx * paint::kTilePx;
constexpr int kPainterNiceness = 5;
constexpr double kRetryTileS = 5;

}  // namespace

TileStreamer::TileStreamer(const std::function<Paint()>& make_painter, int threads, size_t most_bytes, double idle_s)
    : most_tiles_(most_bytes / kTileBytes) {
  for (int i = 0; i < threads; ++i) {
    threads_.emplace_back([this, make_painter, idle_s] {
      // Run below the frame thread, but not at the lowest priority, where any other busy program would leave a painter
      // only 1.5% of a core.
      platform::lower_thread_priority(kPainterNiceness);
      // A painter that has thrown may be in any state, so it is dropped, and the next tile gets a new one.
      Paint painter;
      const Paint paint = [&](const TileKey& key) {
        Paint in_use = painter ? std::exchange(painter, nullptr) : make_painter();
        paint::Image image = in_use(key);
        painter = std::move(in_use);
        return image;
      };
      const auto has_work = [this] { return closing_ || !jobs_.empty(); };
      for (;;) {
        std::unique_lock lock(mutex_);
        if (!painter) job_waiting_.wait(lock, has_work);
        const bool is_idle = !job_waiting_.wait_for(lock, std::chrono::duration<double>(idle_s), has_work);
        if (closing_) return;
        lock.unlock();
        if (is_idle) {
          painter = nullptr;
          platform::release_free_memory();
        } else {
          paint_next(paint);
        }
      }
    });
  }
}

TileStreamer::~TileStreamer() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  job_waiting_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void TileStreamer::want(std::vector<TileKey> keys, size_t needed) {
  wanted_.clear();
  for (size_t i = 0; i < keys.size() && (i < needed || wanted_.size() < most_tiles_); ++i) {
    if (std::find(wanted_.begin(), wanted_.end(), keys[i]) == wanted_.end()) wanted_.push_back(std::move(keys[i]));
  }
  const std::lock_guard lock(mutex_);
  jobs_.clear();
  std::erase_if(failed_, [this](const auto& each) { return std::ranges::find(wanted_, each.first) == wanted_.end(); });
  for (const TileKey& key : wanted_) {
    const auto failure = failed_.find(key);
    if (failure != failed_.end() && platform::uptime_s() < failure->second.retry_s) continue;
    if (!has(key) && !under_way_.contains(key)) jobs_.push_back(key);
  }
  if (!jobs_.empty()) job_waiting_.notify_all();
}

bool TileStreamer::paint_next(const Paint& paint) {
  std::unique_lock lock(mutex_);
  if (jobs_.empty()) return false;
  const TileKey key = jobs_.front();
  jobs_.pop_front();
  under_way_.insert(key);
  lock.unlock();
  paint::Image image;
  std::string fault;
  try {
    image = paint(key);
  } catch (const std::exception& error) {
    fault = fmt::format("A tile of the map at zoom {:.3g} could not be painted ({}).", key.sheet.zoom, error.what());
  }
  lock.lock();
  if (fault.empty()) {
    failed_.erase(key);
    finished_.emplace_back(key, std::move(image));
  } else {
    failed_[key] = {fault, platform::uptime_s() + kRetryTileS};
    under_way_.erase(key);
  }
  job_done_.notify_all();
  return true;
}

void TileStreamer::collect(size_t most) {
  size_t coming = 0;
  {
    const std::lock_guard lock(mutex_);
    for (; most > 0 && !finished_.empty(); --most, finished_.pop_front()) {
      auto& [key, image] = finished_.front();
      tiles_[key] = {{std::move(image), {}}, ++clock_};
      under_way_.erase(key);
    }
    coming = under_way_.size();
  }
  while (tiles_.size() + coming > most_tiles_) {
    auto stalest = tiles_.end();
    for (auto tile = tiles_.begin(); tile != tiles_.end(); ++tile) {
      if (std::find(wanted_.begin(), wanted_.end(), tile->first) != wanted_.end()) continue;
      if (stalest == tiles_.end() || tile->second.used < stalest->second.used) stalest = tile;
    }
    if (stalest == tiles_.end()) return;
    tiles_.erase(stalest);
  }
}

void TileStreamer::wait() {
  while (!std::all_of(wanted_.begin(), wanted_.end(), [this](const TileKey& key) { return has(key); })) {
    {
      std::unique_lock lock(mutex_);
      job_done_.wait(lock, [this] { return !finished_.empty() || !failed_.empty(); });
      if (!failed_.empty()) throw std::runtime_error(failed_.begin()->second.message);
    }
    collect(SIZE_MAX);
  }
}

Texture* TileStreamer::find(const TileKey& key) {
  const auto found = tiles_.find(key);
  if (found == tiles_.end()) return nullptr;
  found->second.used = ++clock_;
  return &found->second.picture;
}

std::vector<Sheet> TileStreamer::sheets() const {
  std::vector<Sheet> kept;
  for (const auto& [key, tile] : tiles_) {
    if (kept.empty() || kept.back() != key.sheet) kept.push_back(key.sheet);
  }
  return kept;
}

std::string TileStreamer::fault() const {
  const std::lock_guard lock(mutex_);
  return failed_.empty() ? "" : failed_.begin()->second.message;
}

size_t TileStreamer::bytes() const { return tiles_.size() * kTileBytes; }

}  // namespace parisians::view
