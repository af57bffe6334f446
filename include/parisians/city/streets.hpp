#pragma once

#include <cstdint>
#include <span>

#include "parisians/city/section.hpp"
#include "parisians/geo/line.hpp"

namespace parisians::city {

/// A street's rank in the road hierarchy, most important first. The values are stored in city files.
enum class StreetClass : uint8_t {
  motorway,
  primary,
  secondary,
  tertiary,
  residential,
  service,
  pedestrian,
  cycleway,
  path,
  steps,
};

constexpr bool has_carriageway(StreetClass street) { return street <= StreetClass::service; }

/// A node of the street graph, where edges meet or end.
struct StreetNode {
  enum Flag : uint32_t { kSignals = 1, kStop = 2, kGiveWay = 4, kCrossing = 8 };

  geo::Vec2 at;
  uint32_t junction = 0;  ///< Shared by nodes so close that they act as one junction: their lowest node index.
  uint32_t flags = 0;
};

/// A street from one node to the next, with its cross-section.
struct StreetEdge {
  enum Flag : uint16_t {
    kOneWay = 1,  ///< From `from` to `to`.
    kBridge = 2,
    kTunnel = 4,  ///< Underground or indoors: neither painted nor an obstacle.
    kRoundabout = 8,
    kPrivate = 16,
    kMappedCrossing = 32,
    kSidewalk = 64,      ///< A pavement mapped as a way of its own.
    kWidthTagged = 128,  ///< The width comes from the map, not from inference.
    kNoWalkers = 256,    ///< The public may not walk along it, though they may cross it.
    kNoLeftPavement = 512,
    kNoRightPavement = 1024,
    kVerges = 2048,  ///< It has no pavements, and people walk at its edges.
    kFord = 4096,
    kIndoors = 8192,       ///< A tunnel that is a corridor of a building or a station.
    kSunken = 16384,       ///< A tunnel that the map puts below the ground, so that it cannot be an archway.
    kEntersFirst = 32768,  ///< A ring on which traffic gives way to those who enter, unless a sign says otherwise.
  };

  uint32_t from = 0;
  uint32_t to = 0;
  uint32_t first_point = 0;
  uint32_t point_count = 0;
  NameId name = 0;
  float length_m = 0;
  float width_m = 0;  ///< The carriageway's width, or the whole way's if it has no carriageway.
  float left_pavement_m = 0;
  float right_pavement_m = 0;
  float footfall = 0;  ///< Relative walker density per metre: 1 on a plain street, 0 where nobody should spawn.
  uint16_t flags = 0;
  StreetClass kind = StreetClass::residential;
  int8_t layer = 0;
  uint16_t lanes = 0;      ///< 0 when the map does not say.
  uint16_t limit_kmh = 0;  ///< 0 when the map does not say.

  [[nodiscard]] bool is(Flag flag) const { return (flags & flag) != 0; }
  [[nodiscard]] bool walkable() const { return kind != StreetClass::motorway && !is(kTunnel); }
  [[nodiscard]] bool surface_road() const { return has_carriageway(kind) && !is(kTunnel); }
  [[nodiscard]] float full_width_m() const { return width_m + left_pavement_m + right_pavement_m; }
};

/// A pedestrian crossing, `along_m` from the start of a street edge.
struct Crossing {
  uint32_t edge = 0;
  float along_m = 0;
  uint32_t mapped = 0;  ///< 1 when it comes from the map, 0 when it was inferred.
};

/// The city's only street graph, from which both the painted features and the ground raster derive.
struct Streets {
  static constexpr int kVersion = 1;

  std::span<const StreetNode> nodes;
  std::span<const StreetEdge> edges;
  std::span<const geo::Vec2> points;
  std::span<const Crossing> crossings;
  std::span<const char> name_letters;

  static Streets read(Section& section);
  void write(SectionWriter& file) const;

  [[nodiscard]] geo::LineView line(const StreetEdge& edge) const {
    return points.subspan(edge.first_point, edge.point_count);
  }
  [[nodiscard]] std::string_view name(const StreetEdge& edge) const { return NameTable(name_letters)[edge.name]; }
};

}  // namespace parisians::city
