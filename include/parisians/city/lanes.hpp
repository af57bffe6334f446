#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "parisians/city/streets.hpp"
#include "parisians/geo/box_index.hpp"

namespace parisians::city {

enum class VehicleKind : uint8_t { car, bus, bicycle };

/// A vehicle's length and width.
struct VehicleSize {
  float length_m = 0;
  float width_m = 0;
};
/// The largest size of each `VehicleKind`, for which the bake leaves room.
inline constexpr std::array<VehicleSize, 3> kVehicleSizes{{{4.5F, 1.8F}, {10.5F, 2.4F}, {1.8F, 0.6F}}};

inline constexpr uint32_t kNoTrack = UINT32_MAX;

/// What is above or below a stretch of track.
enum class Cover : uint8_t { open, on_bridge, under_bridge, tunnel };

/// A vertex of a track. Its attributes apply from this point to the next.
struct TrackPoint {
  geo::Vec2 at;
  float along_m = 0;
  uint32_t track = 0;
  uint8_t speed_kmh = 0;      ///< The speed limit, lowered in a bend and far enough before it to brake gently.
  uint8_t half_width_dm = 0;  ///< How far from the track a vehicle's body may reach.
  Cover cover = Cover::open;
  int8_t layer = 0;  ///< Vehicles on different layers pass over and under each other.
};

/// The line that vehicles follow along a lane or a turn. It has at least two points.
struct Track {
  uint32_t first_point = 0;
  uint32_t point_count = 0;
  float length_m = 0;
  uint8_t limit_kmh = 0;
  uint8_t slowest_kmh = 0;  ///< The lowest `speed_kmh` of the track's points.
  uint8_t access = 0;       ///< A bit for each VehicleKind.
  StreetClass kind = StreetClass::residential;

  [[nodiscard]] bool admits(VehicleKind vehicle) const {
    return ((access >> static_cast<unsigned>(vehicle)) & 1U) != 0;
  }
};

/// A traffic lane, from one junction to the stop line of the next. It is at least 2 m longer than any vehicle that it
/// admits.
struct Lane {
  /// How vehicles enter or leave the network, at a lane end that no turn joins.
  enum class Gate : uint8_t { none, rim, tunnel, parking };

  uint32_t first_turn = 0;
  uint16_t turn_count = 0;  ///< 0 if the lane has a `way_out`. Otherwise each admitted vehicle kind has a turn.
  Gate way_in = Gate::none;
  Gate way_out = Gate::none;
  std::array<uint32_t, 2> beside{kNoTrack, kNoTrack};  ///< Lanes to change to. They start and end abreast of this one.
  /// For each `VehicleKind`, the distance from the lane's start to the nearest way out or tunnel; 65535 if none.
  std::array<uint16_t, 3> to_way_out_m{};
  uint16_t spare = 0;
};

/// A path through a junction, from the end of one lane to the start of another. It admits only the vehicle kinds that
/// both lanes admit.
struct Turn {
  enum class Control : uint8_t { none, give_way, stop, signal };
  enum class Way : uint8_t { straight, left, right, back };

  uint32_t from = 0;
  uint32_t to = 0;
  uint32_t first_conflict = 0;
  uint32_t signal = 0;
  uint16_t conflict_count = 0;
  Control control = Control::none;
  Way way = Way::straight;
  uint32_t phase = 0;  ///< The phase of `signal` that gives this turn green; the same for all turns from one lane.
};

/// An entry in a turn's list of the turns that cannot be used at the same time. Conflicts are listed on both turns.
/// Turns from one lane do not conflict.
struct Conflict {
  uint32_t turn = 0;
  uint16_t has_priority = 0;       ///< 1 if `turn` has priority over the turn that lists this conflict.
  uint16_t clear_dm = UINT16_MAX;  ///< A vehicle on `turn` is clear once its rear is this far past its stop line.
};

/// The traffic lights of one junction or pedestrian crossing.
struct Signal {
  static constexpr size_t kMostPhases = 4;

  geo::Vec2 at;
  uint32_t phase_count = 0;  ///< The number of vehicle phases: 1 at a plain crossing.
  uint32_t mapped = 0;       ///< 1 when it comes from the map, 0 when it was inferred.
};

/// The lane network that vehicles drive on. Two vehicles on one layer can touch only if one follows the other, or if
/// they are on conflicting turns; a vehicle is on a turn from when its front enters until its rear leaves. Wherever a
/// vehicle's body can be, the ground on its level is carriageway, crossing, or not walkable.
struct Lanes {
  static constexpr int kVersion = 1;

  std::span<const Track> tracks;  ///< The lanes' tracks, followed by the turns' tracks.
  std::span<const TrackPoint> points;
  std::span<const Lane> lanes;
  std::span<const Turn> turns;
  std::span<const Conflict> conflicts;
  std::span<const Signal> signals;
  /// Finds track segments, numbered by their first point. Each box is grown by the segment's half width plus a metre.
  geo::BoxIndexView index;
  uint32_t keeps_left = 0;

  static Lanes read(Section& section);
  void write(SectionWriter& file) const;

  [[nodiscard]] uint32_t track_of_turn(uint32_t turn) const { return static_cast<uint32_t>(lanes.size()) + turn; }
  [[nodiscard]] std::span<const Conflict> conflicts_of(const Turn& turn) const {
    return conflicts.subspan(turn.first_conflict, turn.conflict_count);
  }

  /// A position on the path along a lane, through `turn` unless that is `kNoTrack`, and into the lane beyond.
  struct Spot {
    geo::Vec2 at;
    const TrackPoint* stretch = nullptr;
  };
  [[nodiscard]] Spot spot(uint32_t lane, uint32_t turn, float along_m) const;
  /// The pose of the centre of a vehicle whose front is `front_m` along that path. Both its axles are on the track.
  [[nodiscard]] geo::Pose body(uint32_t lane, uint32_t turn, float front_m, float length_m) const;
};

}  // namespace parisians::city
