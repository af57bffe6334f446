#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "parisians/city/streets.hpp"
#include "parisians/geo/box_index.hpp"

namespace parisians::city {

enum class VehicleKind : uint8_t { car, bus, bicycle };

struct VehicleSize {
  float length_m = 0;
  float width_m = 0;
};
/// The largest of each kind, for which the bake leaves room.
inline constexpr std::array<VehicleSize, 3> kVehicleSizes{{{4.5F, 1.8F}, {10.5F, 2.4F}, {1.8F, 0.6F}}};

inline constexpr uint32_t kNoTrack = UINT32_MAX;

/// What is above or below a stretch of track.
enum class Cover : uint8_t { open, on_bridge, under_bridge, tunnel };

/// What it says holds from this point to the next.
struct TrackPoint {
  geo::Vec2 at;
  float along_m = 0;
  uint32_t track = 0;
  uint8_t speed_kmh = 0;      ///< The limit, or less in a bend and for long enough before it to brake gently.
  uint8_t half_width_dm = 0;  ///< How far from the line a body may reach.
  Cover cover = Cover::open;
  int8_t layer = 0;  ///< Vehicles on different layers pass over and under each other.
};

/// The line that vehicles follow along a lane or a turn. It has at least two points.
struct Track {
  uint32_t first_point = 0;
  uint32_t point_count = 0;
  float length_m = 0;
  uint8_t limit_kmh = 0;
  uint8_t slowest_kmh = 0;  ///< Of its points.
  uint8_t access = 0;       ///< A bit for each VehicleKind.
  StreetClass kind = StreetClass::residential;

  [[nodiscard]] bool admits(VehicleKind vehicle) const {
    return ((access >> static_cast<unsigned>(vehicle)) & 1U) != 0;
  }
};

/// From one junction to the stop line of the next. It is at least 2 m longer than any vehicle that it admits.
struct Lane {
  /// Where vehicles come from, or go to, at an end that no turn joins.
  enum class Gate : uint8_t { none, rim, tunnel, parking };

  uint32_t first_turn = 0;
  uint16_t turn_count = 0;  ///< 0 if it has a way out. Otherwise each kind that it admits has a turn.
  Gate way_in = Gate::none;
  Gate way_out = Gate::none;
  std::array<uint32_t, 2> beside{kNoTrack, kNoTrack};  ///< Lanes to change to. They start and end abreast of this one.
  std::array<uint16_t, 3> to_way_out_m{};  ///< For each kind, from its start. A tunnel counts. 65535 if there is none.
  uint16_t spare = 0;
};

/// Through a junction, from the end of one lane to the start of another. It admits only what both do.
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
  uint32_t phase = 0;  ///< Of its signal, in which it has green. It is the same for all the turns from one lane.
};

/// A turn that cannot be used at the same time as another. Both list each other. Turns from one lane do not conflict.
struct Conflict {
  uint32_t turn = 0;
  uint16_t has_priority = 0;       ///< 1 if the turn that lists it gives way to it.
  uint16_t clear_dm = UINT16_MAX;  ///< A vehicle on it is out of the way once its rear is this far past its line.
};

struct Signal {
  static constexpr size_t kMostPhases = 4;

  geo::Vec2 at;
  uint32_t phase_count = 0;  ///< For vehicles: 1 at a plain crossing.
  uint32_t mapped = 0;       ///< 1 when it comes from the map, 0 when it was inferred.
};

/// The roads as drivers know them. Two vehicles on one layer can touch only if they follow each other, or are on turns
/// that conflict, where a vehicle is on a turn from when its front enters until its rear leaves. Wherever a body can
/// be, the ground on its level is carriageway or crossing, or else nobody can walk there.
struct Lanes {
  static constexpr int kVersion = 1;

  std::span<const Track> tracks;  ///< Those of the lanes, and then those of the turns.
  std::span<const TrackPoint> points;
  std::span<const Lane> lanes;
  std::span<const Turn> turns;
  std::span<const Conflict> conflicts;
  std::span<const Signal> signals;
  geo::BoxIndexView index;  ///< Of the points that begin a stretch, by its box grown by its half width and a metre.
  uint32_t keeps_left = 0;

  static Lanes read(Section& section);
  void write(SectionWriter& file) const;

  [[nodiscard]] uint32_t track_of_turn(uint32_t turn) const { return static_cast<uint32_t>(lanes.size()) + turn; }
  [[nodiscard]] std::span<const Conflict> conflicts_of(const Turn& turn) const {
    return conflicts.subspan(turn.first_conflict, turn.conflict_count);
  }

  /// A spot on the way along a lane, through `turn` unless that is kNoTrack, and into the lane beyond.
  struct Spot {
    geo::Vec2 at;
    const TrackPoint* stretch = nullptr;
  };
  [[nodiscard]] Spot spot(uint32_t lane, uint32_t turn, float along_m) const;
  /// The middle of a body whose front is at such a spot. Both its axles are on the line.
  [[nodiscard]] geo::Pose body(uint32_t lane, uint32_t turn, float front_m, float length_m) const;
};

}  // namespace parisians::city
