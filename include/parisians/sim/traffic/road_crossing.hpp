#pragma once

#include "parisians/city/city.hpp"
#include "parisians/sim/leg.hpp"
#include "parisians/sim/traffic/traffic.hpp"

namespace parisians::sim {

/// A straight walk, and the tracks that it meets.
class RoadCrossing {
 public:
  enum class Verdict : uint8_t { go, wait, wait_for_light };

  /// `half_width_m` is that of the person, or the company, who walks it.
  RoadCrossing(const city::City& city, const StretchFinder& stretches, geo::Vec2 from, geo::Vec2 to, city::Level level,
               float half_width_m);

  [[nodiscard]] bool meets_traffic() const { return !zones_.empty(); }
  /// How far along the walk the traffic begins, and where there is first a good gap in it after that.
  [[nodiscard]] float first_m() const;
  [[nodiscard]] float first_refuge_m() const;

  /// Whether to set off now. With `has_priority`, as at a zebra, it is enough that every driver can stop.
  [[nodiscard]] Verdict judge(const Traffic& traffic, bool has_priority, TimeMs now) const;
  /// Has drivers keep clear of each zone until someone who walks the leg has left it, or with stragglers, until its
  /// end.
  void hold(const Leg& leg, bool has_stragglers, std::vector<CrossingRequest>& requests) const;
  /// Asks the lights for a phase, or else asks those drivers to stop who easily can.
  void request_gap(const Traffic& traffic, TimeMs now, TimeMs until, std::vector<CrossingRequest>& requests) const;
  /// Lists its zones as barred to traffic.
  void block(std::vector<Blockage>& blockages) const;

 private:
  struct Zone {
    uint32_t track = 0;
    float from_m = 0;  ///< Along the track.
    float to_m = 0;
    float entered_m = 0;  ///< Along the walk.
    float left_m = 0;
  };

  void add(const city::TrackPoint& first, const city::TrackPoint& second, float half_width_m);
  [[nodiscard]] const city::Turn* turn_of(const Zone& zone) const;
  [[nodiscard]] bool has_red(const Traffic& traffic, const Zone& zone) const;
  [[nodiscard]] bool is_safe(const Traffic& traffic, const Zone& zone, bool has_priority, TimeMs now) const;

  const city::Lanes& map_;
  geo::Vec2 from_;
  geo::Vec2 to_;
  std::vector<Zone> zones_;
};

}  // namespace parisians::sim
