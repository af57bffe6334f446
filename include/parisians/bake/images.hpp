#pragma once

#include <cstdint>
#include <string>

#include "parisians/bake/bake.hpp"

/// A city from a picture of it and two greyscale masks, laid out as the Python program's assets are (docs/images.md).
namespace parisians::bake {

inline constexpr int kLargestImagePx = 60000;
inline constexpr const char* kRoadsImage = "heatmap_roads.png";
inline constexpr const char* kBuildingsImage = "heatmap_buildings.png";

/// The size of an image, in pixels.
struct ImageSize {
  int width = 0;
  int height = 0;

  friend bool operator==(ImageSize, ImageSize) = default;
};

/// An image on disk, with the size that its header gives.
struct ImageFile {
  std::filesystem::path path;
  ImageSize size;
};

/// The input files of an image bake: the map, which may be in tiles, and the two masks.
struct ImageSet {
  std::vector<std::vector<ImageFile>> tiles;  ///< By row and column. A single map image is one tile.
  ImageSize size;                             ///< Of the whole map.
  ImageFile roads;
  ImageFile buildings;
};

/// Finds the images, and checks from their headers that they fit together. Throws BakeError.
ImageSet find_images(const std::filesystem::path& folder);

/// Throws BakeError if `file` is one of the Python program's pickles, or an image that was given without its folder.
void refuse_loose_asset(const std::filesystem::path& file);

/// The settings for an image bake that cannot be read from the images.
struct ImagePlan {
  city::About about;
  std::optional<geo::Vec2> home_m;  ///< The opening view. Defaults to the pavement nearest the middle.
  float doorstep_m = 5;             ///< The most black (off-map) ground allowed between a door and its street.
};

/// The result of an image bake: the city, and what to report about it.
struct ImageCity {
  city::City city;
  size_t doors = 0;
  bool dark_streets = false;  ///< The streets are too dark for footprints in dark ink to show.
  std::vector<std::string> warnings;
};

/// Reads each image a row at a time, so memory follows the width and not the area. Throws BakeError.
ImageCity bake_images(const ImageSet& images, ImagePlan plan, city::CityWriter& writer, const Progress& progress);

}  // namespace parisians::bake
