#pragma once

#include "parisians/paint/model.hpp"

/// The shapes that models and steeples are built from. Each function adds to a Mesh.
namespace parisians::paint {

/// One level of a lofted solid: its plan scaled by `scale`, at height `z`.
struct Tier {
  float scale = 1;
  float z = 0;
};

enum class Opening : uint8_t { square, round_headed, pointed, rose };

/// A row of openings, between two heights.
struct Openings {
  Opening shape = Opening::square;
  float low_m = 0;
  float high_m = 0;
  float width_m = 0;
  float spacing_m = 0;
  Material material{Material::Name::dark};
};

Polygon at_height(geo::LineView plan, float z);
geo::Line rectangle_between(geo::Vec2 a, geo::Vec2 b);

/// Joins two rings of as many points with quadrilaterals.
void add_band(Mesh& mesh, const Polygon& lower, const Polygon& upper, Material material,
              Facet::Finish finish = Facet::Finish::inked);
/// A band, with `upper` as its lid.
void add_frustum(Mesh& mesh, const Polygon& lower, const Polygon& upper, Material material);
/// A dome, a spire or a column: `plan` scaled about `centre` at each tier. One of 10 sides or more is drawn round.
void add_loft(Mesh& mesh, geo::LineView plan, geo::Vec2 centre, std::span<const Tier> tiers, Material material);
/// An upright `profile`, given as distance along `from`-`to` and height, and extruded to `thickness_m`.
void add_slab(Mesh& mesh, geo::Vec2 from, geo::Vec2 to, float thickness_m, geo::LineView profile, Material material);
/// A band of cross-braced girders, in `panels` from bottom to top.
void add_lattice(Mesh& mesh, const Polygon& lower, const Polygon& upper, int panels, float girder_m, Material material);

/// The outline of one opening, about x = 0, from its lower right corner over the top to its lower left.
geo::Line opening_outline(Opening shape, float width_m, float low_m, float high_m);
/// Adds a row of openings to each upright side from facet `first` on, where it has room.
void add_openings(Mesh& mesh, size_t first, const Openings& row);
/// Divides each side from facet `first` on into `columns` by `rows` panes, with beams.
void add_ribs(Mesh& mesh, size_t first, int columns, int rows, float width_m, Material material);

}  // namespace parisians::paint
