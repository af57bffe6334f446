#pragma once

#include <optional>

#include "packing.hpp"
#include "parisians/sim/walkers/local_avoidance.hpp"

namespace parisians::sim {

/// The least distance between the middles of two bodies.
inline constexpr float kBodyM = 0.44F;
/// The furthest that a leg's end is moved sideways.
inline constexpr float kSidestepM = 1.7F;
/// After arriving, a walker needs this long to get out of someone's way.
inline constexpr float kMomentS = 1.3F;

/// The search for the best leg of one walker who has company. Its vectors are in metres from the walker.
class LegFitter {
 public:
  LegFitter(const city::GroundMap& ground, const ProximityGrid& proximity, float room_m, Walker& walker,
            const LocalAvoidance::Decider& decider);

  /// Replaces the walker's leg.
  void fit(const Party& party);

 private:
  /// A candidate leg: how far ahead and to the right it ends, and its share of the speed.
  struct Step {
    float ahead_m = 0;
    float right_m = 0;
    float speed = 1;
  };
  /// A Step that is being tried.
  struct Trial {
    Step step;
    geo::Vec2 whole;
    float way_m = 0;
    float speed_m_s = 0;
  };
  struct Choice {
    geo::Vec2 end;
    float seconds = 0;
    bool is_whole = false;  ///< It gets as far as the walker meant to.
  };

  bool gather(geo::Vec2 from, geo::Vec2 to, float within_m);
  void look_round();
  void choose_lane();
  void search(const Neighbours::Room& room, float least_score, size_t sidesteps);
  [[nodiscard]] Trial trial_of(const Step& step) const;
  [[nodiscard]] float score_of(const Step& step, float share) const;
  /// Takes a leg as far as it is free, if that beats the best so far. Returns false if the ground forbids it.
  bool weigh(const Trial& trial, float contact_s);
  void push_through();
  [[nodiscard]] bool can_barge_to(geo::Vec2 end) const;
  [[nodiscard]] bool has_room_at(geo::Vec2 end, float seconds) const;
  [[nodiscard]] bool is_sparse_at(geo::Vec2 end, int most) const;
  [[nodiscard]] bool can_sidestep_to(geo::Vec2 end) const;
  [[nodiscard]] bool can_stop_at(geo::Vec2 end) const;
  [[nodiscard]] Point point_at(geo::Vec2 metres) const { return walker_.leg.from.moved(metres * points_per_m_); }

  void take(const Choice& choice);
  void wait();
  void end_leg_at(Point to, float seconds);
  void bar_formations(Party party);

  const city::GroundMap& ground_;
  const ProximityGrid& proximity_;
  float points_per_m_;
  float room_m_;
  Walker& walker_;
  const LocalAvoidance::Decider& decider_;
  float length_m_;
  geo::Vec2 ahead_;
  float reach_m_;  ///< How much of `length_m_` is tried.
  float speed_m_s_;
  /// How far to the right of its own line the walker would end up by going with the flow, and by keeping to its lane.
  float flow_m_ = 0;
  float lane_m_ = 0;
  float left_cost_ = 0;  ///< Of ending a metre to the left of the lane.
  float to_beat_ = 0;    ///< The score that a leg must pass to become `best_`.
  int most_near_ = kPacked;
  bool sees_all_ = true;  ///< `neighbours_` had room for all who were near.
  Neighbours neighbours_;
  std::optional<Choice> best_;
};

}  // namespace parisians::sim
