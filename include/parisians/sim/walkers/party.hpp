#pragma once

#include "parisians/sim/walkers/walker.hpp"

namespace parisians::sim {

/// Footways that no vehicle comes onto, where people may spread out or step aside.
inline constexpr city::GroundSet kPaved{city::Ground::pavement, city::Ground::path, city::Ground::square,
                                        city::Ground::underpass};

/// Where a party's members stand relative to the leader at the end of a leg, and how they walk there.
struct Formation {
  static constexpr int kUnit = 8;  ///< The unit of `x` and `y`, in Point units.
  enum class Kind : uint8_t {
    abreast,  ///< Each member walks straight to their own place.
    file,     ///< Each member passes through the leg's start, and so keeps to ground that the leader walked.
  };

  int8_t x = 0;  ///< The offset from each member to the next.
  int8_t y = 0;
  Kind kind = Kind::file;

  [[nodiscard]] Point place_of(int rank, Point leader) const {
    return {leader.x + rank * x * kUnit, leader.y + rank * y * kUnit};
  }
};

/// People who walk together. Only the first, the leader, is simulated: the companions' positions are derived from the
/// leader's legs, so they cost nothing until observed. `rank` counts from the leader's 0.
struct Party {
  static constexpr int kMostFriends = 4;
  static constexpr float kAbreastM = 0.75F;
  static constexpr float kInFileM = 0.85F;

  uint8_t size = 1;
  std::array<Formation, LegHistory::kSteps + 2> formations;  ///< At the end of the present leg, then of earlier legs.

  [[nodiscard]] bool is_tour() const { return size > kMostFriends; }
  void begin_leg() { shift_up(formations); }

  /// The formations that a leg may end in. `side` is 1 for the leader's right, and -1 for their left.
  static Formation abreast(const Leg& leg, float side, float points_per_m);
  [[nodiscard]] Formation in_file(const Leg& leg, float points_per_m) const;
  /// Chooses the formation for a leg: abreast if there is room for it, or else in file.
  void form(const city::GroundMap& ground, const Walker& leader);
  /// Returns `leg`, slowed so that the member with furthest to go need hurry only a little.
  [[nodiscard]] Leg paced(Leg leg) const;
  /// The straight leg of the member of `rank`, while the leader walks `leg`.
  [[nodiscard]] Leg leg_of(int rank, Leg leg) const {
    leg.from = formations[1].place_of(rank, leg.from);
    leg.to = formations[0].place_of(rank, leg.to);
    return leg;
  }
};

}  // namespace parisians::sim
