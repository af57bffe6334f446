#include "parisians/view/scene.hpp"

#include <fmt/core.h>

#include <numbers>
#include <utility>

#include "parisians/base/thread_pool.hpp"
#include "parisians/city/geocoder.hpp"
#include "parisians/config/forms.hpp"
#include "parisians/paint/tiles.hpp"
#include "parisians/view/actors/bird_layer.hpp"
#include "parisians/view/actors/routes.hpp"
#include "parisians/view/actors/transit_layer.hpp"
#include "parisians/view/actors/vehicle_layer.hpp"
#include "parisians/view/effects/cloud_layer.hpp"
#include "parisians/view/effects/precipitation_layer.hpp"
#include "parisians/view/effects/umbrella_layer.hpp"
#include "parisians/view/effects/water_layer.hpp"
#include "parisians/view/map/disk_tile_cache.hpp"
#include "parisians/view/ui/card.hpp"
#include "parisians/view/ui/whereabouts.hpp"

namespace parisians::view {

using geo::Vec2;

namespace {

/// A speck has a tail of fading dots, as a walker has prints, unless the streets are too narrow or too full for them.
constexpr double kLeastZoomForTails = 0.2;
constexpr size_t kMostTails = 6000;

Vec2 starting_place(const city::City& city, const std::string& wanted, uint64_t seed) try {
  if (config::is_view_word(wanted)) {
    base::Random random(seed, base::hash_text("start"));
    return wanted == "random" ? lively_place(city, random) : city.about.home_m;
  }
  const Vec2 at = city.projection.to_map(city::Geocoder(city).locate(wanted));
  if (city.about.extent.beyond_m(at) < 100) return at;
  throw config::SettingError(
      fmt::format("{} is outside {}, which lies about {:.5f},{:.5f}. Give a --center within it, latitude first.",
                  wanted, city.about.name, city.about.centre.lat, city.about.centre.lon));
} catch (const city::PlaceError& error) {
  throw config::SettingError(fmt::format("view.center: {}", error.what()));
}

std::function<TileStreamer::Paint()> painters_of(const city::City& city, const std::filesystem::path& folder,
                                                 int64_t disk_mb) {
  return [&city, disk_cache =
                     std::make_shared<DiskTileCache>(folder, city.fingerprint, static_cast<uint64_t>(disk_mb) << 20U)] {
    return [&city, disk_cache, painter = std::shared_ptr<paint::TilePainter>()](const TileKey& key) mutable {
      if (auto kept = disk_cache->find(key)) return std::move(*kept);
      // A TilePainter takes 5 MB, which a thread that only reads tiles from the disk does not need.
      if (!painter) painter = std::make_shared<paint::TilePainter>(city);
      paint::Image tile = painter->paint(*key.sheet.theme, key.sheet.zoom, key.column, key.row);
      disk_cache->offer(key, tile);
      return tile;
    };
  };
}

}  // namespace

Scene::Scene(const city::City& city, const config::Settings& settings, DisplayNames names, ThemeHandle first_theme,
             Vec2 size, uint64_t seed, const std::filesystem::path& tile_folder)
    : theme(std::move(first_theme)),
      camera(city.about.extent, starting_place(city, settings.view.center, seed), home_zoom(settings, {.size = size}),
             size),
      director(city, settings, camera, seed),
      overlays(city.about.credit, settings),
      tuning(settings),
      show_routes(settings.view.show_routes),
      show_stats(settings.view.show_fps),
      city_(city),
      settings_(settings),
      names_(std::move(names)),
      tiles_(painters_of(city, tile_folder, settings.tiles.disk_mb), std::clamp(base::core_count() - 1, 2, 3),
             static_cast<size_t>(settings.tiles.memory_mb) << 20U),
      map_(tiles_),
      prints_(city, names_, map_.cover()),
      portraits_(city.ground, names_) {
  auto occasions = std::make_unique<OccasionLayer>(city, settings, weather);
  occasions_ = occasions.get();
  actor_layers_.push_back(std::move(occasions));
  actor_layers_.push_back(std::make_unique<WaterLayer>(city.ground));
  actor_layers_.push_back(std::make_unique<VehicleLayer>(map_.overlay()));
  actor_layers_.push_back(std::make_unique<TransitLayer>(city, map_.overlay()));
  actor_layers_.push_back(std::make_unique<CloudLayer>(city.about.extent));
  actor_layers_.push_back(std::make_unique<UmbrellaLayer>(settings));
  actor_layers_.push_back(std::make_unique<BirdLayer>());
  actor_layers_.push_back(std::make_unique<PrecipitationLayer>(city.about.extent));
  auto pins = std::make_unique<PinLayer>();
  pins_ = pins.get();
  actor_layers_.push_back(std::move(pins));
}

void Scene::set_occasions(const std::vector<people::Occasion>& occasions) { occasions_->set_occasions(occasions); }

void Scene::set_pins(const std::vector<people::Pin>& pins) {
  pins_->set_pins(pins);
  director.set_pins(pins);
}

void Scene::set_names(DisplayNames names) {
  const people::Renumbering ids(names_.walkers(), names.walkers());
  names_ = std::move(names);
  // The query was put with the old ids, so these answer for other people.
  snapshot.featured.clear();
  if (snapshot.chosen) snapshot.leave_out(snapshot.chosen->id);
  watched_.reset();
  director.renumber(ids);
  prints_.renumber(ids);
  portraits_.renumber(ids);
}

void Scene::update(double dt_s, Vec2 size) {
  dt_s_ = dt_s;
  camera.reshape(size, theme->mirrored({1, 1}));
  close_locked_panels();
  if (tuning.is_open()) director.wait_for_user();
  move_camera(dt_s);
  if (avoids_burn_in) shift_against_burn_in();
  const bool is_running = std::exchange(aired_ms_, snapshot.time_ms) != snapshot.time_ms;
  atmosphere_.advance(weather, sheds_effects ? config::EffectSettings() : settings_.effects, dt_s, is_running);
  prints_.snow = atmosphere_.snow_prints;
  overlays.update(dt_s);
  update_menu();
  map_.fades = !low_quality;
  if (!blocking) map_.plan(camera, theme, dt_s);
  const bool lost = !snapshot.chosen || !camera.viewport().box_m().contains(snapshot.chosen->at);
  if (!show_vision || lost)
    watched_ = show_vision ? nearest_walker(snapshot, camera.viewport().centre()) : std::nullopt;
}

/// `input.lock` can be set at any time, so this closes any panel that the user could then no longer close.
void Scene::close_locked_panels() {
  if (settings_.input.lock == config::InputLock::none) return;
  if (tuning.is_open()) tuning.toggle();
  show_vision = false;
  if (settings_.input.lock != config::InputLock::all) return;
  overlays.menu.close();
  overlays.help.reset();
}

/// Slows the director's clock along with the camera, so that waiting for tiles does not shorten a shot. Manual camera
/// moves are never slowed.
void Scene::move_camera(double dt_s) {
  constexpr double kEasingS = 0.25;
  const bool may_wait = !blocking && director.shot() != Director::Shot::manual;
  camera_rate_ = may_wait ? std::lerp(map_.camera_rate(), camera_rate_, std::exp(-dt_s / kEasingS)) : 1;
  director.warmth = theme->light.warmth;
  if (director.scouting()) occasions_->offer(*theme, snapshot);
  director.update(snapshot, dt_s * camera_rate_);
  camera.update(dt_s * camera_rate_);
}

void Scene::update_menu() {
  if (!overlays.menu.is_open()) return;
  overlays.menu.featured.clear();
  for (const messages::WalkerView& walker : snapshot.featured)
    overlays.menu.featured.push_back({walker.id, names_.of(walker.id)});
}

/// Prevents burn-in: moves the view a pixel every few seconds, along a Lissajous curve that takes hours to repeat.
void Scene::shift_against_burn_in() {
  shifted_s_ += dt_s_;
  const auto swing = [&](double period_s) {
    return static_cast<float>(
        std::round(settings_.view.wander_px * std::sin(2 * std::numbers::pi * shifted_s_ / period_s)));
  };
  const Vec2 now{swing(610), swing(830)};
  camera.nudge(std::exchange(overlays.wander_px, now) - now);
}

messages::ViewQuery Scene::query() const {
  const Viewport& viewport = camera.viewport();
  const bool tracks = viewport.zoom >= kLeastZoomForPrints;
  // Scale the number of specks with the screen's area, or they would hide the map on a small screen.
  const double screens = std::max(tracks ? 1.0 : 0.02, viewport.size.x * viewport.size.y / (1920.0 * 1080));
  messages::ViewQuery query{
      .box = viewport.box_m().grown(tracks ? prints_.trail_m() : 0),
      .tracks = tracks,
      .most = static_cast<size_t>((tracks ? 900 : 40000) * screens / (low_quality ? 4 : 1)),
      .chosen = director.followed() ? director.followed() : watched_,
      .vision = show_vision,
      .routes = show_routes && tracks,
      .featured = names_.walkers().featured(),
      .spread_m = 1.05F * Footprints::length_px(viewport, settings_) / static_cast<float>(viewport.px_per_m()),
      .striders = !tracks && viewport.zoom > kLeastZoomForTails && !low_quality && snapshot.specks.size() < kMostTails,
      .more_specks = tracks && viewport.zoom < kMostZoomForSpecks && !low_quality ? kMostTails / 2 : 0,
      .scouting = director.scouting()};
  glow_.fill_query(query, blocking);
  return query;
}

MapCoverage Scene::draw_map(Canvas& canvas) {
  // On a GPU, a drifting map moves by fractions of a pixel. At rest the map snaps to whole pixels, for sharpness.
  const bool slides = camera.is_zooming() || (canvas.is_subpixel() && camera.is_gliding());
  drawn_ = camera.viewport();
  if (!blocking) drawn_.mirror = map_.theme()->mirrored({1, 1});
  if (!slides) drawn_ = drawn_.snapped();
  if (!blocking) return map_.draw(canvas, drawn_);
  map_.draw_blocking(canvas, drawn_, camera, theme, on_tile_progress);
  return MapCoverage::whole;
}

void Scene::draw_over_map(Canvas& canvas) {
  names_.update(snapshot);
  for (const auto& [puppet, person] : names_.stand_ins()) snapshot.leave_out(person);
  const Viewport& viewport = drawn_;
  const ThemeHandle& shown = map_.theme();
  const ActorLayer::Frame frame{canvas, viewport, snapshot, *shown, prints_.dimmer(), map_.cover(), atmosphere_, dt_s_};
  for (const auto& layer : actor_layers_) layer->draw_on_ground(frame);
  if (show_routes) draw_routes(canvas, viewport, *shown, snapshot);
  draw_crowd(canvas, viewport, *shown);
  for (const auto& layer : actor_layers_) layer->draw(frame);
  portraits_.update({snapshot, viewport, shown, settings_, covered_, dt_s_, std::exchange(first_frame_, false),
                     map_.lettering(), &map_.cover(), &prints_});
  if (!tuning.is_teaching()) portraits_.draw(canvas, viewport);
  for (const auto& layer : actor_layers_) layer->draw_aloft(frame);
  if (snapshot.vision) draw_vision_on_map(canvas, viewport, *shown, *snapshot.vision);
  if (viewport.paper_scale > 0) return;  // A poster has its credit in the margin, and no panels.
  update_card();
  draw_panels(canvas, viewport, shown);
}

void Scene::draw_panels(Canvas& canvas, const Viewport& viewport, const ThemeHandle& shown) {
  PanelLayout layout(viewport, overlays.wander_px);
  // A screen that is not wide has no room for the sliders beside the menu or the help.
  tuning.is_hidden = overlays.has_dialog() && !layout.is_wide();
  tuning.draw(canvas, layout, viewport, shown, snapshot, dt_s_);
  overlays.draw(canvas, layout, viewport, shown, snapshot);
  covered_ = layout.taken();
}

void Scene::draw_crowd(Canvas& canvas, const Viewport& viewport, const paint::Theme& shown) {
  const bool is_far = viewport.zoom < kLeastZoomForPrints;
  const CrowdGlow::Obstructions obstructions{map_.lettering(), map_.cover()};
  if (blocking) {
    glow_.draw_at_once(canvas, viewport, snapshot, shown, obstructions);
  } else {
    glow_.draw(canvas, viewport, snapshot, shown, obstructions, is_far && !camera.is_zooming() && !low_quality, dt_s_);
  }
  prints_.update(snapshot, viewport, settings_, dt_s_);
  if (is_far) return prints_.draw_specks(canvas, viewport, snapshot, shown, map_.lettering(), 1 - glow_.opacity());
  prints_.draw(canvas, viewport, snapshot, shown, settings_, map_.lettering());
}

void Scene::update_card() {
  const uint32_t shown = snapshot.ridden ? snapshot.ridden->id : (snapshot.chosen ? snapshot.chosen->id : UINT32_MAX);
  if (shown != director.followed()) return overlays.card.clear();
  until_card_s_ -= dt_s_;
  if (until_card_s_ > 0 && !overlays.card.empty() && carded_ == shown) return;
  until_card_s_ = 1.5;
  carded_ = shown;
  overlays.card = card_of(snapshot, names_, city_);
}

std::optional<uint32_t> Scene::walker_at(Vec2 px) const {
  const Viewport& viewport = camera.viewport();
  for (const Portraits::Shown& portrait : portraits_.shown(viewport)) {
    if (portrait.opacity > 0.3F && portrait.box.contains(px)) return portrait.id;
  }
  if (const auto vehicle =
          transit_at(city_.transit, snapshot, viewport.to_map(px), 6 / static_cast<float>(viewport.px_per_m())))
    return vehicle;
  std::optional<uint32_t> found;
  float nearest_px = 34 * viewport.ui_scale();
  for (const messages::WalkerView& walker : snapshot.walkers) {
    const float away_px = distance(viewport.to_screen(walker.at), px);
    if (away_px < nearest_px) found = walker.party_size > 1 && walker.members == 0 ? walker.leader : walker.id;
    nearest_px = std::min(nearest_px, away_px);
  }
  return found;
}

}  // namespace parisians::view
