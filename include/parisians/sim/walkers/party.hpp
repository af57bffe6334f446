#pragma once

#include "parisians/sim/walkers/walker.hpp"

namespace parisians::sim {

/// Footways that no vehicle comes onto, where people may spread out or step aside.
inline constexpr city::GroundSet kPaved{city::Ground::pavement, city::Ground::path, city::Ground::square,
                                        city::Ground::underpass};

/// How a party stands at the end of a leg, and how it got there.
struct Formation {
  static constexpr int kUnit = 8;  ///< Of Point's.
  enum class Kind : uint8_t {
    abreast,  ///< Each walks straight to their own place.
    file,     ///< Each goes by way of the leg's start, so they keep to the leader's own ground.
  };

  int8_t x = 0;  ///< From each member to the next.
  int8_t y = 0;
  Kind kind = Kind::file;

  [[nodiscard]] Point place_of(int rank, Point leader) const {
    return {leader.x + rank * x * kUnit, leader.y + rank * y * kUnit};
  }
};

/// People who walk together. The first is their one leader, and the others' places follow from that one's legs, so they
/// cost nothing until they are seen. Their ids are consecutive.
struct Party {
  static constexpr int kMostFriends = 4;

  uint8_t size = 1;
  std::array<Formation, LegHistory::kSteps + 2> formations;  ///< At the end of the present leg, and of those before it.

  [[nodiscard]] bool is_tour() const { return size > kMostFriends; }
  void begin_leg() { shift_up(formations); }

  /// Chooses the formation for a leg: abreast if there is room for it, or else in file.
  void form(const city::GroundMap& ground, const Walker& leader, bool in_file = false);
  /// The leg, slowed so that whoever has furthest to go need hurry only a little.
  [[nodiscard]] Leg paced(Leg leg) const;
  /// The straight way of one of them, while the first walks `leg`.
  [[nodiscard]] Leg leg_of(int rank, Leg leg) const {
    leg.from = formations[1].place_of(rank, leg.from);
    leg.to = formations[0].place_of(rank, leg.to);
    return leg;
  }
};

}  // namespace parisians::sim
