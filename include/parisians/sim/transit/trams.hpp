#pragma once

#include "parisians/sim/transit/dispatcher.hpp"
#include "parisians/sim/transit/right_of_way.hpp"
#include "parisians/sim/transit/transit_system.hpp"

namespace parisians::sim {

/// Drives the trams. Each holds the track from its tail to the end of its braking distance, and asks for more as it
/// goes: of the lights, of other trams, and of the RightOfWay. It stops where it is given no more.
class Trams : public TransitSystem {
 public:
  /// A tram that has been unable to move for this long is taken out of service, to break a gridlock.
  static constexpr float kLastResortS = 300;

  /// The arguments must outlast it.
  Trams(const city::City& city, Dispatcher& dispatcher, RightOfWay& right_of_way, TrafficLights& lights);

  /// Call it every kDriveMs, after Traffic::step and when no other pass is running. The first call also places those
  /// that left before.
  void step(const TickContext& tick) override;
  [[nodiscard]] uint64_t hash() const override;

 private:
  struct Tram {
    uint32_t id = 0;
    RightOfWay::Claim claim;
    uint32_t reserved = 0;  ///< The step up to which other trams keep off. It is no less than `claim.granted`.
    uint32_t awaited = 0;   ///< After a long wait, the step up to which it has the next turn. Otherwise 0.
    float along_m = 0;      ///< At the end of the present step.
    float was_m = 0;
    float speed_m_s = 0;
    float accel_m_s2 = 0;
    float dwelt_s = 0;
    float stalled_s = 0;
    float barred_s = 0;  ///< Since cars alone first kept it from its next piece.
    float shown = 0;
    uint32_t next_call = 0;
    uint32_t signal = UINT32_MAX;  ///< The last one that let it through.
    bool is_leaving = false;
  };

  /// The steps of a path from `first` to `last`.
  struct Stretch {
    uint32_t first = 0;
    uint32_t last = 0;
  };

  void dispatch(uint32_t service, const TickContext& tick);
  bool place(uint32_t service, float along_m, TimeMs now);
  void extend(Tram& tram, float wanted_m, TimeMs now);
  /// The end of the next piece after `from`. A tram must not stop short across cars or facing oncoming ones, so
  /// such a stretch is all one piece.
  [[nodiscard]] uint32_t piece_after(uint32_t from, uint32_t last);
  /// How far a tram must reserve to take `piece`. It must be able to draw its tail clear of the contested track and the
  /// lanes in it. Otherwise two trams could each stand in the other's way, or one could trap a car in the other's.
  [[nodiscard]] uint32_t block_of(const RightOfWay::Claim& piece, const city::Service& service);
  /// Whether a lane crosses or opposes the track there.
  [[nodiscard]] bool is_no_place_to_stop(uint32_t step);
  /// Whether cars from one lane meet the track at both steps. A tram that stood between the two would block the head
  /// of their queue, and be blocked by its tail, so they are in one piece.
  [[nodiscard]] bool meet_one_queue(uint32_t step, uint32_t later);
  bool has_green(Tram& tram, const RightOfWay::Claim& piece, uint32_t last, TimeMs now);
  [[nodiscard]] bool are_apart(Stretch mine, Stretch theirs) const;
  [[nodiscard]] bool is_clear_of_trams(uint32_t id, Stretch wanted) const;
  /// Whether `wanted` is awaited by a tram that has stood for longer.
  [[nodiscard]] bool gives_way(const Tram& tram, Stretch wanted) const;
  void drive(Tram& tram, TimeMs now);
  [[nodiscard]] std::vector<messages::TransitView> locate_all(TimeMs time) const override;

  Dispatcher& dispatcher_;
  RightOfWay& right_of_way_;
  TrafficLights& lights_;
  std::vector<Tram> trams_;
  std::vector<int64_t> dispatched_;  ///< By service: the last departure that has left or been dropped.
  std::optional<TimeMs> stepped_;
};

}  // namespace parisians::sim
