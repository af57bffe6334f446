#pragma once

#include "parisians/config/groups.hpp"
#include "parisians/sim/walkers/party.hpp"
#include "parisians/sim/walkers/proximity_grid.hpp"

namespace parisians::sim {

/// Makes walkers keep right and give strangers room. Each new leg is checked against the legs that others are already
/// walking, so an encounter is resolved once, by whichever walker decides later, and costs nothing between decisions.
class LocalAvoidance {
 public:
  LocalAvoidance(const city::GroundMap& ground, const ProximityGrid& proximity, const config::WorldSettings& settings);
  void configure(const config::WorldSettings& settings) { room_m_ = static_cast<float>(settings.company.room_m); }

  [[nodiscard]] bool is_throng() const { return proximity_.is_throng(); }

  /// Moves the end of the walker's newly chosen leg, or slows it, if that gives others more room. Any thread may call
  /// it.
  void give_room(Walker& walker, const Party& party) const;
  /// Like `give_room`, for a leg across a road. Returns a point on the far kerb with more room, if there is one.
  [[nodiscard]] std::optional<Point> side_to_cross(const Walker& walker, const Party& party) const;

 private:
  [[nodiscard]] Leg shifted(Leg leg, float share, float right_m) const;
  [[nodiscard]] bool can_take(const Walker& walker, const Leg& instead) const;
  void gather(const Leg& leg, const Party& party, Neighbours& neighbours) const;
  [[nodiscard]] float clearance_m(const Neighbours& neighbours, const Leg& leg, const Party& party) const;

  const city::GroundMap& ground_;
  const ProximityGrid& proximity_;
  float points_per_m_;

  float room_m_ = 0;
};

}  // namespace parisians::sim
