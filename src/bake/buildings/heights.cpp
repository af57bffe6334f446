#include "buildings.hpp"
#include "features/land.hpp"
#include "parisians/base/random.hpp"

namespace parisians::bake {

using city::BuildingKind;
using city::kStoreyM;
using city::Shape;
using geo::Vec2;

namespace {

/// The low height that over a third of the buildings share, which is a placeholder and no measurement; or else 0.
uint16_t placeholder_dm(std::span<Shape* const> buildings) {
  constexpr size_t kLeastCount = 50;
  std::array<size_t, static_cast<size_t>(city::kLeastTrustedHeightM * 10)> counts{};
  for (const Shape* shape : buildings) {
    const city::Building& building = shape->building;
    if (building.height_dm > 0 && building.height_dm < counts.size() && building.storeys == 0)
      ++counts[building.height_dm];
  }
  const auto* const commonest = std::ranges::max_element(counts);
  return *commonest > std::max(kLeastCount, buildings.size() / 3) ? static_cast<uint16_t>(commonest - counts.begin())
                                                                  : 0;
}

/// What is built in one square of a grid, or in several together.
struct Built {
  float footprint_m2 = 0;
  float measured = 0;  ///< How many houses have a height.
  float sum_m = 0;     ///< Of those heights.
  bool has_main_street = false;
};

class HeightGuesser {
 public:
  HeightGuesser(std::span<Shape* const> buildings, const StreetGraph& graph, const geo::Box& area)
      : grid_(geo::Grid::over(area, kCellM)), cells_(grid_.cells()) {
    for (const Shape* shape : buildings) {
      Built& cell = cells_[grid_.cell(shape->rings[0][0])];
      const float m2 = area_m2(*shape);
      cell.footprint_m2 += std::min(m2, kCellM * kCellM);
      if (shape->building.kind != BuildingKind::dwelling || shape->building.height_dm == 0 || m2 < 50) continue;
      ++cell.measured;
      cell.sum_m += std::min(shape->building.height_m(), 26.0F);
    }
    for (uint32_t edge = 0; edge < graph.edges.size(); ++edge) {
      if (graph.edges[edge].kind > city::StreetClass::tertiary) continue;
      for (const Vec2 at : graph.line(edge)) cells_[grid_.cell(at)].has_main_street = true;
    }
  }

  [[nodiscard]] float height_m(const Shape& shape) const {
    const float m2 = area_m2(shape);
    switch (shape.building.kind) {
      case BuildingKind::shed:
      case BuildingKind::glasshouse:
        return kStoreyM;
      case BuildingKind::hall:
        return 7;
      case BuildingKind::church:
      case BuildingKind::monument:
        return std::clamp(0.5F * std::sqrt(m2), 5.0F, 24.0F);
      case BuildingKind::steeple:
        return 36;
      default:
        return house_height_m(shape, m2);
    }
  }

 private:
  static constexpr float kCellM = 50;

  [[nodiscard]] float house_height_m(const Shape& shape, float m2) const {
    const Vec2 at = shape.rings[0][0];
    Built near;
    float ground_m2 = 0;
    grid_.for_cells(geo::Box::around(at, kCellM), [&](size_t cell) {
      near.footprint_m2 += cells_[cell].footprint_m2;
      near.measured += cells_[cell].measured;
      near.sum_m += cells_[cell].sum_m;
      ground_m2 += kCellM * kCellM;
    });
    const bool is_terraced = std::ranges::find(shape.party_walls, 1) != shape.party_walls.end();
    // A densely built quarter is also a tall one. That guess counts for as much as two measured neighbours.
    const float density = geo::smoothstep(0.3F, 0.55F, near.footprint_m2 / ground_m2);
    const float guess_m = std::lerp(city::usual_height_m(m2, is_terraced), 6 * kStoreyM, density);
    const float street_m = cells_[grid_.cell(at)].has_main_street && is_terraced ? kStoreyM / 2 : 0;
    const float wanted_m = (near.sum_m + 2 * (guess_m + street_m)) / (near.measured + 2);
    const float varied_m = base::Random(static_cast<uint64_t>(m2 * 64), 1).between(-0.9F, 0.6F) * kStoreyM * density;
    // A small footprint is an outhouse or, if it stands alone, a kiosk, however tall its neighbours are.
    const float most_m = m2 * (is_terraced || m2 > 110 ? 0.2F : 0.075F);
    return kStoreyM * std::max(1.0F, std::round(std::min(wanted_m + varied_m, most_m) / kStoreyM));
  }

  geo::Grid grid_;
  std::vector<Built> cells_;
};

}  // namespace

void infer_heights(std::span<Shape> land, const StreetGraph& graph, const geo::Box& area, base::ThreadPool& pool) {
  std::vector<Shape*> buildings;
  for (Shape& shape : land) {
    if (shape.kind == city::FeatureKind::building) buildings.push_back(&shape);
  }
  const uint16_t placeholder = placeholder_dm(buildings);
  for (Shape* shape : buildings) {
    if (shape->building.height_dm == placeholder && shape->building.storeys == 0) shape->building.height_dm = 0;
  }
  const HeightGuesser guesser(buildings, graph, area);
  pool.for_each(buildings.size(), 512, [&](size_t number) {
    city::Building& building = buildings[number]->building;
    if (building.height_dm == 0)
      building.height_dm = static_cast<uint16_t>(geo::round_int(guesser.height_m(*buildings[number]) * 10));
  });
}

}  // namespace parisians::bake
