#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <vector>

#include "parisians/bake/survey.hpp"

namespace parisians::bake::osm {

enum class Type : uint8_t { node, way, relation };

/// Reads an element's tags only when asked, as most elements of a large file are passed over.
using TagReader = std::function<Tags()>;

/// A box on the globe. If its west is greater than its east, it spans the antimeridian.
struct Bounds {
  geo::LatLon south_west;
  geo::LatLon north_east;

  [[nodiscard]] bool contains(geo::LatLon at) const {
    const bool is_east = at.lon >= south_west.lon;
    const bool is_west = at.lon <= north_east.lon;
    return at.lat >= south_west.lat && at.lat <= north_east.lat &&
           (south_west.lon <= north_east.lon ? is_east && is_west : is_east || is_west);
  }
};

/// The callbacks of one pass over a file. Elements come in the file's order, which may be any, and may repeat.
struct Pass {
  std::function<void(int64_t id, geo::LatLon at, const TagReader& tags)> node;
  std::function<void(int64_t id, const std::vector<int64_t>& nodes, const TagReader& tags)> way;
  /// `inner` lists again those of `ways` whose role is "inner".
  std::function<void(int64_t id, const std::vector<int64_t>& ways, const std::vector<int64_t>& inner,
                     const TagReader& tags)>
      relation;
  /// Receives each relation with a `via` member, in place of `relation`, which must also be set for it to be read.
  std::function<void(int64_t id, SurveyRestriction members, const TagReader& tags)> restriction;
  std::function<void(Type type, int64_t id)> deleted;
  /// Receives the area that a file says it covers, before its elements. An editor's file may give several.
  std::function<void(const Bounds& bounds)> bounds;
};

enum class Format : uint8_t { pbf, text, gzip, bzip2 };

/// Detects the format from the first bytes, as downloads are often misnamed. Throws BakeError if the file is missing,
/// empty or too large.
Format format_of(const std::filesystem::path& file);

/// Reads a file from end to end. An editor's negative ids mean nothing outside their file, so they are kept apart by
/// `file_number`. Throws BakeError if it is cut short, ends in an error or is not OpenStreetMap data.
void scan(const std::filesystem::path& file, size_t file_number, const Pass& pass);

/// Scans the files in reverse order, so that where they differ the last file's elements are seen first.
void scan(const std::vector<std::filesystem::path>& files, const Pass& pass);

}  // namespace parisians::bake::osm
