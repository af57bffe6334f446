// Railway viaducts in relief. The deck keeps its place in plan, as the trains do, and the rest hangs down the sheet.

#include "layers/layers.hpp"
#include "relief_layers.hpp"

namespace parisians::paint {

using city::Feature;
using city::FeatureKind;
using city::Ground;
using geo::Vec2;

namespace {

constexpr float kGirderM = 1.3F;
constexpr float kViaductDropM = 3.6F;

std::vector<const Feature*> tracks_on(const TileContext& context, uint8_t layer) {
  std::vector<const Feature*> tracks;
  std::ranges::copy_if(context.of(FeatureKind::railway), std::back_inserter(tracks),
                       [&](const Feature* track) { return track->layer == layer; });
  return tracks;
}

/// How far down the sheet each metre of a side goes, in pixels. A side that would be seen edge on leans outward.
Vec2 hang_of(const TileContext& context, Vec2 outward) {
  return (Vec2{0, 1} + outward * (0.6F * (1 - outward.y))) * context.px_per_m;
}

/// Calls `visit(pose, hang)` every `apart_m` along the edges of the decks that are not turned away from the viewer.
template <class Visit>
void pace_out_sides(TileContext& context, std::span<const Feature* const> tracks, float apart_m, Visit&& visit) {
  for (const Feature* track : tracks) {
    const float half_px = context.px(viaduct_width_m(*track) / 2);
    TileContext::pace_out(context.ring_px(*track), context.px(apart_m / 2), context.px(apart_m), context.px(9),
                          [&](geo::Pose pose) {
                            const Vec2 outward = right_of(pose.forward) * (right_of(pose.forward).y < 0 ? -1.0F : 1.0F);
                            visit(geo::Pose{pose.at + outward * half_px, pose.forward}, hang_of(context, outward));
                          });
  }
}

void paint_viaduct_shadow(Oblique& oblique, std::span<const Feature* const> tracks) {
  TileContext& context = oblique.context;
  const Vec2 cast = oblique.cast(kViaductDropM / 2);
  const Vec2 fall_m = Vec2{0, kViaductDropM / 2} + cast * (6 / std::max(6.0F, length(cast)));
  for (const Feature* track : tracks) {
    const geo::LineView line = context.ring_px(*track);
    geo::Line moved(line.begin(), line.end());
    for (Vec2& at : moved) at = at + fall_m * context.px_per_m;
    context.shapes.stroke(moved, context.px(viaduct_width_m(*track) + kViaductDropM / 2), kFlat);
  }
  context.ink(context.theme->shadow.faded(0.4F + 0.6F * context.theme->light.strength));
}

void paint_viaduct_columns(Oblique& oblique, std::span<const Feature* const> tracks) {
  constexpr city::GroundSet kSpanned{Ground::carriageway, Ground::crossing, Ground::motorway, Ground::water};
  TileContext& context = oblique.context;
  const Theme& theme = *context.theme;
  for (const bool is_outline : {true, false}) {
    const float wider_px = is_outline ? 1.6F * context.weight : 0;
    pace_out_sides(context, tracks, 11, [&](geo::Pose edge, Vec2 hang) {
      const Vec2 head = edge.at + hang * (kGirderM / 2);
      const Vec2 foot = head + Vec2{0, context.px(kViaductDropM - kGirderM / 2)};
      if (!kSpanned.has(context.city.ground.at(context.to_m(foot))))
        context.shapes.bar(head, foot + Vec2{0, wider_px / 2}, context.px(0.9F) + wider_px);
    });
    context.ink(is_outline ? theme.wall : oblique.lit(theme.relief.stone, {{0, 1}, 0}));
  }
}

void paint_viaduct_girders(Oblique& oblique, std::span<const Feature* const> tracks) {
  constexpr float kPanelM = 1.5F;
  TileContext& context = oblique.context;
  const Theme& theme = *context.theme;
  const auto for_panels = [&](auto&& visit) {
    pace_out_sides(context, tracks, kPanelM, [&](geo::Pose edge, Vec2 hang) {
      const Vec2 half = edge.forward * context.px(0.56F * kPanelM);
      visit(std::array{edge.at - half, edge.at + half, edge.at + half + hang * kGirderM,
                       edge.at - half + hang * kGirderM});
    });
  };
  for_panels(
      [&](const std::array<Vec2, 4>& panel) { context.shapes.polygon(panel, geo::signed_area(panel) < 0 ? -1 : 1); });
  context.ink(oblique.lit(theme.relief.zinc, {{0, 1}, 0}));
  for_panels([&](const std::array<Vec2, 4>& panel) {
    context.shapes.bar(panel[2], panel[3], context.weight);
    if (context.px_per_m < 3) return;
    context.shapes.bar(panel[0], panel[2], 0.6F * context.weight);
    context.shapes.bar(panel[1], panel[3], 0.6F * context.weight);
  });
  context.ink(theme.wall.faded(0.8F));
}

/// Whether a road's bridge passes over the piece of `track` from `from` to `to`.
bool is_under_deck(const TileContext& context, const Feature& track, Vec2 from, Vec2 to) {
  return std::ranges::any_of(context.of(FeatureKind::deck), [&](const Feature* deck) {
    return deck->layer > track.layer && deck->box.grown(deck->size_m / 2).touches(geo::Box::spanning(from, to));
  });
}

/// Puts the decks in the depth buffer, just high enough to hide the cars and the people beneath them.
void raise_viaduct_decks(Oblique& oblique, std::span<const Feature* const> tracks) {
  TileContext& context = oblique.context;
  for (const Feature* track : tracks) {
    const geo::LineView line = context.features->ring(*track);
    for (size_t i = 1; i < line.size(); ++i) {
      if (!is_under_deck(context, *track, line[i - 1], line[i]))
        context.shapes.bar(context.to_px(line[i - 1]), context.to_px(line[i]), context.px(viaduct_width_m(*track)));
    }
  }
  const float rise_px = least_hiding_px(context) + kViaductHidingPx / 2;
  oblique.depths.fill({.rise = rise_px, .least = rise_px, .most = rise_px}, {}, Oblique::Mode::solid);
}

}  // namespace

void paint_viaducts(Oblique& oblique, uint8_t layer) {
  const std::vector<const Feature*> tracks = tracks_on(oblique.context, layer);
  if (tracks.empty()) return;
  paint_viaduct_shadow(oblique, tracks);
  paint_viaduct_columns(oblique, tracks);
  paint_viaduct_girders(oblique, tracks);
  raise_viaduct_decks(oblique, tracks);
}

}  // namespace parisians::paint
