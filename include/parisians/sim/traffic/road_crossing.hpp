#pragma once

#include "parisians/city/city.hpp"
#include "parisians/sim/leg.hpp"
#include "parisians/sim/traffic/traffic.hpp"

namespace parisians::sim {

/// A straight walk, and the tracks (lanes and turns) that it crosses. Judges when the walk is safe, and builds the
/// requests that make drivers stop for it.
class RoadCrossing {
 public:
  enum class Verdict : uint8_t { go, wait, wait_for_light };

  /// `half_width_m` is half the width of the walker or puppet that moves from `from` to `to`.
  RoadCrossing(const city::City& city, const StretchFinder& stretches, geo::Vec2 from, geo::Vec2 to, city::Level level,
               float half_width_m);

  [[nodiscard]] bool meets_traffic() const { return !zones_.empty(); }
  /// `first_m` is the distance along the walk to the first track. `first_refuge_m` is the distance to the first gap
  /// between tracks after that which is wide enough to stand in.
  [[nodiscard]] float first_m() const;
  [[nodiscard]] float first_refuge_m() const;

  /// Whether to set off now. With `has_priority`, as at a zebra, it is enough that every driver can stop.
  [[nodiscard]] Verdict judge(const Traffic& traffic, bool has_priority, TimeMs now) const;
  /// How long `judge` is sure to go on saying `wait_for_light`.
  [[nodiscard]] TimeMs red_lasts_ms(const Traffic& traffic, TimeMs now) const;
  /// Whether it is safe whatever the lights show and drivers wish, for someone who cannot stay where they are.
  [[nodiscard]] bool can_drivers_stop(const Traffic& traffic, TimeMs now) const;
  /// Makes drivers keep clear of each zone until the walker on `leg` has left it or, with `has_stragglers` (a party),
  /// until the leg ends.
  void hold(const Leg& leg, bool has_stragglers, std::vector<CrossingRequest>& requests) const;
  /// Asks the traffic light for a pedestrian phase or, if no light is in the way, asks the drivers who can easily stop
  /// to do so.
  void request_gap(const Traffic& traffic, TimeMs now, TimeMs until, std::vector<CrossingRequest>& requests) const;
  /// Asks the traffic light, if there is one, to prolong a pedestrian phase for those who queue behind the walker.
  void keep_light(std::vector<CrossingRequest>& requests) const;
  /// Appends every zone to `blockages`, as closed to traffic.
  void block(std::vector<Blockage>& blockages) const;

 private:
  /// The overlap of the walk with one track.
  struct Zone {
    uint32_t track = 0;
    float from_m = 0;  ///< Along the track.
    float to_m = 0;
    float entered_m = 0;  ///< Along the walk.
    float left_m = 0;
  };

  void add(const city::TrackPoint& first, const city::TrackPoint& second, float half_width_m);
  [[nodiscard]] const city::Turn* turn_of(const Zone& zone) const;
  [[nodiscard]] bool is_red_for_walkers(const Traffic& traffic, const Zone& zone) const;
  [[nodiscard]] bool has_impatient_driver(const Traffic& traffic, const Zone& zone, TimeMs now) const;
  [[nodiscard]] bool is_safe(const Traffic& traffic, const Zone& zone, bool has_priority, TimeMs now) const;

  const city::Lanes& map_;
  geo::Vec2 from_;
  geo::Vec2 to_;
  std::vector<Zone> zones_;
};

}  // namespace parisians::sim
