#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "parisians/city/building.hpp"
#include "parisians/city/section.hpp"
#include "parisians/geo/box_index.hpp"
#include "parisians/geo/line.hpp"

namespace parisians::city {

/// What a map feature depicts. The values are stored in city files: add new kinds at the end.
enum class FeatureKind : uint8_t {
  // Areas. Outer rings run clockwise and holes the other way.
  park,
  lawn,
  forest,
  cemetery,
  pitch,
  sand,
  rail_yard,
  square,  ///< Rank 1 lies under parks, and rank 0 over them.
  pier,    ///< `rank` is its PierKind.
  water,
  corner,    ///< The piece of carriageway that rounds the kerb between two streets.
  building,  ///< `size_m` is its height, or 0.
  // Lines, `size_m` wide. Streets have their StreetClass as `rank`.
  bank,  ///< The edge of water, which lies on its right.
  stream,
  pavement,  ///< A street from wall to wall; its carriageway is laid over it.
  carriageway,
  motorway,
  path,
  crossing,
  passage,
  deck,
  railway,
  tramway,
  ornament,  ///< A line engraved on a landmark's roof.
  // Points.
  tree,     ///< `size_m` is its crown's diameter.
  amenity,  ///< `rank` is its PlaceKind.
  // Labels, along a line or centred on a point. `size_m` is the size of the thing named. From version 2, one on
  // a point has its fame as `rank`, from 1 to kGreatestFame.
  street_name,
  water_name,
  park_name,
  square_name,
  landmark_name,
  district_name,
  // Areas, from version 2.
  farmland,
  wetland,
  car_park,
  airfield,  ///< A runway, a taxiway or an apron.
  canopy,    ///< A roof with no walls, which people and vehicles pass under.
  building_part,
  // Lines, from version 2.
  barrier,         ///< `rank` is its BarrierKind.
  grade_crossing,  ///< A way where it fords water or crosses rails on the level. `rank` is its GradeCrossingPart.
  subway_mouth,    ///< From where a way goes below the ground, a metre into the tunnel.
  runway_axis,
  model_site,  ///< From the origin of the landmark that it names, a metre along that landmark's bearing.
};
inline constexpr size_t kFeatureKindCount = static_cast<size_t>(FeatureKind::model_site) + 1;

/// The fame of a city's best-known places.
inline constexpr uint8_t kGreatestFame = 100;

constexpr bool is_area(FeatureKind kind) {
  return kind <= FeatureKind::building || (kind >= FeatureKind::farmland && kind <= FeatureKind::building_part);
}
constexpr bool is_name(FeatureKind kind) {
  return kind >= FeatureKind::street_name && kind <= FeatureKind::district_name;
}

/// The values of these three are stored in city files. A `gate` is one that is shut, and stands across a way.
enum class BarrierKind : uint8_t { fence, wall, hedge, gate };
enum class PierKind : uint8_t { masonry, pontoon, hull };
enum class GradeCrossingPart : uint8_t { path, pavement, carriageway };

/// A feature's attributes, apart from its geometry.
struct Traits {
  enum Flag : uint8_t {
    kLandmark = 1,
    kFlatStart = 2,  ///< Lines have round caps unless `kFlatStart` or `kFlatEnd` is set.
    kFlatEnd = 4,
    kFlatEnds = kFlatStart | kFlatEnd,
    kDome = 8,
    kLattice = 16,    ///< A building of open ironwork or glass.
    kPrivate = 32,    ///< A path that is painted, but is no footway for the public.
    kEvergreen = 64,  ///< A tree, or a wood, that keeps its leaves.
    kConifer = 128,
  };

  FeatureKind kind = FeatureKind::park;
  uint8_t rank = 0;
  uint8_t layer = 0;  ///< 0 on the ground; bridges stack from 1.
  uint8_t flags = 0;
  float size_m = 0;

  [[nodiscard]] bool is(Flag flag) const { return (flags & flag) != 0; }
};

/// A feature that owns its geometry, as the bake builds it for `FeatureSet::write_shapes`.
struct Shape : Traits {
  std::vector<geo::Line> rings;
  std::string name;
  /// For a building, one flag per point: 1 where the wall from that point to the next is shared with a neighbour.
  std::vector<uint8_t> party_walls;
  Building building{};

  /// The bounding box, including a line's width.
  [[nodiscard]] geo::Box box() const;
};

/// A feature as stored in a `FeatureSet`, which holds its rings and its name.
struct Feature : Traits {
  geo::Box box;
  uint32_t first_ring = 0;
  uint32_t ring_count = 0;
  NameId name = 0;
};

/// The features of one map scale, with a spatial index.
class FeatureSet {
 public:
  FeatureSet() = default;
  explicit FeatureSet(Section& section);
  /// A set that is only another index to the features of `whole`, unless the section gives it features of its own.
  FeatureSet(Section& section, const FeatureSet& whole);
  /// A set is stored as these two parts. `find` returns only the shapes that are `is_found`.
  static void write_shapes(SectionWriter& file, std::span<const Shape> shapes);
  static void write_index(SectionWriter& file, std::span<const Shape> shapes, const geo::Box& area, float cell_m,
                          const std::function<bool(const Shape&)>& is_found = nullptr);

  /// The features whose bounds touch `box`, in stored order, so that neighbouring tiles paint them in the same order.
  [[nodiscard]] std::vector<const Feature*> find(const geo::Box& box) const;
  [[nodiscard]] std::span<const Feature> all() const { return features_; }

  [[nodiscard]] geo::LineView ring(const Feature& feature, uint32_t number = 0) const {
    return of_ring(points_, feature.first_ring + number);
  }
  [[nodiscard]] std::span<const uint8_t> party_walls(const Feature& feature, uint32_t number) const {
    return party_walls_.size() < points_.size() ? party_walls_.first(ring(feature, number).size())
                                                : of_ring(party_walls_, feature.first_ring + number);
  }
  [[nodiscard]] std::string_view name(const Feature& feature) const { return names_[feature.name]; }

 private:
  template <class T>
  [[nodiscard]] std::span<const T> of_ring(std::span<const T> values, uint32_t ring) const {
    return values.subspan(ring_starts_[ring], ring_starts_[ring + 1] - ring_starts_[ring]);
  }

  std::span<const Feature> features_;
  std::span<const uint32_t> ring_starts_;
  std::span<const geo::Vec2> points_;
  std::span<const uint8_t> party_walls_;  ///< By point. A set with no party walls has zeros for its longest ring.
  NameTable names_;
  geo::BoxIndexView index_;
};

/// Everything to paint: the map at three scales, each more generalised than the last, and its labels.
struct Features {
  static constexpr int kVersion = 3;
  /// The finest scale, in metres to a pixel, that each of `scales` is made for.
  static constexpr std::array<float, 3> kFinestMPerPx{0, 1.3F, 4};

  std::array<FeatureSet, 3> scales;
  FeatureSet names;
  /// From version 2: an entry for each feature of the finest scale, as far as its last building.
  std::span<const Building> buildings;

  /// What is known of a building or a part of the finest scale. Nothing is, in a city of version 1.
  [[nodiscard]] Building building_of(const Feature& feature) const;

  static Features read(Section& section);
  [[nodiscard]] const FeatureSet& for_scale(float m_per_px) const;
  /// The name of the nearest street within some 40 m; empty if there is none.
  [[nodiscard]] std::string_view street_near(geo::Vec2 at) const;
};

}  // namespace parisians::city
