#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "parisians/city/section.hpp"
#include "parisians/geo/line.hpp"

namespace parisians::city {

/// What runs on a service. The values are stored in city files.
enum class Craft : uint8_t { rowboat, launch, sightseer, barge, ferry, tram, metro, train };

constexpr bool is_boat(Craft craft) { return craft < Craft::tram; }

/// The size of one hull or carriage, and how it moves.
struct CraftSpec {
  float car_m = 0;
  float width_m = 0;
  float speed_m_s = 0;
  float accel_m_s2 = 0;  ///< It brakes at the same rate.

  /// The greatest speed that it can keep for `step_s`, and still stop within `room_m` by braking once each such step.
  [[nodiscard]] float stopping_speed_m_s(float room_m, float step_s) const {
    const float loss = accel_m_s2 * step_s;
    return std::sqrt(loss * loss / 4 + 2 * accel_m_s2 * room_m) - loss / 2;
  }
};

/// River boats all have one speed, so that none has to overtake.
constexpr CraftSpec spec_of(Craft craft) {
  constexpr std::array<CraftSpec, 8> kSpecs{{{4.6F, 1.6F, 0.9F, 0.2F},
                                             {11, 3.4F, 3, 0.25F},
                                             {30, 6.2F, 3, 0.14F},
                                             {38, 5.2F, 3, 0.08F},
                                             {27, 7.6F, 4.2F, 0.18F},
                                             {9.5F, 2.3F, 9, 1},
                                             {15, 2.4F, 13, 0.9F},
                                             {24, 2.9F, 20, 0.6F}}};
  return kSpecs[static_cast<size_t>(craft)];
}

/// A point on a service's path. The points are kStepM apart, but for one jump where a service turns back.
struct PathStep {
  static constexpr float kStepM = 2.5F;
  enum Flag : uint8_t {
    kHidden = 1,  ///< In a tunnel, or off the map.
    kRoofed = 2,
    kUnderBridge = 4,
    kShared = 8,      ///< People or cars may be on the track here.
    kContested = 16,  ///< Another tram's path crosses, joins or opposes it here.
  };

  geo::Vec2 at;
  float limit_m_s = 0;  ///< For a vehicle whose middle is here. It falls early enough to brake for a bend.
  uint8_t layer = 0;    ///< 0 on the ground; bridges stack from 1.
  uint8_t flags = 0;
  uint8_t swing_cm = 0;  ///< In a bend, how much further from the track a tram reaches than on the straight.
  uint8_t spare = 0;

  [[nodiscard]] bool is(unsigned any_of) const { return (flags & any_of) != 0; }
  [[nodiscard]] float swing_m() const { return static_cast<float>(swing_cm) / 100; }
};

/// A platform or a landing.
struct TransitStop {
  geo::Pose pose;  ///< Of a vehicle that stands there.
  NameId name = 0;
  Craft craft = Craft::train;
  uint8_t is_terminus = 0;
  uint16_t spare = 0;
};

/// A service's stay at a stop. Distances along a path are those of a vehicle's middle.
struct Call {
  float along_m = 0;
  float dwell_s = 0;
  uint32_t stop = 0;
};

/// A range of one of the section's arrays.
struct Slice {
  uint32_t first = 0;
  uint32_t count = 0;
};

/// One path that vehicles take again and again. A boat or a train that keeps to its service's `run`, `headway_s` and
/// `phase_s` never meets another. A tram has no `run`, as it has to find its way through traffic.
struct Service {
  /// Every headway divides this one.
  static constexpr int kLongestHeadwayS = 1200;

  Craft craft = Craft::train;
  uint8_t cars = 1;
  uint8_t is_circuit = 0;  ///< It ends where it began, a whole number of headways later, and its vehicles go on.
  uint8_t spare = 0;
  NameId name = 0;
  uint32_t argb = 0;  ///< The line's colour; 0 if the map gives none.
  int32_t headway_s = 0;
  int32_t phase_s = 0;  ///< One departure, on the world's clock.
  Slice steps;
  Slice calls;
  Slice run;  ///< The distance along the path at each second.

  [[nodiscard]] float length_m() const { return spec_of(craft).car_m * static_cast<float>(cars); }
};

/// The steps of one path.
struct TransitPath {
  std::span<const PathStep> steps;

  [[nodiscard]] float length_m() const { return PathStep::kStepM * static_cast<float>(steps.size() - 1); }
  /// The step at or before a distance. These three clamp it to the path.
  [[nodiscard]] size_t index_at(float along_m) const;
  [[nodiscard]] const PathStep& step_at(float along_m) const { return steps[index_at(along_m)]; }
  [[nodiscard]] geo::Vec2 point_at(float along_m) const;
  /// The pose of a rigid hull or carriage whose middle is at `along_m`, and whose bogies are on the path.
  [[nodiscard]] geo::Pose body_at(float along_m, float car_m) const;
};

/// The city's `transit` section: the services of boats, trams and trains.
struct Transit {
  static constexpr int kVersion = 1;

  std::span<const Service> services;
  std::span<const PathStep> steps;
  std::span<const Call> calls;
  std::span<const float> runs;
  std::span<const TransitStop> stops;
  std::span<const char> letters;

  /// The steps of all paths at which people may be on the track.
  [[nodiscard]] std::vector<geo::Vec2> shared_track() const;

  static Transit read(Section& section);
  void write(SectionWriter& file) const;

  [[nodiscard]] TransitPath path_of(const Service& service) const {
    return {steps.subspan(service.steps.first, service.steps.count)};
  }
  [[nodiscard]] std::span<const Call> calls_of(const Service& service) const {
    return calls.subspan(service.calls.first, service.calls.count);
  }
  [[nodiscard]] std::span<const float> run_of(const Service& service) const {
    return runs.subspan(service.run.first, service.run.count);
  }
  [[nodiscard]] std::string_view name(NameId id) const { return NameTable(letters)[id]; }
};

}  // namespace parisians::city
