#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "parisians/geo/line.hpp"
#include "parisians/geo/projection.hpp"
#include "parisians/geo/vec3.hpp"
#include "parisians/paint/raster/image.hpp"

/// Models of landmarks. docs/landmarks.md describes their files.
namespace parisians::paint {

/// A colour of its own, or else one of the theme's.
struct Material {
  enum class Name : uint8_t { own, stone, plaster, brick, zinc, slate, tile, copper, glass, iron, gold, dark };

  Name name = Name::stone;
  Colour own{};
};

using Polygon = std::vector<geo::Vec3>;

/// A window or another mark that lies in the plane of a face.
struct Decal {
  Polygon outline;
  Material material;
};

/// A flat face, seen from either side. The sides of a solid are quadrilaterals that start along their lower edge.
struct Facet {
  enum class Finish : uint8_t {
    inked,
    curved,   ///< Part of a round solid, which is inked only at its silhouette.
    rimmed,   ///< The same, and along its first edge too, where the solid's profile has a corner.
    openwork  ///< A faint tint between the beams of a lattice.
  };

  Polygon outline;
  Material material;
  Finish finish = Finish::inked;
  std::vector<Decal> decals{};
};

/// A column, a rib or a girder: drawn as a line of some width.
struct Beam {
  geo::Vec3 from;
  geo::Vec3 to;
  float width_m = 0;
  Material material;
};

/// Faces and beams, in metres.
struct Mesh {
  std::vector<Facet> facets;
  std::vector<Beam> beams;
};

/// A landmark. In its own frame x runs along its bearing, y to the right, and z up.
struct Model {
  std::vector<std::string> names;
  geo::LatLon at;
  float bearing_deg = 0;
  float rise = 0.8F;             ///< How far up the sheet a metre of height goes, in metres.
  float prominence = 0;          ///< Its size on far views, where 1 is usual. With 0 it is never enlarged.
  float far_bearing_deg = 0;     ///< The bearing that it turns to when it is enlarged, to show its best side.
  std::vector<geo::Line> sites;  ///< It replaces the buildings whose middles lie in one of these.
  Mesh mesh;
  Mesh near_only;
  Mesh far_only;
};

/// Reads the models of these files. A later model replaces an earlier one of the same name. Throws
/// config::SettingError, naming the file and the line.
std::vector<Model> read_models(std::span<const std::filesystem::path> files);

}  // namespace parisians::paint
