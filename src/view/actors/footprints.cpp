#include "parisians/view/actors/footprints.hpp"

#include <ranges>
#include <utility>
#include "parisians/base/random.hpp"
#include "parisians/geo/heading.hpp"
#include "parisians/paint/sprites/figures.hpp"
#include "parisians/paint/sprites/symbols.hpp"

namespace parisians::view {

using geo::Vec2;
using messages::Build;

namespace {

/// The length of a stride against an adult's.
constexpr float stride_scale(Build build) { return build == Build::adult ? 1 : 0.7F; }

float speck_px(const Viewport& viewport) {
  return static_cast<float>(std::max(1.0, 3.1 * std::sqrt(viewport.zoom * viewport.ui_scale())));
}

}  // namespace

void draw_print(Canvas& canvas, Texture& shoes, Vec2 at_px, Vec2 facing, bool left, paint::Colour ink) {
  const int side = shoes.image.height / 2;
  const int heading = geo::nearest_step(geo::heading_of(facing), paint::kPrintHeadings);
  canvas.draw_sprite(shoes, {heading * side, left ? 0 : side, side, side},
                     at_px - Vec2{1, 1} * (static_cast<float>(side) / 2), ink);
}

float Footprints::length_px(const Viewport& viewport, const config::Settings& settings) {
  const float scale = viewport.ui_scale();
  const auto usual_px = static_cast<float>(14 * std::pow(viewport.zoom / scale / 4, 0.6) * settings.ghost.size);
  // A poster is drawn with no GPU, so its textures may be larger.
  return std::min(scale * std::max(usual_px, 5.0F), paint::kLongestPrintPx * std::max(viewport.paper_scale, 1.0F));
}

int Footprints::figure_px(const Viewport& viewport, const config::Settings& settings) {
  const double scale = viewport.ui_scale();
  return std::clamp(geo::round_int(scale * 18 * std::pow(viewport.zoom / scale / 4, 0.7) * settings.ghost.size), 6,
                    110);
}

void Footprints::update(const messages::Snapshot& snapshot, const Viewport& viewport, const config::Settings& settings,
                        double dt_s) {
  until_update_s_ -= dt_s;
  if (until_update_s_ > 0) return;
  until_update_s_ = settings.ghost.watch_s;
  const double before_s = std::exchange(now_s_, static_cast<double>(snapshot.time_ms) / 1000);
  // Shorten trails in a crowd, or the pavements would be solid ink. The change is smoothed so that it goes unnoticed.
  constexpr double kRoomyM2 = 160;
  const Vec2 seen_m = viewport.box_m().grown(trail_m()).size();
  // From further out, prints are drawn larger than life, so more ground is no more room. A poster is many screens.
  const float screens = viewport.paper_scale > 0 ? viewport.screens() : 1;
  const double room =
      std::min(seen_m.x * seen_m.y, 60000 * screens) / kRoomyM2 / static_cast<double>(snapshot.walkers.size() + 1);
  const double wanted = std::clamp(room, 0.3, 1.0);
  fade_share_ = trails_.empty() ? wanted : std::lerp(wanted, fade_share_, std::exp(-std::abs(now_s_ - before_s) / 2));
  fade_s_ = settings.ghost.fade_s * fade_share_;
  const auto print_m = static_cast<float>(length_px(viewport, settings) / viewport.px_per_m());
  const float stride_m = 1.12F * print_m;
  for (const messages::WalkerView& walker : snapshot.walkers) {
    Trail& trail = trails_[walker.id];
    trail.follow(walker, now_s_, stride_m * stride_scale(walker.build), fade_s_, ground_);
    for (const Ghost& ghost : trail.ghosts() | std::views::drop(trail.ghosts().size() - trail.newly_laid())) {
      // Traffic wipes out those on the road.
      if (snow > 0 && !city::GroundSet{city::Ground::carriageway, city::Ground::crossing}.has(ground_.at(ghost.at)))
        snow_prints_.press({ghost, walker.build}, stride_m);
    }
  }
  Trail::tread_out(trails_, print_m);
  snow_prints_.age(now_s_, snow > 0);
  std::erase_if(trails_, [&](const auto& entry) {
    const bool has_faded = entry.second.shown() < 1 && entry.second.laid_until_s() < now_s_;
    return snapshot.walkers.empty() || has_faded || entry.second.laid_until_s() < now_s_ - fade_s_ / 2;
  });
}

std::optional<Vec2> Footprints::newest_print(uint32_t id) const {
  const auto trail = trails_.find(id);
  return trail == trails_.end() ? std::nullopt : trail->second.newest_print();
}

Texture& Footprints::shoes_of(Build build) {
  Texture& shoes = shoes_[static_cast<size_t>(build)];
  const float length = static_cast<float>(shoes_size_) * print_scale(build);
  if (shoes.image.width == 0) shoes = {build == Build::dog ? paint::draw_paws(length) : paint::draw_prints(length), {}};
  return shoes;
}

void Footprints::draw_impressions(Canvas& canvas, const Viewport& viewport, const paint::Theme& theme) {
  const geo::Box visible = viewport.box_m(static_cast<float>(shoes_size_));
  const bool mirrored = viewport.mirror.x * viewport.mirror.y < 0;
  snow_prints_.for_each([&](const SnowPrints::Impression& impression, float sharpness) {
    const auto& [ghost, build] = impression;
    if (!visible.contains(ghost.at)) return;
    const Vec2 at = viewport.to_screen(ghost.at);
    const float depth = 0.4F * snow * sharpness * cover_.clear_at(at) * dimmer_.allowed_at(at);
    if (depth > 0.02F)
      draw_print(canvas, shoes_of(build), at, viewport.turn_to_screen(ghost.facing), ghost.left != mirrored,
                 theme.weather_shade.faded(depth));
  });
}

void Footprints::draw(Canvas& canvas, const Viewport& viewport, const messages::Snapshot& snapshot,
                      const paint::Theme& theme, const config::Settings& settings, std::span<const Vec2> lettering) {
  const int size = geo::round_int(length_px(viewport, settings));
  if (size != shoes_size_) shoes_ = {};
  shoes_size_ = size;
  const geo::Box visible = viewport.screen().grown(static_cast<float>(size));
  const bool mirrored = viewport.mirror.x * viewport.mirror.y < 0;
  dimmer_.begin_frame(viewport, static_cast<float>(size), snapshot, lettering, theme.tree.a > 0 && !theme.relief.show);
  draw_impressions(canvas, viewport, theme);
  prints_.clear();
  for (const auto& [id, trail] : trails_) {
    const paint::Colour ink = ink_of(id, trail.leader(), snapshot, theme).faded(trail.shown());
    for (size_t print = 0; print < trail.ghosts().size(); ++print) {
      const Ghost& ghost = trail.ghosts()[print];
      const Vec2 at = viewport.to_screen(ghost.at);
      if (!visible.contains(at)) continue;
      const Vec2 toe_px = viewport.turn_to_screen(ghost.facing) * (0.45F * static_cast<float>(size));
      const float depth = trail.depth_of(print, now_s_) * geo::smoothstep(0.45F, 0.95F, cover_.clear_along(at, toe_px));
      dimmer_.lay(at, depth);
      prints_.push_back({at, &ghost, ink.faded(depth), trail.build()});
    }
  }
  for (const Print& print : prints_) {
    constexpr uint8_t kFaintest = 6;
    const paint::Colour ink = print.ink.faded(std::min(1.0F, dimmer_.opacity_at(print.at_px)));
    if (ink.a >= kFaintest)
      draw_print(canvas, shoes_of(print.build), print.at_px, viewport.turn_to_screen(print.ghost->facing),
                 print.ghost->left != mirrored, ink);
  }
  if (theme.relief.show && viewport.zoom < kMostZoomForSpecks) draw_leading_specks(canvas, viewport, snapshot, theme);
  draw_figures(canvas, viewport, snapshot, theme, settings);
}

bool Footprints::has_room_for_speck(Vec2 px) const {
  return cover_.clear_at(px) > 0.4F && dimmer_.allowed_at(px) > 0.5F;
}

void Footprints::draw_leading_specks(Canvas& canvas, const Viewport& viewport, const messages::Snapshot& snapshot,
                                     const paint::Theme& theme) {
  specks_.clear();
  const auto add = [&](Vec2 at) {
    if (const Vec2 px = viewport.to_screen(at); has_room_for_speck(px)) specks_.push_back(px);
  };
  std::ranges::for_each(snapshot.specks, add);
  for (const messages::WalkerView& walker : snapshot.walkers) {
    if (walker.state <= messages::WalkerState::waiting && walker.stance == messages::Stance::standing) add(walker.at);
  }
  const float opacity = geo::smoothstep(static_cast<float>(kMostZoomForSpecks), 1, static_cast<float>(viewport.zoom));
  canvas.dots(specks_, speck_px(viewport), theme.specks.faded(0.92F * opacity));
}

paint::Colour Footprints::ink_of(uint32_t id, uint32_t leader, const messages::Snapshot& snapshot,
                                 const paint::Theme& theme) const {
  const auto& chosen = snapshot.chosen;
  const bool marked =
      names_.is_featured(id) || (chosen && (chosen->id == id || (chosen->party_size > 1 && chosen->leader == leader)));
  return names_.ink_of(id, theme.pavement).value_or(marked ? theme.accent : theme.prints);
}

void Footprints::draw_figures(Canvas& canvas, const Viewport& viewport, const messages::Snapshot& snapshot,
                              const paint::Theme& theme, const config::Settings& settings) {
  using paint::FigureLayer;
  const int size = figure_px(viewport, settings);
  if (size != figures_size_) figures_ = {};
  figures_size_ = size;
  waiting_.clear();
  for (const messages::WalkerView& walker : snapshot.walkers) {
    if (walker.stance != messages::Stance::standing) waiting_.push_back(&walker);
  }
  std::ranges::sort(waiting_, {}, [&](const messages::WalkerView* walker) {
    return std::pair(viewport.to_screen(walker->at).y, walker->id);
  });
  const bool is_dark = (theme.prints.g > theme.pavement.g) != theme.invert;
  const paint::Colour outline = is_dark ? theme.land : theme.prints;
  const std::array coats{theme.cafe,       theme.hotel,   theme.restaurant, theme.bus,
                         theme.car_second, theme.theatre, theme.car_third};
  for (const messages::WalkerView* walker : waiting_) {
    const bool is_child = walker->build == Build::child;
    Texture& figures = figures_[is_child ? 1 : 0];
    if (figures.image.width == 0)
      figures = {paint::draw_figures(static_cast<float>(size) * (is_child ? 0.72F : 1)), {}};
    const int side = figures.image.width / paint::FigurePose::kCount;
    const uint64_t look = base::mix(walker->id);
    const paint::FigurePose pose{walker->stance == messages::Stance::seated,
                                 viewport.turn_to_screen(walker->facing).x < 0,
                                 static_cast<int>(look % paint::FigurePose::kOutfits)};
    const Vec2 feet = viewport.to_screen(walker->at);
    const float opacity = cover_.clear_at(feet + Vec2{0, 1});
    const auto stamp = [&](FigureLayer layer, paint::Colour ink) {
      canvas.draw_sprite(figures, {pose.column() * side, static_cast<int>(layer) * side, side, side},
                         feet - Vec2{static_cast<float>(side) / 2, static_cast<float>(side - paint::kFigureFootPx)},
                         ink.faded(opacity));
    };
    const paint::Colour own = ink_of(walker->id, walker->leader, snapshot, theme);
    stamp(FigureLayer::halo, (is_dark ? theme.prints : theme.pavement).faded(0.55F));
    stamp(FigureLayer::ink, outline);
    stamp(FigureLayer::coat, own == theme.prints ? coats[look / 8 % coats.size()] : own);
    stamp(FigureLayer::face, is_dark ? theme.prints : theme.portrait_shade);
    if (walker->stance != messages::Stance::talking) continue;
    // Friends take turns to speak, and the one who does has up to three dots over their head.
    constexpr double kBeatS = 1.2;
    const auto beat = static_cast<int64_t>(now_s_ / kBeatS);
    std::vector<Vec2> speech;
    for (int dot = 0; (beat / 4 % 2 == 0) == pose.faces_left && dot < std::min<int64_t>(beat % 4 + 1, 3); ++dot)
      speech.push_back(feet + Vec2{(pose.faces_left ? -0.17F : 0.17F) * static_cast<float>(dot), -1.2F} *
                                  static_cast<float>(size));
    canvas.dots(speech, std::max(1.2F, 0.085F * static_cast<float>(size)), theme.prints.faded(0.85F * opacity));
  }
}

void Footprints::draw_specks(Canvas& canvas, const Viewport& viewport, const messages::Snapshot& snapshot,
                             const paint::Theme& theme, std::span<const Vec2> lettering, float opacity) {
  // Visitors gather just where a monument's name is lettered.
  theme.relief.show ? dimmer_.begin_frame(viewport, 0, snapshot, lettering, false) : dimmer_.skip_frame();
  specks_.clear();
  for (const Vec2 at : std::span(snapshot.specks).first(opacity > 0 ? snapshot.specks.size() : 0)) {
    if (const Vec2 px = viewport.to_screen(at); has_room_for_speck(px)) specks_.push_back(px);
  }
  const float side_px = speck_px(viewport);
  canvas.dots(
      specks_, side_px,
      theme.specks.faded(opacity * std::min(0.92F, 0.3F + 1.6F * static_cast<float>(std::sqrt(viewport.zoom)) / 2)));
  constexpr int kTailDots = 5;
  for (int dot = 1; dot <= kTailDots && opacity > 0; ++dot) {
    specks_.clear();
    for (const auto& [at, forward] : snapshot.striders) {
      const Vec2 back = viewport.turn_to_screen(-forward) * side_px;
      const Vec2 px = viewport.to_screen(at) + back * (1.35F * static_cast<float>(dot)) +
                      right_of(back) * (dot % 2 == 0 ? 0.2F : -0.2F);
      if (has_room_for_speck(px)) specks_.push_back(px);
    }
    canvas.dots(specks_, 0.72F * side_px, theme.specks.faded(opacity * (0.95F - 0.14F * static_cast<float>(dot))));
  }
  const auto mark = [&](const messages::WalkerView& walker) {
    const Vec2 at = viewport.to_screen(walker.at);
    if (walker.state != messages::WalkerState::away)
      canvas.dots({&at, 1}, 5, names_.ink_of(walker.id, theme.pavement).value_or(theme.accent));
  };
  std::for_each(snapshot.featured.begin(), snapshot.featured.end(), mark);
  if (snapshot.chosen) mark(*snapshot.chosen);
}

}  // namespace parisians::view
