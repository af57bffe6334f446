#pragma once

#include "parisians/config/settings.hpp"
#include "parisians/sim/walkers/party.hpp"
#include "parisians/sim/walkers/proximity_grid.hpp"

namespace parisians::sim {

/// Whether a leg across a road may end at `landing` instead: on paving that leads on to where it was to end.
bool can_land_at(const city::GroundMap& ground, const Leg& crossing, Point landing);

/// Keeps bodies apart. Each new leg is fitted in among the legs that others are already walking, so an encounter is
/// resolved once, by whichever walker decides later, and costs nothing between decisions. docs/crowd.md has the rules.
class LocalAvoidance {
 public:
  /// Who is deciding, and in which tick.
  struct Decider {
    static constexpr uint32_t kNewcomer = UINT32_MAX;  ///< The `leader` of a party that is not yet a walker.

    uint32_t leader = 0;
    TimeMs now = 0;
    uint8_t held_up = 0;  ///< That of the leg which has just ended.
  };

  LocalAvoidance(const city::GroundMap& ground, const ProximityGrid& proximity, const config::WorldSettings& settings);
  void configure(const config::WorldSettings& settings) { room_m_ = static_cast<float>(settings.company.room_m); }

  /// Bends, slows or shortens the walker's newly chosen leg, or makes it a short stand. Any thread may call it.
  void give_room(Walker& walker, const Party& party, const Decider& decider) const;
  /// A leg across a road cannot be shortened, so this gives the point of the far kerb with the freest way to it. It
  /// gives nothing while someone stands right in front, or the far kerb is full.
  [[nodiscard]] std::optional<Point> way_to_cross(const Walker& walker, const Decider& decider) const;
  /// Whether a leg to a door may be walked without giving room. A door is one point here, and would let in far fewer
  /// than a real one if they took turns to stand on it.
  [[nodiscard]] bool lets_in(const Leg& leg, const Decider& decider) const;
  /// Whether there is no room to stop at `at`, on the top level, as for someone who would come out of a door.
  [[nodiscard]] bool is_crowded(Point at, const Decider& decider) const;

 private:
  const city::GroundMap& ground_;
  const ProximityGrid& proximity_;
  float points_per_m_;
  float room_m_ = 0;
};

}  // namespace parisians::sim
