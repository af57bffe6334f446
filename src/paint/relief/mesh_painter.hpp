#pragma once

#include "oblique.hpp"

namespace parisians::paint {

/// Where a Mesh stands on the sheet, and how large.
struct Stance {
  geo::Vec2 origin;
  geo::Vec2 ahead{1, 0};  ///< Where a metre along the mesh's x goes, and a metre along its y.
  geo::Vec2 right{0, 1};
  float rise = 1;   ///< Of a metre of height.
  float scale = 1;  ///< Of the widths of beams.
  /// Added to every point's rise and to its y, which brings it nearer the viewer without moving it on the sheet.
  float lift_m = 0;

  [[nodiscard]] geo::Vec3 place(geo::Vec3 point) const {
    return {origin + ahead * point.plan.x + right * point.plan.y + geo::Vec2{0, lift_m}, point.z * rise + lift_m};
  }
};

/// Paints a mesh and inks it. `flood` is how strongly it is floodlit at night, from 0 to 1.
void paint_mesh(Oblique& oblique, const Mesh& mesh, const Stance& stance, float flood);
/// Adds the mesh's edges to the context's rasteriser, as lines of `width_px`.
void add_mesh_halo(Oblique& oblique, const Mesh& mesh, const Stance& stance, float width_px);
/// Adds the mesh's shadow on the ground to the context's rasteriser.
void add_mesh_shadow(Oblique& oblique, const Mesh& mesh, const Stance& stance);

}  // namespace parisians::paint
