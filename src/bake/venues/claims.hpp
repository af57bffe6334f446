#pragma once

#include <vector>

#include "parisians/geo/box_index.hpp"

namespace parisians::bake {

/// A spatial index of the discs of ground already taken by doors, stairs and slots.
class Claims {
 public:
  static constexpr float kGreatestRadiusM = 1.5F;

  explicit Claims(const geo::Box& area) : grid_(geo::Grid::over(area, 16)), last_(grid_.cells(), 0), discs_(1) {}

  void add(geo::Vec2 at, float radius_m) {
    uint32_t& last = last_[grid_.cell(at)];
    discs_.push_back({at, radius_m, last});
    last = static_cast<uint32_t>(discs_.size() - 1);
  }

  [[nodiscard]] bool is_free(geo::Vec2 at, float radius_m) const {
    bool free = true;
    grid_.for_cells(geo::Box::around(at, radius_m + kGreatestRadiusM), [&](size_t cell) {
      for (uint32_t i = last_[cell]; free && i != 0; i = discs_[i].previous)
        free = distance(at, discs_[i].at) >= radius_m + discs_[i].radius_m;
    });
    return free;
  }

 private:
  /// One claim, in the linked list of its grid cell.
  struct Disc {
    geo::Vec2 at;
    float radius_m = 0;
    uint32_t previous = 0;  ///< The previous disc in the same cell; 0 ends the chain.
  };

  geo::Grid grid_;
  std::vector<uint32_t> last_;
  std::vector<Disc> discs_;
};

}  // namespace parisians::bake
