#include "parisians/view/actors/print_dimmer.hpp"
#include "disc_cells.hpp"

namespace parisians::view {

using geo::Vec2;

void PrintDimmer::begin_frame(const Viewport& viewport, float print_px, const messages::Snapshot& snapshot,
                              std::span<const Vec2> lettering, bool has_trees) {
  constexpr double kLeastZoomForTrees = 1.9;
  cell_px_ = std::max(0.6F * print_px, 8.0F);
  // Align the grid to the map, not the screen, or prints would flicker as the camera drifts.
  const auto offset = [&](double edge_px) {
    return static_cast<float>(edge_px - (std::floor(edge_px / cell_px_) - 3) * cell_px_);
  };
  offset_px_ = {offset(viewport.left_px()), offset(viewport.top_px())};
  columns_ = geo::ceil_int(viewport.size.x / cell_px_) + 8;
  rows_ = geo::ceil_int(viewport.size.y / cell_px_) + 8;
  cells_.assign(static_cast<size_t>(columns_) * static_cast<size_t>(rows_), {});

  for (const messages::WalkerView& walker : snapshot.walkers) {
    if (walker.stance != messages::Stance::standing)
      darken(viewport.to_screen(walker.at) - Vec2{0, print_px / 2}, print_px, 0.1F);
  }
  // A print is dimmed by where its middle is, and its toe reaches further.
  for (const Vec2 bead : lettering) darken(bead, 10 * viewport.ui_scale() + 0.3F * print_px, 0.25F);
  if (!has_trees || viewport.zoom < kLeastZoomForTrees) return;
  const geo::Box seen = viewport.box_m();
  if (!searched_m_.contains(seen.min) || !searched_m_.contains(seen.max)) {
    searched_m_ = seen.grown(60);
    trees_ = features_.find(searched_m_);
    std::erase_if(trees_, [](const city::Feature* feature) { return feature->kind != city::FeatureKind::tree; });
  }
  for (const city::Feature* tree : trees_)
    darken(viewport.to_screen(tree->box.centre()), tree->size_m * 0.46F * static_cast<float>(viewport.px_per_m()),
           0.22F);
}

void PrintDimmer::darken(Vec2 px, float radius_px, float clear) {
  const float radius = radius_px / cell_px_;
  for_cells_round(in_cells(px), radius, columns_, rows_, [&](size_t cell, float away) {
    cells_[cell].clear = std::min(cells_[cell].clear, clear + (1 - clear) * geo::clamp01(away - radius + 0.5F));
  });
}

PrintDimmer::Blend PrintDimmer::blend_at(Vec2 px) const {
  const Vec2 at = in_cells(px);
  const int x = std::clamp(static_cast<int>(at.x), 0, columns_ - 2);
  const int y = std::clamp(static_cast<int>(at.y), 0, rows_ - 2);
  const float right = geo::clamp01(at.x - static_cast<float>(x));
  const float down = geo::clamp01(at.y - static_cast<float>(y));
  const size_t first = static_cast<size_t>(y) * columns_ + x;
  return {{first, first + 1, first + columns_, first + columns_ + 1},
          {(1 - right) * (1 - down), right * (1 - down), (1 - right) * down, right * down}};
}

void PrintDimmer::lay(Vec2 px, float ink) {
  const Blend blend = blend_at(px);
  for (size_t i = 0; i < blend.cells.size(); ++i) cells_[blend.cells[i]].ink += ink * blend.shares[i];
}

PrintDimmer::Cell PrintDimmer::cell_at(Vec2 px) const {
  const Blend blend = blend_at(px);
  Cell here{0, 0};
  for (size_t i = 0; i < blend.cells.size(); ++i) {
    here.clear += cells_[blend.cells[i]].clear * blend.shares[i];
    here.ink += cells_[blend.cells[i]].ink * blend.shares[i];
  }
  return here;
}

float PrintDimmer::allowed_at(Vec2 px) const { return cells_.empty() ? 1 : std::min(1.0F, cell_at(px).clear); }

float PrintDimmer::opacity_at(Vec2 px) const {
  // Prints dim where a cell's ink exceeds this. One print adds at most 1, and a pair of feet little more.
  constexpr float kBlot = 0.85F;
  const Cell here = cell_at(px);
  return here.clear * kBlot / std::max(here.ink, kBlot);
}

}  // namespace parisians::view
