#include "tile_context.hpp"

#include "parisians/base/random.hpp"

namespace parisians::paint {

void TileContext::begin(const Theme& style, double sheet_zoom, int column, int row) {
  zoom = sheet_zoom;
  theme = &style;
  const geo::Vec2 signs = style.mirrored({1, 1});
  scale_x_ = signs.x / m_per_px(zoom);
  scale_y_ = signs.y / m_per_px(zoom);
  handedness = signs.x * signs.y;
  px_per_m = static_cast<float>(1 / m_per_px(zoom));
  // Lines are already as thin as a small screen can draw them.
  const float scale = std::max(style.scale, 1.0F);
  weight = scale * std::clamp(0.5F * std::pow(px_per_m / scale, 0.36F), 0.45F, 2.4F);
  features = &city.features.for_scale(1 / px_per_m);
  near = features == city.features.scales.data();
  canvas.begin({column * kTilePx - kMarginPx, row * kTilePx - kMarginPx}, style.land);
  for (auto& some : by_kind_) some.clear();
  constexpr float kLongestReachM = 22;  // How far a shadow or a lamp's glow extends from its feature.
  const geo::Box box = box_m(12 + px(kLongestReachM));
  // Point features are the same at every scale, so the middle scale borrows the finest's, which keeps the city smaller.
  const bool borrows = features == &city.features.scales[1];
  const auto take = [&](const city::FeatureSet& set, bool borrowed) {
    for (const city::Feature* feature : set.find(box)) {
      const bool is_point = feature->kind == city::FeatureKind::tree || feature->kind == city::FeatureKind::amenity;
      if ((borrows && is_point) == borrowed) by_kind_[static_cast<size_t>(feature->kind)].push_back(feature);
    }
  };
  take(*features, false);
  if (borrows) take(city.features.scales[0], true);
}

geo::Box TileContext::box_m(float margin_px) const {
  return geo::Box::spanning(to_m({-margin_px, -margin_px}), to_m({kSidePx + margin_px, kSidePx + margin_px}));
}

geo::LineView TileContext::ring_px(const city::Feature& feature, uint32_t number) {
  const geo::LineView ring = features->ring(feature, number);
  ring_.resize(ring.size());
  std::transform(ring.begin(), ring.end(), ring_.begin(), [this](geo::Vec2 at_m) { return to_px(at_m); });
  return ring_;
}

void TileContext::add_area(const city::Feature& feature) {
  for (uint32_t number = 0; number < feature.ring_count; ++number) shapes.polygon(ring_px(feature, number), handedness);
}

void TileContext::add_areas(city::FeatureKind kind) {
  for (const city::Feature* feature : of(kind)) add_area(*feature);
}

void TileContext::add_line(const city::Feature& feature, float width_px) {
  shapes.stroke(ring_px(feature), width_px,
                {!feature.is(city::Traits::kFlatStart), !feature.is(city::Traits::kFlatEnd)});
}

void TileContext::add_outline(const city::Feature& feature, float width_px) {
  for (uint32_t number = 0; number < feature.ring_count; ++number) {
    const geo::Vec2 first = ring_px(feature, number).front();
    ring_.push_back(first);
    shapes.stroke(ring_, width_px, kFlat);
  }
}

uint64_t mark_of(const city::Feature& feature) {
  return base::mix(static_cast<uint64_t>(geo::floor_int(feature.box.min.x * 8)),
                   static_cast<uint64_t>(geo::floor_int(feature.box.max.y * 8)));
}

}  // namespace parisians::paint
