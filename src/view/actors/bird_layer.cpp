#include "parisians/view/actors/bird_layer.hpp"

#include <utility>

#include "parisians/base/random.hpp"
#include "parisians/geo/heading.hpp"
#include "parisians/geo/line.hpp"
#include "parisians/paint/raster/blending.hpp"
#include "parisians/paint/sprites/birds.hpp"

namespace parisians::view {

using geo::Vec2;
using messages::BirdView;
using messages::SkyMark;

namespace {

constexpr int kBirdHeadings = 32;
constexpr float kAloftM = 1;

int pose_of(const BirdView& bird, double clock_s) {
  if (bird.state <= BirdView::State::pecking) return static_cast<int>(bird.state);
  const double own_s = clock_s + static_cast<double>(base::mix(bird.id) % 4000) / 1000;
  const bool is_pigeon = bird.kind == BirdView::Kind::pigeon;
  if (bird.state == BirdView::State::flying && std::fmod(own_s, 2.6) > (is_pigeon ? 1.8 : 1.0)) return 2;  // A glide.
  constexpr std::array kBeat{2, 3, 4, 5, 4, 3};
  return kBeat[static_cast<size_t>(own_s * (is_pigeon ? 4.5 : 2.4) * kBeat.size()) % kBeat.size()];
}

/// A bird on the ground dims under a tree or on a label, as a print does, and comes back as it takes off.
float opacity_of(const BirdView& bird, const ActorLayer::Frame& frame) {
  if (bird.height_m >= kAloftM) return 1;
  const Vec2 at = frame.viewport.to_screen(bird.at);
  return std::lerp(frame.dimmer.allowed_at(at) * frame.cover.clear_at(at), 1.0F, bird.height_m / kAloftM);
}

void draw_mark(Canvas& canvas, const Viewport& viewport, const SkyMark& mark, const paint::Theme& theme) {
  if (mark.kind != SkyMark::Kind::crumbs) {
    for (const float share : {1.0F, 0.66F, 0.33F})
      draw_ring(canvas, viewport, mark.at, mark.size * share,
                mark.kind == SkyMark::Kind::target ? theme.accent : theme.prints);
    return;
  }
  base::Random random(1);
  std::vector<Vec2> crumbs(static_cast<size_t>(70 * geo::clamp01(mark.size)));
  for (Vec2& crumb : crumbs) crumb = viewport.to_screen(mark.at + Vec2{random.bell(), random.bell()} * 1.1F);
  canvas.dots(crumbs, 2, theme.amber_light);
}

}  // namespace

void draw_ring(Canvas& canvas, const Viewport& viewport, Vec2 at, float radius_m, paint::Colour colour) {
  const auto radius_px = static_cast<float>(radius_m * viewport.px_per_m());
  canvas.dots(geo::circle(viewport.to_screen(at), radius_px, std::clamp(geo::round_int(radius_px * 4), 8, 2000)), 1.6F,
              colour);
}

Texture& BirdLayer::picture_of(const BirdView& bird, const Viewport& viewport) {
  // By kind. Pigeons fly so close together that wider wings would run into one blot.
  constexpr std::array kSitting{0.66F, 0.96F, 1.0F};
  constexpr std::array kFlying{0.78F, 1.38F, 1.42F};
  const auto kind = static_cast<int>(bird.kind);
  const int pose = pose_of(bird, clock_s_);
  const int heading = geo::nearest_step(geo::heading_of(viewport.turn_to_screen(bird.facing)), kBirdHeadings);
  return sprites_.get((kind * paint::kBirdPoses + pose) * kBirdHeadings + heading, [&] {
    // Birds are drawn larger than life, like footprints: at true scale a pigeon would be three pixels long.
    const float span_px = 3.4F * std::pow(sprites_.px_per_m(), 0.75F) * (pose < 2 ? kSitting : kFlying)[kind];
    return paint::draw_bird(static_cast<paint::Plumage>(kind), pose, span_px,
                            2 * geo::kPi * static_cast<float>(heading) / kBirdHeadings);
  });
}

void BirdLayer::draw(const Frame& frame) {
  const auto& [canvas, viewport, snapshot, theme, dimmer, cover, atmosphere, dt_s] = frame;
  if (std::exchange(last_time_ms_, snapshot.time_ms) != snapshot.time_ms) clock_s_ += dt_s;
  sprites_.begin_frame(static_cast<float>(viewport.px_per_m()));
  for (const SkyMark& mark : snapshot.all<SkyMark>()) draw_mark(canvas, viewport, mark, theme);
  for (const BirdView& bird : snapshot.all<BirdView>()) {
    const Vec2 aside = Vec2{0.6F, 0.8F} * ((0.12F + 0.3F * bird.height_m) * sprites_.px_per_m());
    const Vec2 at = viewport.to_screen(bird.at) + aside;
    stamp(canvas, picture_of(bird, viewport), 0, at,
          theme.shadow.faded(0.85F * bird.shown * opacity_of(bird, frame) * cover.clear_at(at)));
  }
  for (const bool aloft : {false, true}) {
    for (const BirdView& bird : snapshot.all<BirdView>()) {
      if ((bird.height_m >= kAloftM) == aloft) draw_bird(frame, bird);
    }
  }
}

void BirdLayer::draw_bird(const Frame& frame, const BirdView& bird) {
  const auto& [canvas, viewport, snapshot, theme, dimmer, cover, atmosphere, dt_s] = frame;
  const float opacity = opacity_of(bird, frame);
  Texture& picture = picture_of(bird, viewport);
  // After dark the footprints are pale, and a white bird would be taken for one.
  const paint::Colour white = paint::mixed_colour(theme.gull, theme.pigeon, static_cast<float>(theme.lamps.a) / 320);
  const paint::Colour wild = base::mix(bird.id) % 9 == 0 ? white : theme.pigeon;
  const paint::Colour pigeon = bird.id >= messages::kFirstPuppet ? theme.accent.faded(bird.shown) : wild;
  stamp(canvas, picture, 0, viewport.to_screen(bird.at),
        std::array{pigeon, white, theme.kestrel}[static_cast<size_t>(bird.kind)].faded(opacity));
  stamp(canvas, picture, 1, viewport.to_screen(bird.at), theme.bird_ink.faded(bird.shown * opacity));
}

}  // namespace parisians::view
