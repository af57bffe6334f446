#pragma once

#include <map>

#include "plate.hpp"
#include "shopfronts.hpp"

namespace parisians::paint {

/// Paints what stands at the places' doors, from near: tables, awnings, stairs and signs.
class FixturePainter {
 public:
  void paint(Plate& plate);
  /// The names that go with the signs just painted.
  [[nodiscard]] std::vector<Label> names(const Plate& plate, LabelLayout& map_labels) const;
  /// To be called when the zoom or the theme changes.
  void forget() { sprites_.clear(); }

 private:
  std::optional<Shopfronts> fronts_;
  std::map<city::PlaceKind, Image> sprites_;
};

}  // namespace parisians::paint
