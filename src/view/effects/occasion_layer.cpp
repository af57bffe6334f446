#include "parisians/view/effects/occasion_layer.hpp"

#include <utility>

#include "parisians/paint/sprites/occasions.hpp"
#include "parisians/paint/sprites/pins.hpp"
#include "parisians/view/actors/footprints.hpp"

namespace parisians::view {

using config::Show;
using geo::Vec2;

OccasionLayer::OccasionLayer(const city::City& city, const config::Settings& settings, const geo::Weather& weather)
    : settings_(settings), weather_(weather), sky_(city) {}

void OccasionLayer::set_occasions(const std::vector<people::Occasion>& occasions) {
  const std::vector<Staged> earlier = std::exchange(staged_, {});
  for (const people::Occasion& occasion : occasions) {
    const auto same = std::ranges::find_if(earlier, [&](const Staged& other) {
      return other.occasion.at == occasion.at && other.occasion.show == occasion.show;
    });
    staged_.push_back({occasion, same != earlier.end() ? same->shown : 0});
  }
}

bool OccasionLayer::is_on(const people::Occasion& occasion, const paint::Theme& theme, geo::ClockS time) const {
  return (occasion.show != Show::sparkle || theme.lamps.a > 200) && occasion.is_on(time, weather_);
}

void OccasionLayer::offer(const paint::Theme& theme, messages::Snapshot& snapshot) const {
  using Kind = messages::Happening::Kind;
  const auto simulated_per_clock_s = static_cast<float>(settings_.clock ? settings_.pace : 1);
  for (const auto& [occasion, shown, name] : staged_) {
    if (occasion.show == Show::lights || (occasion.show >= Show::sparkle && !settings_.effects.spectacles)) continue;
    int lasts_min = 0;
    while (lasts_min < 8 && is_on(occasion, theme, snapshot.clock_s + geo::ClockS{geo::kMinuteS} * (lasts_min + 1)))
      ++lasts_min;
    if (lasts_min == 0 || !is_on(occasion, theme, snapshot.clock_s)) continue;
    const float interest = occasion.is_owners ? 4 : (occasion.show == Show::wedding ? 1.3F : 1);
    snapshot.happenings.push_back({occasion.show >= Show::sparkle ? Kind::spectacle : Kind::gathering, false, 0,
                                   occasion.at, occasion.at, interest,
                                   static_cast<float>(lasts_min * geo::kMinuteS) * simulated_per_clock_s});
  }
}

void OccasionLayer::draw_tableau(const Frame& frame, Show show, Vec2 at, int variety, float opacity) {
  Texture& sprite = sprites_.get(static_cast<int>(show) * paint::kTableauVarieties + variety,
                                 [&] { return paint::draw_tableau(frame.theme, show, variety, sprites_.px_per_m()); });
  const Vec2 foot = frame.viewport.to_screen(at);
  frame.canvas.draw(sprite, foot - Vec2{sprite.size().x / 2, sprite.size().y - 2},
                    opacity * geo::smoothstep(0, 0.7F, frame.cover.clear_along(foot, {sprite.size().x / 3, 0})));
}

void OccasionLayer::draw(const Frame& frame) {
  constexpr float kFadeS = 4;
  const Viewport& viewport = frame.viewport;
  const paint::Theme& theme = frame.theme;
  if (const std::tuple style{theme.prints, theme.cafe, theme.portrait, viewport.ui_scale()};
      std::exchange(style_, style) != style) {
    sprites_ = {};
    for (Staged& each : staged_) each.name = {};
  }
  // People are drawn larger than life, but stalls must keep to their places.
  const float person_px = std::min(static_cast<float>(Footprints::figure_px(viewport, settings_)),
                                   2.4F * static_cast<float>(viewport.px_per_m()));
  sprites_.begin_frame(person_px);
  const float nearness = geo::smoothstep(0.7F, 1.3F, static_cast<float>(viewport.zoom));
  for (auto& [occasion, shown, name] : staged_) {
    const bool is_in_view = viewport.box_m().grown(occasion.show >= Show::sparkle ? 900 : 60).contains(occasion.at);
    // One that is out of view is simply as it should be when the camera comes.
    const float step = is_in_view && frame.atmosphere.time_s > 0 ? static_cast<float>(frame.dt_s) / kFadeS : 1;
    shown = geo::clamp01(shown + (is_on(occasion, theme, frame.snapshot.clock_s) ? step : -step));
    if (shown == 0 || !is_in_view || nearness == 0 || occasion.show > Show::wedding) continue;
    for (const Vec2 stall : occasion.stalls)
      draw_tableau(frame, Show::market, stall,
                   static_cast<int>(base::mix(static_cast<uint64_t>(geo::round_int(stall.x + 9 * stall.y))) %
                                    paint::kTableauVarieties),
                   shown * nearness);
    if (occasion.show == Show::market) continue;
    constexpr std::array kSway{0, 1, 2, 3, 3, 2, 1, 0};
    const int pose =
        occasion.show == Show::wedding ? 0 : kSway[static_cast<size_t>(frame.atmosphere.time_s * 3) % kSway.size()];
    draw_tableau(frame, occasion.show, occasion.at + Vec2{0, viewport.mirror.y}, pose, shown * nearness);
  }
}

void OccasionLayer::draw_aloft(const Frame& frame) {
  const Viewport& viewport = frame.viewport;
  for (auto& [occasion, shown, name] : staged_) {
    if (shown == 0 || !viewport.box_m().grown(900).contains(occasion.at)) continue;
    const float opacity = shown * frame.atmosphere.spectacles;
    if (occasion.show == Show::sparkle && opacity > 0) sky_.draw_sparkle(frame, occasion.at, opacity);
    if (occasion.show == Show::fireworks && opacity > 0) sky_.draw_fireworks(frame, occasion.at, opacity);
    if (!occasion.is_owners || occasion.show == Show::lights) continue;
    if (name.image.width == 0)
      name = {paint::draw_pin(frame.theme, config::PinMark::heart, occasion.name, std::round(15 * viewport.ui_scale())),
              {}};
    const float above_px = viewport.zoom > 1 && occasion.show <= Show::wedding ? 1.7F * sprites_.px_per_m() : 0;
    frame.canvas.draw(name, viewport.to_screen(occasion.at) - Vec2{name.size().x / 2, name.size().y + above_px}, shown);
  }
}

}  // namespace parisians::view
