// Patch: bridges, subways and the traffic on each level.

#include <cstring>

#include "patch.hpp"

namespace parisians::bake {
namespace {

/// Nearly every run that traffic sweeps is so already, and one comparison shows it.
bool is_all_carriageway(const std::vector<uint8_t>& cells, size_t first, size_t end) {
  static const std::vector<uint8_t> row(kPatchCells, static_cast<uint8_t>(city::Ground::carriageway));
  return std::memcmp(cells.data() + first, row.data(), end - first) == 0;
}

}  // namespace

template <class Visit>
void Patch::for_runs_near(const Slab& slab, Visit&& visit) const {
  constexpr float kElbowRoomM = 0.3F;
  const Vec2 at = (slab.at - origin_m_) / cell_m_ - Vec2{0.5F, 0.5F};
  const Vec2 forward = slab.forward;
  const float spare = (kElbowRoomM - Slab::kMarginM) / cell_m_ + (std::abs(forward.x) + std::abs(forward.y)) / 2;
  const float half_length = slab.half_length_m / cell_m_ + spare;
  const float half_width = slab.half_width_m / cell_m_ + spare;
  const float half_height = half_length * std::abs(forward.y) + half_width * std::abs(forward.x);
  const auto inverse = [](float value) { return 1 / (std::abs(value) < 1e-4F ? 1e-4F : value); };
  const Vec2 per{inverse(forward.x), inverse(forward.y)};
  const int bottom = std::min(geo::floor_int(at.y + half_height), kPatchCells - 1);
  for (int y = std::max(geo::ceil_int(at.y - half_height), 0); y <= bottom; ++y) {
    // The span of this row that lies both between the slab's two ends and between its two sides.
    const float down = static_cast<float>(y) - at.y;
    const float ends = at.x - down * forward.y * per.x;
    const float sides = at.x + down * forward.x * per.y;
    const float left = std::max({ends - half_length * std::abs(per.x), sides - half_width * std::abs(per.y), 0.0F});
    const float right =
        std::min({ends + half_length * std::abs(per.x), sides + half_width * std::abs(per.y), kPatchCells - 1.0F});
    const size_t row = static_cast<size_t>(y) * kPatchCells;
    if (left <= right) visit(row + static_cast<size_t>(geo::ceil_int(left)), row + static_cast<size_t>(right) + 1);
  }
}

void Patch::lay_bridges(std::span<const Shape* const> underpasses, std::span<const Shape* const> subways) {
  if (!underpasses.empty() || !subways.empty()) split_levels(underpasses, subways);
  for (uint8_t layer = 1; layer <= 5; ++layer) {
    for (const Shape* deck : of(FeatureKind::deck)) {
      if (deck->layer == layer && carries_people(*deck)) pen_.draw(*deck, Ground::pavement, -1);
    }
    lay(FeatureKind::carriageway, Ground::carriageway, layer);
    lay(FeatureKind::crossing, Ground::crossing, layer);
  }
}

void Patch::lay_traffic(const Slab& slab) {
  const bool is_below = slab.cover == city::Cover::under_bridge;
  if (is_below && decks_.empty()) mark_decks();
  const auto pave = [](uint8_t& cell) {
    if (city::kWalkable.has(static_cast<Ground>(cell)) && cell != code(Ground::crossing))
      cell = code(Ground::carriageway);
  };
  for_runs_near(slab, [&](size_t first, size_t end) {
    if (is_all_carriageway(cells_.top, first, end) &&
        (cells_.under.empty() || is_all_carriageway(cells_.under, first, end)))
      return;
    for (size_t i = first; i < end; ++i) {
      const bool is_deck = !decks_.empty() && decks_[i] != 0;
      if (!is_deck || !is_below) pave(cells_.top[i]);
      if (!cells_.under.empty() && (!is_deck || is_below)) pave(cells_.under[i]);
    }
  });
}

void Patch::mark_decks() {
  decks_ = filled(Ground::outside);
  GroundPen pen(decks_, origin_m_, cell_m_);
  for (const Shape* deck : of(FeatureKind::deck)) {
    if (carries_people(*deck)) pen.draw(*deck, Ground::wall, 1);
  }
}

std::vector<uint8_t> Patch::mark_roofs(std::span<const Shape* const> subways) const {
  constexpr float kSideWallsM = 2.2F;
  if (subways.empty()) return {};
  std::vector<uint8_t> roofs = filled(Ground::outside);
  const auto mark = [&](FeatureKind kind, float wider_m, Roof bit) {
    std::vector<uint8_t> cells = filled(Ground::outside);
    GroundPen pen(cells, origin_m_, cell_m_);
    for (const Shape* shape : subways) {
      if (shape->kind == kind) pen.draw(*shape, Ground::wall, wider_m);
    }
    for (size_t i = 0; i < cells.size(); ++i) roofs[i] |= cells[i] != 0 ? bit : 0;
  };
  mark(FeatureKind::passage, kSideWallsM, kSideWall);
  mark(FeatureKind::passage, 0, kCorridor);
  mark(FeatureKind::subway_mouth, kSideWallsM, kOverMouth);
  return roofs;
}

void Patch::roof_over(size_t i, uint8_t roof) {
  cells_.under[i] = code((roof & kCorridor) != 0 ? Ground::underpass : Ground::wall);
  const auto top = static_cast<Ground>(cells_.top[i]);
  if ((roof & kOverMouth) != 0 && top != Ground::carriageway && top != Ground::crossing)
    cells_.top[i] = code(Ground::wall);
  decks_[i] = code(Ground::wall);
}

void Patch::split_levels(std::span<const Shape* const> underpasses, std::span<const Shape* const> subways) {
  constexpr float kLongestLookM = 110;
  near_underpass_ = filled(Ground::outside);
  mark_decks();
  GroundPen way_pen(near_underpass_, origin_m_, cell_m_);

  for (const Shape* way : underpasses) way_pen.draw(*way, Ground::open, kLongestLookM);
  for (const Shape* way : subways) way_pen.draw({{.kind = FeatureKind::path}, way->rings}, Ground::open, kLongestLookM);
  for (const Shape* way : underpasses) way_pen.draw(*way, Ground::underpass);
  for (const Shape* way : underpasses) {
    if (way->kind == FeatureKind::carriageway) way_pen.draw(*way, Ground::carriageway);
  }

  constexpr city::GroundSet kWalkable{Ground::open, Ground::pavement, Ground::carriageway, Ground::crossing,
                                      Ground::path, Ground::square,   Ground::park};
  cells_.under = cells_.top;
  const std::vector<uint8_t> roofs = mark_roofs(subways);
  for (size_t i = 0; i < decks_.size(); ++i) {
    // Fast path: most runs of cells have neither a deck nor an underpass.
    constexpr std::array<uint8_t, kRunCells> kBlank{};
    if (i % kRunCells == 0 && std::memcmp(&near_underpass_[i], kBlank.data(), kRunCells) == 0 &&
        std::memcmp(&decks_[i], kBlank.data(), kRunCells) == 0) {
      i += kRunCells - 1;
      continue;
    }
    if (!roofs.empty() && roofs[i] != 0 && decks_[i] == 0) {
      roof_over(i, roofs[i]);
      continue;
    }
    const auto ground = static_cast<Ground>(cells_.top[i]);
    const auto way = static_cast<Ground>(near_underpass_[i]);
    const bool on_way = (way == Ground::underpass || way == Ground::carriageway) && kWalkable.has(ground);
    // Under a deck, `ground` may be the bridge's own carriageway, which must not cut the underpass.
    const bool is_carriageway = (decks_[i] != 0 ? way : ground) == Ground::carriageway;
    if (decks_[i] != 0) cells_.under[i] = code(Ground::wall);
    // A carriageway below keeps its class, or walkers would take it for a footway.
    if (on_way && !is_carriageway) cells_.top[i] = cells_.under[i] = code(Ground::underpass);
    if (on_way && decks_[i] != 0) cells_.top[i] = code(Ground::wall);
  }
}

}  // namespace parisians::bake
