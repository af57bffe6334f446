#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "parisians/city/features.hpp"

/// Spatial queries on shapes and segments, backed by a uniform grid.
namespace parisians::bake {

/// A line segment to be indexed. The caller chooses what `owner` means: usually the index of its shape or edge.
struct Segment {
  geo::Vec2 a;
  geo::Vec2 b;
  uint32_t owner = 0;
};

/// Adds a line's segments, cutting long ones so that none fills many cells of the grid.
void add_segments(geo::LineView line, bool closed, uint32_t owner, const geo::Box& area,
                  std::vector<Segment>& segments);

/// A spatial index of segments, for box queries and ray casts.
class SegmentLookup {
 public:
  SegmentLookup(std::vector<Segment> segments, const geo::Box& area);

  /// Visits the segments that may touch `box`, some more than once.
  template <class Visit>
  void near(const geo::Box& box, Visit&& visit) const {
    index_.view().near(box, [&](uint32_t number) { visit(segments_[number]); });
  }

  /// Metres from `from` along the unit vector `toward` to the first segment, or `limit_m` if none is nearer.
  [[nodiscard]] float ray(geo::Vec2 from, geo::Vec2 toward, float limit_m) const;

 private:
  std::vector<Segment> segments_;
  geo::BoxIndex index_;
};

/// A point-in-polygon index for a large area. Its edges are bucketed in horizontal bands, so that a point is tested
/// against a few of them and not against the whole of a river.
class BandedArea {
 public:
  BandedArea(const city::Shape& area, const geo::Box& box);
  [[nodiscard]] bool covers(geo::Vec2 point) const;

 private:
  [[nodiscard]] size_t band_of(float y) const;

  geo::Box box_;
  std::vector<std::vector<std::array<geo::Vec2, 2>>> bands_;
};

/// A spatial index of the areas of one FeatureKind, for point-in-polygon queries.
class AreaLookup {
 public:
  AreaLookup(std::span<const city::Shape> shapes, city::FeatureKind kind, const geo::Box& area);

  /// The index in `shapes` of an area that covers `point`, if any does.
  [[nodiscard]] std::optional<uint32_t> at(geo::Vec2 point) const;

 private:
  std::span<const city::Shape> shapes_;
  std::vector<uint32_t> numbers_;
  std::vector<geo::Box> boxes_;
  std::map<uint32_t, BandedArea> great_;
  geo::BoxIndex index_;
};

/// Whether a point is inside an area, and not in one of its holes.
bool covers(const city::Shape& area, geo::Vec2 point);

/// An index of the outlines of buildings and of water.
SegmentLookup index_walls(std::span<const city::Shape> shapes, const geo::Box& area);

/// Spatial indexes of the buildings and water that bound streets. `shapes` must not move or grow while this is in use.
struct Obstacles {
  AreaLookup buildings;
  AreaLookup water;
  SegmentLookup walls;
};

}  // namespace parisians::bake
