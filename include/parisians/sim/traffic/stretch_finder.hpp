#pragma once

#include <vector>

#include "parisians/base/prefetch.hpp"
#include "parisians/city/lanes.hpp"

namespace parisians::sim {

/// Finds the stretches (segments) of lanes and turns on which a vehicle could touch a given box, such as that of a
/// walker's way across the road. At a junction one cell of the city's index lists hundreds of stretches, so each has a
/// bounding box packed into four bytes, and only the stretches whose boxes overlap are loaded.
class StretchFinder {
 public:
  explicit StretchFinder(const city::Lanes& map);

  /// Two stages of prefetching for a query around `at`. `prefetch_boxes` reads what `prefetch_cell` has loaded.
  void prefetch_cell(geo::Vec2 at) const { base::prefetch(&map_.index.starts[map_.index.grid.cell(at)]); }
  void prefetch_boxes(geo::Vec2 at) const;

  /// Visits the index of the first TrackPoint of each stretch that may touch `box`. Allows false positives and
  /// duplicates.
  template <class Visit>
  void near(const geo::Box& box, Visit&& visit) const {
    constexpr uint32_t kGuards = 0x80808080;
    std::array<uint32_t, 64> found{};
    size_t count = 0;
    const auto flush = [&] {
      for (size_t i = 0; i < count; ++i) base::prefetch(&map_.points[found[i] = map_.index.items[found[i]]] + 1);
      for (size_t i = 0; i < count; ++i) visit(found[i]);
      count = 0;
    };
    map_.index.grid.for_cells(box, [&](size_t cell) {
      // The four sides are compared in one subtraction: a byte keeps its guard bit unless the boxes are apart there.
      const uint32_t sides = pack(box.max, box.min, cell) | kGuards;
      for (uint32_t item = map_.index.starts[cell], end = map_.index.starts[cell + 1]; item < end; ++item) {
        found[count] = item;
        count += ((sides - boxes_[item]) & kGuards) == kGuards ? 1 : 0;
        if (count == found.size()) flush();
      }
    });
    flush();
  }

 private:
  /// Packs two corners into seven bits a coordinate: `first` measured from the cell's low sides, `second` from its high
  /// sides.
  [[nodiscard]] uint32_t pack(geo::Vec2 first, geo::Vec2 second, size_t cell) const;

  const city::Lanes& map_;
  std::vector<uint32_t> boxes_;
};

}  // namespace parisians::sim
