#include "parisians/view/map/map_layer.hpp"

#include <utility>

#include "parisians/paint/tiles.hpp"
#include "tile_grid.hpp"

namespace parisians::view {

using geo::Box;

namespace {

/// A tile enlarged up to this many times still shows its streets.
constexpr double kMostEnlargement = 4.1;
/// A fade waits here, with the old sheet still under it to fill any hole.
constexpr float kLongestFadeWithoutBase = 0.9F;

/// The factor on the camera's speed if tiles are missing for the view predicted `seconds` ahead.
struct Lookahead {
  double seconds;
  double camera_rate;
};
constexpr std::array<Lookahead, 3> kLookaheads{{{0.25, 0}, {0.5, 0.15}, {1, 0.4}}};
/// During a flight, tiles are also prefetched this many seconds ahead, but do not slow the camera.
constexpr std::array kFlightLookaheadsS{1.6, 2.3, 3.0};

bool is_too_coarse(const Sheet& sheet, const Viewport& viewport) {
  return viewport.zoom > kMostEnlargement * sheet.zoom;
}

/// Whether the `base` tiles reach over `part` of the screen. They end just past the rim, and a far view also shows the
/// margin beyond, with the title and the compass.
bool reaches_over(const std::vector<TileKey>& base, const Viewport& viewport, const Box& part) {
  const Box reach{tile_box(base.front(), viewport).min, tile_box(base.back(), viewport).max};
  return reach.contains(part.min) && reach.contains(part.max);
}

/// The tiles under `part` of the coarsest sheet that still shows its streets in `viewport`.
std::vector<TileKey> coarsest_tiles(const ThemeHandle& theme, const Viewport& viewport, const Box& part) {
  return tiles_under({theme, octave_above(viewport.zoom / kMostEnlargement)}, viewport, part);
}

/// The tiles that cover a far view with its margin. They are of the base's own sheet, which lacks only tiles that are
/// quick to paint, unless that sheet would be shrunk so far as to take too many.
std::vector<TileKey> tiles_with_margin(const Sheet& base, const Viewport& viewport) {
  return tiles_under({base.theme, std::min(base.zoom, octave_above(viewport.zoom))}, viewport, viewport.screen());
}

/// The tiles that cover `viewport` soonest, and are sharp enough. Empty if the `base` tiles suffice.
std::vector<TileKey> backdrop(const std::vector<TileKey>& base, const Viewport& viewport) {
  const Sheet& sheet = base.front().sheet;
  if (is_too_coarse(sheet, viewport)) return coarsest_tiles(sheet.theme, viewport, viewport.screen());
  if (reaches_over(base, viewport, viewport.screen())) return {};
  return tiles_with_margin(sheet, viewport);
}

/// The view `seconds` ahead. The nearest keeps the present scale in a rise, as a sheet that is only just sharp enough
/// for it would be too coarse on the way there.
Viewport view_ahead(const Camera& camera, double seconds) {
  Viewport later = camera.foresee(seconds);
  const double shrinkage = seconds > kLookaheads[0].seconds ? 1 : std::max(camera.viewport().zoom / later.zoom, 1.0);
  later.size = later.size * static_cast<float>(shrinkage);
  later.zoom *= shrinkage;
  return later;
}

}  // namespace

bool MapLayer::has_all(const std::vector<TileKey>& keys) const {
  return !keys.empty() && std::all_of(keys.begin(), keys.end(), [this](const TileKey& key) { return tiles_.has(key); });
}

std::vector<TileKey> MapLayer::cached_cover(const Viewport& viewport) const {
  if (backdrop(shown_base_, viewport).empty() && has_all(shown_base_)) return shown_base_;
  std::vector<TileKey> fewest;
  for (const Sheet& sheet : tiles_.sheets()) {
    if (is_too_coarse(sheet, viewport)) continue;
    std::vector<TileKey> keys = tiles_under(sheet, viewport, viewport.screen());
    if (has_all(keys) && (fewest.empty() || keys.size() < fewest.size())) fewest = std::move(keys);
  }
  return fewest;
}

void MapLayer::plan(const Camera& camera, const ThemeHandle& theme, double dt_s) {
  const Viewport& now = camera.viewport();
  const Sheet wanted{theme, sheet_zoom(camera, now.zoom)};
  extent_ = camera.extent();
  const std::vector<TileKey> base = base_tiles(theme, extent_);
  tiles_.collect(has_begun_ ? 2 : SIZE_MAX);
  if (!has_begun_) shown_ = wanted;
  const bool has_view = has_all(tiles_under(wanted, now, now.screen()));
  // A new theme begins to show as soon as the view is painted, and its base is painted during the fade.
  const bool is_ready = has_view && (has_all(base) || has_all(shown_base_));
  if (fade_ == 0 && wanted != shown_ && is_ready) next_ = wanted;
  if (next_.theme) fade_ += std::max(1e-3F, static_cast<float>(dt_s / (next_.theme == shown_.theme ? 0.3 : 1.2)));
  if (next_.theme && !has_all(base_tiles(next_.theme, extent_))) {
    fade_ = std::min(fade_, kLongestFadeWithoutBase);
  } else if (next_.theme && (fade_ >= 1 || !fades)) {
    shown_ = std::exchange(next_, {});
    fade_ = 0;
  }
  shown_base_ = base_tiles(shown_.theme, extent_);
  // The margin of a pixel allows for the snapping of the viewport.
  const std::vector<TileKey> view = tiles_under(shown_, now, now.screen().grown(1));
  has_map_ = (has_begun_ || has_view) && (has_all(shown_base_) || (!is_too_coarse(shown_, now) && has_all(view)));
  has_begun_ = has_begun_ || has_map_;
  const auto* const gap = std::ranges::find_if(
      kLookaheads, [&](const Lookahead& ahead) { return !can_show(view_ahead(camera, ahead.seconds)); });
  camera_rate_ = gap == kLookaheads.end() ? 1 : gap->camera_rate;
  if (has_begun_) return request_tiles(camera, wanted, base);
  // Any tile but those of the first view would take a core from the world, which the first frame also waits for.
  tiles_.want(view, view.size());
}

void MapLayer::request_tiles(const Camera& camera, const Sheet& wanted, const std::vector<TileKey>& base) {
  const Viewport& now = camera.viewport();
  const ThemeHandle& theme = wanted.theme;
  std::vector<TileKey> keys;
  const auto add = [&](const std::vector<TileKey>& more, bool only_if_kept = false) {
    std::copy_if(more.begin(), more.end(), std::back_inserter(keys),
                 [&](const TileKey& key) { return !only_if_kept || tiles_.has(key); });
  };
  // Keys are added in priority order. The base comes first, because the camera cannot move away without it, unless the
  // last theme's is still there.
  if (theme != shown_.theme && has_all(shown_base_) && can_show(now)) add(tiles_under(wanted, now, now.screen()));
  add(base);
  add(shown_base_, true);
  if (next_.theme) add(base_tiles(next_.theme, extent_));
  // If the camera has outrun the painters, a few coarse tiles cover the screen sooner than many fine ones.
  // Tiles that do cover a view are asked for too: the camera counts on them, so a full cache must not drop them.
  const auto add_cover = [&](const Viewport& viewport) {
    const std::vector<TileKey> cached = cached_cover(viewport);
    add(cached.empty() ? backdrop(base, viewport) : cached);
  };
  add_cover(now);
  const auto add_cover_ahead = [&](double seconds) { add_cover(view_ahead(camera, seconds)); };
  for (const Lookahead& ahead : kLookaheads) add_cover_ahead(ahead.seconds);
  if (camera.is_flying()) std::ranges::for_each(kFlightLookaheadsS, add_cover_ahead);
  add(tiles_under(wanted, now, now.screen()));
  if (wanted != shown_) add(tiles_under(shown_, now, now.screen()), true);
  const size_t needed = keys.size();
  const Viewport soon = camera.foresee(0.7);
  add(tiles_under({theme, sheet_zoom(camera, soon.zoom)}, soon, soon.screen()));
  // A drag cannot be foreseen, and in a near view the base would blur the streets that it uncovers.
  if (is_too_coarse(base.front().sheet, now)) add(coarsest_tiles(theme, now, now.screen().grown(300)));
  if (!camera.is_zooming()) add(tiles_under(wanted, now, now.screen().grown(120)));
  tiles_.want(std::move(keys), needed);
}

void MapLayer::forget_frame() {
  lettering_.clear();
  overlay_.clear();
  cover_.clear();
}

MapCoverage MapLayer::draw(Canvas& canvas, const Viewport& viewport) {
  forget_frame();
  const MapCoverage coverage = draw_sheet(canvas, viewport, shown_, 1);
  if (next_.theme) draw_sheet(canvas, viewport, next_, next_opacity());
  return coverage;
}

void MapLayer::draw_tile(Canvas& canvas, const Viewport& viewport, const TileKey& key, Texture& tile, float opacity) {
  const Box to = tile_box(key, viewport);
  const Box within = overlap(to, viewport.screen());
  canvas.draw_tile(tile, to, within, opacity);
  cover_.add(to, tile.image);
  overlay_.add(to, tile.image, key.sheet == next_ ? next_opacity() : 1 - next_opacity());
  for (const geo::Vec2 bead : tile.image.lettering) {
    const geo::Vec2 at = to.min + bead * (to.size().x / paint::kTilePx);
    if (within.contains(at)) lettering_.push_back(at);
  }
}

MapCoverage MapLayer::draw_sheet(Canvas& canvas, const Viewport& viewport, const Sheet& sheet, float opacity) {
  const std::vector<TileKey> keys = tiles_under(sheet, viewport, viewport.screen());
  if (opacity == 1 && (keys.empty() || is_too_coarse(sheet, viewport)))
    return stand_in(canvas, viewport, sheet.theme, viewport.screen());
  MapCoverage coverage = MapCoverage::whole;
  for (const TileKey& key : keys) {
    if (Texture* tile = tiles_.find(key)) {
      draw_tile(canvas, viewport, key, *tile, opacity);
    } else if (opacity == 1) {
      const Box hole = overlap(tile_box(key, viewport), viewport.screen());
      coverage = std::max(coverage, stand_in(canvas, viewport, sheet.theme, hole));
    }
  }
  return coverage;
}

MapCoverage MapLayer::stand_in(Canvas& canvas, const Viewport& viewport, const ThemeHandle& theme, const Box& hole) {
  const auto draw_kept = [&](const std::vector<TileKey>& keys) {
    for (const TileKey& key : keys) {
      const Box to = tile_box(key, viewport);
      Texture* tile = to.touches(hole) ? tiles_.find(key) : nullptr;
      if (tile == nullptr) continue;
      canvas.draw_tile(*tile, to, overlap(to, hole), 1);
      cover_.add(to, tile->image);
    }
  };
  std::vector<Sheet> sheets = tiles_.sheets();
  // A mirrored sheet would put the streets on the wrong side.
  std::erase_if(sheets, [&](const Sheet& sheet) { return sheet.theme->mirrored({1, 1}) != viewport.mirror; });
  std::ranges::sort(sheets, {}, [&](const Sheet& sheet) {
    return std::abs(std::log2(sheet.zoom / viewport.zoom)) + (sheet.theme == theme ? 0 : 3);
  });
  const auto covering = std::ranges::find_if(sheets, [&](const Sheet& sheet) {
    return !is_too_coarse(sheet, viewport) && has_all(tiles_under(sheet, viewport, hole));
  });
  if (covering != sheets.end()) {
    draw_kept(tiles_under(*covering, viewport, hole));
    return MapCoverage::whole;
  }

  // Use the dominant theme, whose mirroring matches the viewport's even during a cross-fade.
  const std::vector<TileKey> base = base_tiles(this->theme(), extent_);
  canvas.fill(hole, this->theme()->surround);
  draw_kept(base);
  sheets.resize(std::min<size_t>(sheets.size(), 2));
  for (auto sheet = sheets.rbegin(); sheet != sheets.rend(); ++sheet) {
    if (sheet->zoom > base.front().sheet.zoom) draw_kept(tiles_under(*sheet, viewport, hole));
  }
  if (!has_all(base)) return MapCoverage::holed;
  const bool base_suffices = !is_too_coarse(base.front().sheet, viewport) && reaches_over(base, viewport, hole);
  return base_suffices ? MapCoverage::whole : MapCoverage::coarse;
}

void MapLayer::draw_blocking(Canvas& canvas, const Viewport& viewport, const Camera& camera, const ThemeHandle& theme,
                             const std::function<void(double)>& on_progress) {
  constexpr size_t kBatch = 16;
  forget_frame();
  shown_ = {theme, sheet_zoom(camera, viewport.zoom)};
  const std::vector<TileKey> keys = tiles_under(shown_, viewport, viewport.screen());
  for (size_t first = 0; first < keys.size(); first += kBatch) {
    if (on_progress) on_progress(static_cast<double>(first) / static_cast<double>(keys.size()));
    const auto batch = std::span(keys).subspan(first, std::min(kBatch, keys.size() - first));
    tiles_.want({batch.begin(), batch.end()}, batch.size());
    tiles_.wait();
    for (const TileKey& key : batch) draw_tile(canvas, viewport, key, *tiles_.find(key), 1);
  }
}

}  // namespace parisians::view
