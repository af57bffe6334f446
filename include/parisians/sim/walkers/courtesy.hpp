#pragma once

#include "parisians/sim/walkers/walkers.hpp"

namespace parisians::sim {

/// People keep right and give strangers room. Whoever chooses a leg checks it against those that others are already
/// walking, so each meeting is settled once, by the later of the two, and nobody does anything between looks.
class Courtesy {
 public:
  /// The strangers about one leg.
  class Crowd {
   public:
    Crowd(const Walkers& walkers, uint32_t id, const Leg& leg, const Party& own);
    /// The least distance to any of them during a leg, in metres, up to `enough_m`.
    [[nodiscard]] float clearance_m(const Leg& leg, const Party& own, float enough_m) const;

   private:
    /// No more are heeded, however dense the crowd.
    static constexpr size_t kMost = 24;

    float per_m_;
    std::array<Leg, kMost> legs_;
    size_t count_ = 0;
  };

  Courtesy(const city::GroundMap& ground, const Walkers& walkers, const settings::Settings& settings)
      : ground_(ground), walkers_(walkers) {
    retune(settings);
  }
  void retune(const settings::Settings& settings) { room_m_ = static_cast<float>(settings.company_room_m); }

  /// Moves the end of a leg that has just been chosen, if that gives others more room. Any thread may call it.
  void give_room(uint32_t id, Walker& walker, Party& party) const;
  /// The same for a leg over a road. It returns the better far kerb, if there is one.
  [[nodiscard]] std::optional<Point> side_to_cross(uint32_t id, const Walker& walker, const Party& party) const;

 private:
  [[nodiscard]] std::optional<Leg> shifted(const Walker& walker, float share, float right_m) const;

  const city::GroundMap& ground_;
  const Walkers& walkers_;
  float room_m_ = 0;
};

}  // namespace parisians::sim
