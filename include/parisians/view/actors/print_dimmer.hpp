#pragma once

#include "parisians/city/features.hpp"
#include "parisians/messages/snapshot.hpp"
#include "parisians/view/camera/camera.hpp"

namespace parisians::view {

/// How much of a print's ink shows, all over the screen. Prints pale under trees, over lettering, round those who sit
/// or queue, and where so many fall that they would make a blot.
class PrintDimmer {
 public:
  explicit PrintDimmer(const city::FeatureSet& features) : features_(features) {}

  void begin_frame(const Viewport& viewport, float print_px, const messages::Snapshot& snapshot,
                   std::span<const geo::Vec2> lettering, bool has_trees);
  /// Every print is first laid, and then asked about.
  void lay(geo::Vec2 px, float ink);
  [[nodiscard]] float opacity_at(geo::Vec2 px) const;

 private:
  struct Cell {
    float clear = 1;
    float ink = 0;
  };
  /// The four cells about a point, and its share in each.
  struct Blend {
    std::array<size_t, 4> cells;
    std::array<float, 4> shares;
  };

  [[nodiscard]] geo::Vec2 in_cells(geo::Vec2 px) const { return (px + offset_px_) / cell_px_; }
  [[nodiscard]] Blend blend_at(geo::Vec2 px) const;
  void darken(geo::Vec2 px, float radius_px, float clear);

  const city::FeatureSet& features_;
  geo::Box searched_m_;
  std::vector<const city::Feature*> trees_;
  float cell_px_ = 1;
  geo::Vec2 offset_px_;
  int columns_ = 0;
  int rows_ = 0;
  std::vector<Cell> cells_;
};

}  // namespace parisians::view
