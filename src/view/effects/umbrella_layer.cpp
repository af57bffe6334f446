#include "parisians/view/effects/umbrella_layer.hpp"

#include <utility>

#include "parisians/base/random.hpp"
#include "parisians/paint/sprites/weather.hpp"
#include "parisians/view/actors/footprints.hpp"
#include "parisians/view/render/sprite_cache.hpp"

namespace parisians::view {

void UmbrellaLayer::draw(const Frame& frame) {
  constexpr float kMostCarrying = 0.8F;
  const Viewport& viewport = frame.viewport;
  const paint::Theme& theme = frame.theme;
  // Further out they would hide the prints.
  const float nearness = geo::smoothstep(1.3F, 2, static_cast<float>(viewport.zoom / viewport.ui_scale()));
  if (frame.atmosphere.umbrellas == 0 || nearness == 0) return;
  const int width_px = geo::round_int(1.3F * Footprints::length_px(viewport, settings_));
  if (std::exchange(width_px_, width_px) != width_px) {
    const auto width = static_cast<float>(width_px);
    sprites_ = {Texture{paint::draw_umbrella(width), {}}, Texture{paint::draw_umbrella(0.75F * width), {}}};
  }
  const std::array cloths{theme.cafe,    theme.hotel, theme.restaurant, theme.bus,
                          theme.theatre, theme.glass, theme.glass};
  for (const messages::WalkerView& walker : frame.snapshot.walkers) {
    const bool is_under_cover = !walker.track().empty() && walker.track().back().under;
    if (walker.state > messages::WalkerState::waiting || walker.build == messages::Build::dog || is_under_cover ||
        walker.id >= messages::kFirstPuppet)
      continue;
    base::Random random(walker.id, base::hash_text("umbrella"));
    const float open = geo::clamp01(12 * (kMostCarrying * frame.atmosphere.umbrellas - random.unit()));
    const geo::Vec2 feet = viewport.to_screen(walker.at);
    const float opacity = open * nearness * frame.cover.clear_at(feet);
    const bool is_figure = walker.stance != messages::Stance::standing;
    const geo::Vec2 hand = feet - geo::Vec2{0, (is_figure ? 0.6F : 0.15F) * static_cast<float>(width_px)};
    Texture& sprite = sprites_[walker.build == messages::Build::child ? 1 : 0];
    paint::Colour cloth = cloths[random.below(cloths.size())];
    cloth.a = UINT8_MAX;
    stamp(frame.canvas, sprite, 0, hand, cloth.faded(opacity));
    stamp(frame.canvas, sprite, 1, hand, theme.prints.faded(0.85F * opacity));
  }
}

}  // namespace parisians::view
