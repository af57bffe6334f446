#pragma once

#include <optional>
#include <span>
#include <vector>

#include "parisians/city/extent.hpp"
#include "parisians/city/features.hpp"

namespace parisians::bake {

/// A grid over the open water, with each cell's distance from the shore. Only wet cells are numbered.
class WaterChart {
 public:
  static constexpr uint32_t kDry = UINT32_MAX;
  /// Cells with less clearance are no part of any `bodies`.
  static constexpr float kLeastClearanceM = 5.5F;

  WaterChart(std::span<const city::Shape> shapes, const city::Extent& extent);

  [[nodiscard]] float cell_m() const { return grid_.cell_m; }
  [[nodiscard]] geo::Vec2 place_of(uint32_t cell) const;
  [[nodiscard]] float clearance_m(uint32_t cell) const { return cell == kDry ? 0 : clearance_m_[cell]; }
  /// Interpolated between cells.
  [[nodiscard]] float clearance_at(geo::Vec2 at) const;
  /// Whether the water leaves the map here.
  [[nodiscard]] bool is_gate(uint32_t cell) const { return extent_.beyond_m(place_of(cell)) > -1.5F * grid_.cell_m; }

  /// The cells of each connected body of navigable water, largest first.
  [[nodiscard]] std::vector<std::vector<uint32_t>> bodies() const;

  /// The cheapest ways from one cell, which keep to the middle of wide water.
  struct Ways {
    std::vector<float> length_m;  ///< By cell. Negative where no way leads.
    std::vector<uint32_t> previous;
  };
  /// `least_m` is the clearance that a boat needs. The search ends early on reaching `to`, if that is given.
  [[nodiscard]] Ways ways_from(uint32_t from, float least_m, uint32_t to = kDry) const;
  [[nodiscard]] std::vector<uint32_t> way(uint32_t from, uint32_t to, float least_m) const;
  /// Makes the whole width of the water along `cells` dearer, so that later ways take the other side of an island.
  void discourage(std::span<const uint32_t> cells);
  void forget_discouragement() { is_discouraged_.assign(is_discouraged_.size(), false); }

 private:
  void fill(const city::Shape& area, uint32_t value);
  void measure_clearance();
  [[nodiscard]] uint32_t cell_at(int column, int row) const;
  /// Calls `visit(neighbour, metres)` for the eight cells about one, which may be kDry.
  template <class Visit>
  void for_neighbours(uint32_t cell, Visit&& visit) const;
  [[nodiscard]] bool is_navigable(uint32_t cell, float least_m) const {
    return clearance_m(cell) >= least_m && extent_.contains(place_of(cell));
  }

  city::Extent extent_;
  geo::Grid grid_;
  std::vector<uint32_t> numbers_;  ///< By square of the grid.
  std::vector<uint32_t> squares_;  ///< By cell.
  std::vector<float> clearance_m_;
  std::vector<bool> is_discouraged_;
};

}  // namespace parisians::bake
