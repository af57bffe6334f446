#pragma once

#include "parisians/city/features.hpp"
#include "parisians/messages/snapshot.hpp"
#include "parisians/view/camera/camera.hpp"

namespace parisians::view {

/// A screen-space grid of opacity factors for footprints. Dims prints under trees, over map labels, round seated or
/// queuing walkers, and where so many prints overlap that they would form a blot. Birds on the ground dim by the same
/// grid.
class PrintDimmer {
 public:
  explicit PrintDimmer(const city::FeatureSet& features) : features_(features) {}

  void begin_frame(const Viewport& viewport, float print_px, const messages::Snapshot& snapshot,
                   std::span<const geo::Vec2> lettering, bool has_trees);
  /// Adds a print of opacity `ink` to the grid. Call for all of a frame's prints before calling `opacity_at`.
  void lay(geo::Vec2 px, float ink);
  [[nodiscard]] float opacity_at(geo::Vec2 px) const;
  /// The opacity that trees, labels and figures allow, whatever the prints.
  [[nodiscard]] float allowed_at(geo::Vec2 px) const;
  /// Replaces `begin_frame` in a frame that has no prints. `allowed_at` is then 1 everywhere.
  void skip_frame() { cells_.clear(); }

 private:
  /// `clear` is the opacity that trees, labels and figures allow (0 to 1); `ink` is the summed opacity of the prints.
  struct Cell {
    float clear = 1;
    float ink = 0;
  };
  /// The four cells round a point, and their bilinear weights.
  struct Blend {
    std::array<size_t, 4> cells;
    std::array<float, 4> shares;
  };

  [[nodiscard]] geo::Vec2 in_cells(geo::Vec2 px) const { return (px + offset_px_) / cell_px_; }
  [[nodiscard]] Blend blend_at(geo::Vec2 px) const;
  [[nodiscard]] Cell cell_at(geo::Vec2 px) const;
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
