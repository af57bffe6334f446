#include "layers.hpp"

namespace parisians::paint {

using city::FeatureKind;
using geo::Vec2;

namespace {

constexpr int kSampleSpacingPx = 3;

/// How far each sample is from the nearest bank, up to `reach_px`.
CoarseField distances_to_banks(TileContext& context, float reach_px) {
  CoarseField field(context.canvas.corner(), kSampleSpacingPx, reach_px * reach_px);
  for (const city::Feature* bank : context.features->find(context.box_m(reach_px + 2 * kSampleSpacingPx))) {
    if (bank->kind != FeatureKind::bank) continue;
    const geo::LineView line = context.ring_px(*bank);
    for (size_t i = 1; i < line.size(); ++i) {
      const Vec2 a = line[i - 1];
      const Vec2 step = line[i] - a;
      const float inverse = 1 / std::max(dot(step, step), 1e-6F);
      const geo::Box box = geo::Box::spanning(a, line[i]).grown(reach_px + 2 * kSampleSpacingPx);
      const int left = field.index_near(box.min.x);
      const int right = field.index_near(box.max.x);
      for (int row = field.index_near(box.min.y); row <= field.index_near(box.max.y); ++row) {
        float* squared = &field.at(0, row);
        const Vec2 start = field.place(0, row) - a;
        for (int column = left; column <= right; ++column) {
          const Vec2 at = start + Vec2{static_cast<float>(column * kSampleSpacingPx), 0};
          const Vec2 off = at - step * geo::clamp01(dot(at, step) * inverse);
          squared[column] = std::min(squared[column], dot(off, off));
        }
      }
    }
  }
  for (int row = 0; row < field.side(); ++row) {
    for (int column = 0; column < field.side(); ++column) field.at(column, row) = std::sqrt(field.at(column, row));
  }
  return field;
}

/// Waterlining: lines that follow the banks, further apart, fainter and more broken as they go out.
void paint_ripples(TileContext& context, const Mask& water) {
  const float first_px = std::clamp(2.2F * context.weight + 0.9F, 2.2F, 6.0F);
  const float reach_px = std::clamp(context.px(42), 7.0F, 250.0F);
  const float growth = 0.075F;  // Each gap is `first_px` plus this fraction of its distance from the bank.
  const SheetPx corner = context.canvas.corner();
  CoarseField distances = distances_to_banks(context, reach_px);
  CoarseField phases(corner, kSampleSpacingPx, 0);
  for (int row = 0; row < distances.side(); ++row) {
    for (int column = 0; column < distances.side(); ++column) {
      const float away = distances.at(column, row);
      const Vec2 at = distances.place(column, row) + Vec2{static_cast<float>(corner.x), static_cast<float>(corner.y)};
      const float waver =
          away < reach_px ? (geo::value_noise(at.x / 46, at.y / 30, 11) - 0.5F) * std::min(away * 0.09F, 7.0F) : 0;
      phases.at(column, row) = std::log1p((away + waver) * growth / first_px) / growth;
    }
  }
  std::array<float, kSidePx> away{};
  std::array<float, kSidePx> phase{};
  std::array<uint8_t, kSidePx> lines{};
  std::array<uint8_t, kSidePx> shallows{};
  const float half_width = 0.42F * context.weight + 0.42F;
  water.for_runs([&](int y, int from, int to) {
    distances.read(y, from, to, away);
    phases.read(y, from, to, phase);
    const uint8_t* wet = water.row(y);
    const uint8_t* wash = Patterns::shared().wash.row(corner.x, corner.y + y);
    for (int x = from; x < to; ++x) {
      const float out = away[x] / reach_px;
      const float off_px =
          std::abs(phase[x] - static_cast<float>(nearest_whole(phase[x]))) * (first_px + growth * away[x]);
      const float unbroken = geo::clamp01((static_cast<float>(wash[x]) / 255 + 0.42F - out) * 3);
      const float line = geo::clamp01(half_width - off_px) * unbroken * geo::clamp01((1 - out) * 4) * (1 - 0.45F * out);
      lines[x] = static_cast<uint8_t>(static_cast<float>(wet[x]) * line);
      const float near_bank = geo::clamp01(1 - out * 1.4F);
      shallows[x] = static_cast<uint8_t>(static_cast<float>(wet[x]) * near_bank * near_bank * 0.3F);
    }
    context.canvas.blend(y, from, to, shallows.data(), context.theme->ripple);
    context.canvas.blend(y, from, to, lines.data(), context.theme->ripple);
  });
}

void paint_banks(TileContext& context) {
  const Theme& theme = *context.theme;
  if (context.px_per_m > 1.5F) {
    // The coping stones of the quay, on the land side.
    const float coping_px = std::max(context.px(0.7F), 2.2F);
    for (const city::Feature* bank : context.of(FeatureKind::bank)) {
      const geo::LineView line = context.ring_px(*bank);
      context.shapes.stroke(geo::offset(line, -coping_px * context.handedness), context.weight * 0.6F, kFlat);
      if (context.px_per_m < 5) continue;
      TileContext::pace_out(line, 0, context.px(2), coping_px, [&](geo::Pose pose) {
        context.shapes.bar(pose.at, pose.at - right_of(pose.forward) * (coping_px * context.handedness),
                           context.weight * 0.5F);
      });
    }
    context.ink(theme.bank.faded(0.75F));
  }
  for (const city::Feature* bank : context.of(FeatureKind::bank))
    context.add_line(*bank, context.weight * (bank->rank == 0 ? 1.6F : 1));
  context.ink(theme.bank);
}

}  // namespace

void paint_water(TileContext& context) {
  const Theme& theme = *context.theme;
  if (context.of(FeatureKind::water).empty() && context.of(FeatureKind::stream).empty()) return;
  for (const city::Feature* stream : context.of(FeatureKind::stream))
    context.add_line(*stream, context.px(stream->size_m) + 2 * context.weight);
  context.ink(theme.bank);
  for (const city::Feature* stream : context.of(FeatureKind::stream))
    context.add_line(*stream, context.px(stream->size_m));
  context.add_areas(FeatureKind::water);
  context.ink(theme.water);
  context.canvas.fill(context.mask, theme.ripple.faded(0.1F), Patterns::shared().wash);
  context.canvas.fill(context.mask, theme.water_hatch.faded(0.6F), Patterns::shared().stipple);
  context.canvas.fill(context.mask, theme.water_hatch.faded(0.25F), Patterns::shared().hatch);
  if (theme.ripple.a > 0 && !context.of(FeatureKind::water).empty()) paint_ripples(context, context.mask);
  paint_banks(context);
}

void paint_piers(TileContext& context) {
  const Theme& theme = *context.theme;
  if (context.of(FeatureKind::pier).empty()) return;
  for (const city::Feature* pier : context.of(FeatureKind::pier)) context.add_outline(*pier, 2 * context.weight);
  context.ink(theme.bank);
  context.add_areas(FeatureKind::pier);
  context.ink(theme.pavement);
}

void paint_fords(TileContext& context) {
  const Theme& theme = *context.theme;
  const auto ways = context.of(FeatureKind::grade_crossing);
  if (ways.empty()) return;
  for (const city::Feature* stream : context.of(FeatureKind::stream))
    context.add_line(*stream, context.px(stream->size_m));
  context.add_areas(FeatureKind::water);
  context.shapes.take(context.spare);
  context.clip = &context.spare;
  const auto is_part = [](const city::Feature* way, city::GradeCrossingPart part) {
    return way->rank == static_cast<uint8_t>(part);
  };
  for (const city::Feature* way : ways) {
    if (is_part(way, city::GradeCrossingPart::carriageway))
      context.shapes.stroke(context.ring_px(*way), context.px(way->size_m + 1));
  }
  context.ink(theme.water.faded(0.7F));
  for (const auto& [wider_px, colour] : {std::pair{context.weight, theme.bank}, {0.0F, theme.path}}) {
    const float radius_px = context.px(0.45F) + wider_px;
    for (const city::Feature* way : ways) {
      if (!is_part(way, city::GradeCrossingPart::path)) continue;
      TileContext::pace_out(context.ring_px(*way), context.px(0.7F), context.px(1.4F), radius_px,
                            [&](geo::Pose pose) { context.shapes.disc(pose.at, radius_px); });
    }
    context.ink(colour);
  }
  context.clip = nullptr;
}

}  // namespace parisians::paint
