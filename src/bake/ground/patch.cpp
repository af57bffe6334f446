// Patch: the land, the water and the rim.

#include "patch.hpp"

#include <cstring>

namespace parisians::bake {

void Patch::lay_land() {
  lay(FeatureKind::rail_yard, Ground::railway);
  lay(FeatureKind::airfield, Ground::motorway);
  lay(FeatureKind::square, Ground::square);
  lay(FeatureKind::park, Ground::park);
  lay(FeatureKind::cemetery, Ground::park);
  for (const Shape* square : of(FeatureKind::square)) {
    if (square->rank == 0) pen_.draw(*square, Ground::square);
  }
  lay(FeatureKind::lawn, Ground::park);
  lay(FeatureKind::forest, Ground::forest);
  lay(FeatureKind::wetland, Ground::forest);
  for (const bool is_private : {true, false}) {
    for (const Shape* path : of(FeatureKind::path)) {
      if (path->is(Shape::kPrivate) == is_private) pen_.draw(*path, is_private ? Ground::open : Ground::path);
    }
  }
  lay(FeatureKind::pavement, Ground::pavement);
  lay(FeatureKind::motorway, Ground::motorway);
  lay(FeatureKind::carriageway, Ground::carriageway);
  lay(FeatureKind::corner, Ground::carriageway);
  lay(FeatureKind::crossing, Ground::crossing);
  lay_barriers();
  lay(FeatureKind::railway, Ground::railway);
  lay(FeatureKind::building, Ground::building);
  lay_walls();
}

void Patch::lay_door(Vec2 door) {
  const Vec2 at = (door - origin_m_) / cell_m_;
  for (int y = geo::floor_int(at.y) - 1; y <= geo::floor_int(at.y) + 1; ++y) {
    for (int x = geo::floor_int(at.x) - 1; x <= geo::floor_int(at.x) + 1; ++x) {
      if (uint8_t* cell = cell_at(x, y); cell != nullptr && *cell == code(Ground::wall))
        *cell = code(Ground::threshold);
    }
  }
}

void Patch::lay_water() {
  lay(FeatureKind::passage, Ground::path);
  lay(FeatureKind::stream, Ground::water);
  lay(FeatureKind::water, Ground::water);
  lay(FeatureKind::pier, Ground::square);
  using Part = city::GradeCrossingPart;
  for (const auto& [part, ground] : {std::pair{Part::path, Ground::path},
                                     {Part::pavement, Ground::pavement},
                                     {Part::carriageway, Ground::carriageway}}) {
    for (const Shape* way : of(FeatureKind::grade_crossing)) {
      if (way->rank == static_cast<uint8_t>(part)) pen_.draw(*way, ground);
    }
  }
}

const city::GroundPatch& Patch::finish(const city::Extent& extent) {
  const Vec2 farthest{std::max(-box().min.x, box().max.x), std::max(-box().min.y, box().max.y)};
  for (size_t run = 0; extent.beyond_m(farthest) > -1 && run < cells_.top.size(); run += kRunCells)
    cut_off(run, extent);
  if (!cells_.under.empty()) {
    // Away from underpasses the lower level copies the top, so that the two share their stored blocks.
    const uint8_t* const top = cells_.top.data();
    const uint8_t* const near = near_underpass_.data();
    uint8_t* const under = cells_.under.data();
    for (size_t i = 0; i < size_t{kPatchCells} * kPatchCells; ++i) {
      const std::array both{top[i], under[i]};
      under[i] = near[i] == 0 ? both[0] : both[1];
    }
  }
  return cells_;
}

void Patch::cut_off(size_t run, const city::Extent& extent) {
  const auto beyond_cells = [&](size_t i) {
    const size_t row = i / kPatchCells;
    const Vec2 centre{static_cast<float>(i % kPatchCells) + 0.5F, static_cast<float>(row) + 0.5F};
    return extent.beyond_m(origin_m_ + centre * cell_m_) / cell_m_;
  };
  const float first = beyond_cells(run);
  if (first < -1.0F - kRunCells) return;
  for (size_t i = run; i < run + kRunCells; ++i) {
    if (first < kRunCells && beyond_cells(i) <= -1) continue;
    cells_.top[i] = code(Ground::outside);
    if (!cells_.under.empty()) cells_.under[i] = code(Ground::outside);
  }
}

uint8_t* Patch::cell_at(int x, int y) {
  return x >= 0 && y >= 0 && x < kPatchCells && y < kPatchCells ? &cells_.top[static_cast<size_t>(y) * kPatchCells + x]
                                                                : nullptr;
}

void Patch::lay(FeatureKind kind, Ground ground, uint8_t layer) {
  for (const Shape* shape : of(kind)) {
    if (shape->layer == layer) pen_.draw(*shape, ground);
  }
}

void Patch::lay_barriers() {
  const float least_m = 1.5F * cell_m_;  // A slanting line any thinner would have gaps at the cells' corners.
  for (const Shape* barrier : of(FeatureKind::barrier))
    pen_.draw(*barrier, Ground::wall, std::max(least_m - barrier->size_m, 0.0F));
}

void Patch::lay_walls() {
  // The outlines are marked apart, with a margin of one cell. Marks only write, so that none waits for the last.
  constexpr int kStride = kPatchCells + 2;
  if (of(FeatureKind::building).empty()) return;
  std::vector<uint8_t> marks(size_t{kStride} * kStride);
  const auto mark_side = [marks = marks.data()](Vec2 a, Vec2 b) {
    const int steps = std::min(geo::ceil_int(distance(a, b) * 1.5F), 4 * kPatchCells);
    for (int step = 0; step < steps; ++step) {
      const Vec2 at = lerp(a, b, static_cast<float>(step) / static_cast<float>(steps));
      const auto x = static_cast<unsigned>(geo::round_int(at.x));
      const auto y = static_cast<unsigned>(geo::round_int(at.y));
      if (std::max(x, y) > kPatchCells) continue;
      for (const unsigned row : {y, y + 1}) std::memset(&marks[row * kStride + x], UINT8_MAX, 2);
    }
  };
  for (const Shape* building : of(FeatureKind::building)) {
    for (const geo::Line& ring : building->rings) {
      for (size_t i = 0, j = ring.size() - 1; i < ring.size(); j = i++)
        mark_side((ring[j] - origin_m_) / cell_m_, (ring[i] - origin_m_) / cell_m_);
    }
  }
  for (size_t y = 0; y < kPatchCells; ++y) {
    std::array<uint8_t, kPatchCells> marked;  // A local copy, so that the compiler vectorises the loop.
    std::memcpy(marked.data(), &marks[(y + 1) * kStride + 1], marked.size());
    uint8_t* const row = &cells_.top[y * kPatchCells];
    for (size_t x = 0; x < marked.size(); ++x)
      row[x] = (row[x] & marked[x]) == code(Ground::building) ? code(Ground::wall) : row[x];
  }
}

}  // namespace parisians::bake
