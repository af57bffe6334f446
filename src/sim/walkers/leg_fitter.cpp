#include "leg_fitter.hpp"

#include <bit>

namespace parisians::sim {

using geo::Vec2;

namespace {

constexpr float kKeepRightM = 0.4F;
constexpr float kShortestStepM = 0.22F;
/// The share of their own speed at which people walk, by how many strangers are within kSensedM of a point just ahead.
/// It follows the speeds of filmed crowds.
constexpr std::array kSpeedShares{1.0F,  1.0F, 1.0F,  1.0F, 1.0F,  0.97F, 0.92F, 0.86F, 0.79F, 0.72F,
                                  0.65F, 0.6F, 0.55F, 0.5F, 0.45F, 0.4F,  0.35F, 0.3F,  0.26F, 0.22F};
/// With more than this in that disc, people give each other no more room than their bodies need.
constexpr int kMostForCourtesy = 3;
/// The Leg::held_up at which a walker turns a shoulder to pass those who do not go their way, and at which they push
/// through to any free place, or failing that to any place that is not packed.
constexpr uint8_t kShouldering = 4;
constexpr uint8_t kPushing = 12;
constexpr uint8_t kBarging = 24;
constexpr uint8_t kTurningBack = 10;
constexpr float kShoulderM = 0.34F;
/// A score is in metres of progress. These are the cost of a metre aside, and the least gain that is worth seeking.
constexpr float kAsideCost = 0.25F;
constexpr float kGoodEnough = 0.2F;

/// The worth of getting `metres` further. Beyond a few steps, a longer leg only saves a decision.
float worth_of(float metres) { return std::min(metres, 2.5F) + 0.15F * metres; }

}  // namespace

LegFitter::LegFitter(const city::GroundMap& ground, const ProximityGrid& proximity, float room_m, Walker& walker,
                     const LocalAvoidance::Decider& decider)
    : ground_(ground),
      proximity_(proximity),
      points_per_m_(Point::kPerCell / ground.frame().cell_m),
      room_m_(room_m),
      walker_(walker),
      decider_(decider),
      length_m_(length(walker.leg.from.step_to(walker.leg.to)) / points_per_m_),
      ahead_(walker.leg.from.step_to(walker.leg.to) / (length_m_ * points_per_m_)),
      reach_m_(length_m_),
      speed_m_s_(1000 * length_m_ / static_cast<float>(walker.leg.duration_ms)) {}

void LegFitter::fit(const Party& party) {
  constexpr size_t kCourteousSteps = 5;
  look_round();
  const int near = neighbours_.count_near(ahead_ * (kSensedM / 2), kSensedM);
  const float share = kSpeedShares[std::min<size_t>(near, kSpeedShares.size() - 1)];
  speed_m_s_ *= share;
  reach_m_ = std::min(reach_m_, std::max(length_m_ * share, 2.0F));
  // A queue that widens to the left fills the other lane, and then neither side can move.
  left_cost_ = kAsideCost + 0.3F * static_cast<float>(near);
  if (neighbours_.size() >= kPacked)
    most_near_ = std::clamp(neighbours_.count_bound_for({}, kSensedM) - (party.size - 1), kPacked, kCrushed);
  choose_lane();

  const float body_m = std::min(room_m_, kBodyM);
  if (near <= kMostForCourtesy && decider_.held_up == 0 && room_m_ > body_m)
    search({room_m_}, 0.7F * worth_of(reach_m_), kCourteousSteps);
  if (!best_)
    search({body_m, decider_.held_up < kShouldering ? body_m : std::min(body_m, kShoulderM), ahead_}, -1, SIZE_MAX);
  if (decider_.held_up >= kPushing && (!best_ || dot(best_->end, ahead_) < 2 * kShortestStepM)) push_through();
  if (!best_) return wait();
  take(*best_);
  if (party.size > 1 && !party.is_tour() && neighbours_.size() > 0) bar_formations(party);
}

bool LegFitter::gather(Vec2 from, Vec2 to, float within_m) {
  return sees_all_ = proximity_.gather({walker_.leg, decider_.leader, decider_.now}, point_at(from), point_at(to),
                                       within_m, neighbours_);
}

/// In a dense crowd one sees less far ahead.
void LegFitter::look_round() {
  constexpr float kHeldUpReachM = 3;
  if (decider_.held_up > 0) reach_m_ = std::min(reach_m_, kHeldUpReachM);
  float within_m = kSidestepM + kBodyM;
  for (;; reach_m_ = std::min(reach_m_, std::max(reach_m_ / 2, 1.0F)), within_m *= 0.75F) {
    if (gather({}, ahead_ * reach_m_, within_m) || within_m < 1) return;
  }
}

/// Goes with the flow and keeps right, so far as to have all who come the other way on the left.
void LegFitter::choose_lane() {
  constexpr float kOwnWayMS = 6;  // The weight of the walker's own direction, against the others' velocities.
  constexpr float kLaneGapM = 0.75F;
  constexpr float kOncomingCost = 2;
  const Leg& leg = walker_.leg;
  const bool has_set_end =
      leg.road == Leg::Road::to_kerb ||
      (leg.is_guided ? walker_.to_mark.x == 0 && walker_.to_mark.y == 0 : walker_.activity != Activity::strolling);
  if (has_set_end && reach_m_ == length_m_) return;
  const Vec2 flow = unit(neighbours_.flow_along(ahead_) + ahead_ * kOwnWayMS);
  const float edge_m = neighbours_.oncoming_edge_m(flow, reach_m_ + 5, kSidestepM);
  const float least_m = reach_m_ > 3 && neighbours_.count_near({}, 3) < 3 ? kKeepRightM : 0;
  flow_m_ = reach_m_ * dot(flow, right_of(ahead_)) / dot(flow, ahead_);
  lane_m_ = flow_m_ + std::min(std::clamp(edge_m + kLaneGapM, least_m, kSidestepM), 0.4F * reach_m_);
  left_cost_ += edge_m > -kSidestepM ? kOncomingCost : 0;
}

void LegFitter::search(const Neighbours::Room& room, float least_score, size_t sidesteps) {
  constexpr float kWhole = Leg::kLongestM;
  // They are aside from the lane, and the best come first.
  static constexpr std::array<Step, 19> kSidesteps{{{kWhole, 0},
                                                    {kWhole, 0.6F},
                                                    {kWhole, -0.5F},
                                                    {kWhole, -1.1F},
                                                    {kWhole, 0, 0.82F},
                                                    {3.5F, 0.7F},
                                                    {3.5F, -0.7F},
                                                    {kWhole, 0, 0.6F},
                                                    {1.8F, 0.7F},
                                                    {1.8F, -0.7F},
                                                    {2.2F, 1.4F},
                                                    {2.2F, -1.4F},
                                                    {1.5F, 0, 0.35F},
                                                    {0.8F, 0.5F, 0.8F},
                                                    {0.8F, -0.5F, 0.8F},
                                                    {0.5F, 0.9F, 0.8F},
                                                    {0.5F, -0.9F, 0.8F},
                                                    {0.1F, 0.55F, 0.6F},
                                                    {0.1F, -0.55F, 0.6F}}};
  to_beat_ = least_score;
  // A wall or the kerb may be in the way of the lane.
  for (const float lane_m : {lane_m_, (lane_m_ + flow_m_) / 2, flow_m_, 0.0F}) {
    if (lane_m != lane_m_ && lane_m != 0 && std::abs(lane_m - lane_m_) < 0.2F) continue;
    lane_m_ = lane_m;
    const Trial trial = trial_of({reach_m_, lane_m});
    if (weigh(trial, neighbours_.contact_s({}, trial.whole * (trial.speed_m_s / trial.way_m), room)) || lane_m == 0)
      break;
  }
  if (to_beat_ >= worth_of(reach_m_)) return;

  std::array<Trial, kSidesteps.size() + 4> trials;
  Neighbours::Trials legs;
  const auto offer = [&](const Step& step) __attribute__((always_inline)) {
    const Trial& trial = trials[legs.count] = trial_of(step);
    const Vec2 velocity = trial.whole * (trial.speed_m_s / trial.way_m);
    legs.east[legs.count] = velocity.x;
    legs.south[legs.count] = velocity.y;
    legs.count += score_of(step, 1) > to_beat_ ? 1 : 0;
  };
  for (const Step& step : std::span(kSidesteps).first(std::min(sidesteps, kSidesteps.size()))) {
    const float ahead_m = std::min(step.ahead_m, reach_m_);
    if (&step != kSidesteps.data()) offer({ahead_m, step.right_m + lane_m_ / reach_m_ * ahead_m, step.speed});
    if (step.right_m == 0 && lane_m_ != 0) offer({ahead_m, 0, step.speed});
  }
  neighbours_.find_contacts(legs, room);
  for (size_t i = 0; i < legs.count; ++i) weigh(trials[i], legs.contact_s[i]);
}

inline LegFitter::Trial LegFitter::trial_of(const Step& step) const {
  return {step, ahead_ * step.ahead_m + right_of(ahead_) * step.right_m, length(Vec2{step.ahead_m, step.right_m}),
          speed_m_s_ * step.speed};
}

inline float LegFitter::score_of(const Step& step, float share) const {
  const float off_lane_m = step.right_m - lane_m_ / reach_m_ * step.ahead_m;
  return worth_of(step.ahead_m * share) * (0.4F + 0.6F * step.speed) -
         share * std::max(off_lane_m * kAsideCost, -off_lane_m * left_cost_);
}

inline bool LegFitter::weigh(const Trial& trial, float contact_s) {
  constexpr float kShortOfContactM = 0.1F;
  const float free_m = contact_s * trial.speed_m_s;
  const bool is_free = free_m >= trial.way_m;
  const float share = is_free ? 1 : (free_m - kShortOfContactM) / trial.way_m;
  const float score = score_of(trial.step, share);
  if (score <= to_beat_ || (!is_free && free_m < kShortOfContactM + kShortestStepM)) return true;
  const Vec2 end = trial.whole * share;
  const float seconds = trial.way_m * share / trial.speed_m_s;
  if (!has_room_at(end, seconds)) return true;
  const bool is_whole = is_free && trial.step.ahead_m == length_m_;
  if (trial.step.right_m != 0 ? !can_sidestep_to(end) : !is_whole && !can_stop_at(end)) return false;
  best_ = {end, seconds, is_whole};
  to_beat_ = score + kGoodEnough;
  return true;
}

/// Bodies give, and people make way, so no knot holds anybody for ever. This is the one leg that ignores who is on it.
void LegFitter::push_through() {
  constexpr float kProbeM = 0.7F;
  const float speed_m_s = std::max(speed_m_s_, 0.8F);
  const bool may_barge = decider_.held_up >= kBarging && walker_.leg.road != Leg::Road::to_kerb;
  // Those who go the same way are a queue, which is jumped only in the end.
  const float queue_m = decider_.held_up >= kBarging
                            ? length_m_
                            : speed_m_s * neighbours_.contact_s({}, ahead_ * speed_m_s, {kShoulderM, 0, ahead_});
  for (float metres = kProbeM; metres < std::min(length_m_, queue_m) + kProbeM; metres += kProbeM) {
    const bool is_whole = metres >= length_m_;
    const Vec2 end = ahead_ * std::min(metres, length_m_);
    const float seconds = length(end) / speed_m_s;
    if (metres > reach_m_) {
      reach_m_ = metres + 2 * kProbeM;
      if (!gather(end, ahead_ * (reach_m_ + kProbeM), kSensedM)) {
        reach_m_ = metres;
        if (!gather(end, end, kSensedM)) continue;
      }
    }
    if ((is_whole || can_stop_at(end)) && (has_room_at(end, seconds) || (is_whole && may_barge && can_barge_to(end)))) {
      best_ = {end, seconds, is_whole};
      return;
    }
  }
}

bool LegFitter::can_barge_to(Vec2 end) const {
  // On a narrow pavement the sensed disc is mostly wall and road, and its count would allow a heap.
  constexpr int kMostTouching = 6;
  return neighbours_.count_bound_for(end, kSensedM / 2) < kMostTouching &&
         is_sparse_at(end, kCrushed - walker_.party_size / 2);
}

bool LegFitter::has_room_at(Vec2 end, float seconds) const {
  return !neighbours_.is_taken(end, seconds, seconds + kMomentS, std::min(room_m_, kBodyM - 0.01F)) &&
         (neighbours_.size() < kPacked || is_sparse_at(end, most_near_));
}

/// `neighbours_` may hold only a part of the disc about `end`, so one that is anywhere near full is counted afresh.
bool LegFitter::is_sparse_at(Vec2 end, int most) const {
  const int seen = neighbours_.count_bound_for(end, kSensedM);
  return seen < most && ((sees_all_ && seen < kSparse) ||
                         may_join(proximity_, {walker_.leg, decider_.leader, decider_.now}, point_at(end), end, most));
}

/// Whether the way to `end` is paved and, on a guided leg, leaves the route's mark in sight. Someone whose route leads
/// over grass or bare ground may step aside on that too, or all who go that way would be held in one file.
bool LegFitter::can_sidestep_to(Vec2 end) const {
  using city::Ground;
  constexpr city::GroundSet kUnpaved{Ground::park, Ground::open};
  constexpr city::GroundSet kPavedOrNot{Ground::pavement,  Ground::path, Ground::square,
                                        Ground::underpass, Ground::park, Ground::open};
  const Leg& leg = walker_.leg;
  const Point to = point_at(end);
  const city::GroundSet aside = ground_along(ground_, leg.level, leg.from, to);
  if (!leg.is_guided || leg.road == Leg::Road::to_kerb) return aside.is_within(kPaved);
  if (!aside.is_within(kPavedOrNot)) return false;
  const city::GroundSet onward = ground_along(ground_, leg.level, to, walker_.to_mark.after(leg.to));
  if (aside.is_within(kPaved) && onward.is_within(city::kFootways)) return true;
  return onward.is_within(kPavedOrNot) && ground_along(ground_, leg.level, leg.from, leg.to).meets(kUnpaved);
}

/// Under a bridge, a wanderer knows their level only by the ground where they stop.
bool LegFitter::can_stop_at(Vec2 end) const {
  const city::Ground ground = ground_.at(walker_.leg.level, point_at(end).cell());
  return city::kWalkable.has(ground) &&
         (walker_.leg.level == city::Level::top || ground == city::Ground::underpass || walker_.leg.is_guided);
}

void LegFitter::take(const Choice& choice) {
  // A short step is taken slowly. That keeps a dense crowd shuffling, where it would stop and start in waves.
  constexpr float kShuffleS = 1.1F;
  Leg& leg = walker_.leg;
  const bool is_as_wanted = choice.is_whole && std::abs(cross(ahead_, choice.end)) < 0.01F;
  end_leg_at(is_as_wanted ? leg.to : point_at(choice.end), std::max(choice.seconds, choice.is_whole ? 0 : kShuffleS));
  if (!choice.is_whole) leg.road = Leg::Road::clear;
  const float progress_m = dot(choice.end, ahead_);
  const int before = decider_.held_up;
  const int held_up =
      progress_m >= 2 ? (before >= kPushing ? before / 2 : 0)
                      : (progress_m >= 0.2F || choice.is_whole ? before - (progress_m >= 0.6F ? 6 : 3) : before + 2);
  leg.held_up = static_cast<uint8_t>(std::clamp(held_up, 0, UINT8_MAX));
}

void LegFitter::wait() {
  constexpr float kSecondRowM = 2.5F;
  constexpr float kReactionS = 0.1F;
  constexpr float kLongestS = 4;
  Leg& leg = walker_.leg;
  // Those just behind the front row at a kerb wait for the traffic too, and cross from where they are.
  if (length_m_ > kSecondRowM) leg.road = Leg::Road::clear;
  // The next look comes just after that of whoever is in front.
  const float least_s = std::min(0.25F + 0.03F * static_cast<float>(decider_.held_up), 2.0F);
  const float front_s = neighbours_.first_arrival_s(ahead_ * 0.55F, kBodyM, least_s - kReactionS);
  end_leg_at(leg.from,
             front_s < kLongestS ? front_s + kReactionS : least_s + walker_.random.between(0, 3 * kReactionS));
  leg.held_up = static_cast<uint8_t>(std::min(decider_.held_up + 2, UINT8_MAX));
  if (walker_.activity == Activity::strolling && leg.road == Leg::Road::clear &&
      leg.held_up / kTurningBack != decider_.held_up / kTurningBack)
    walker_.heading = geo::turned(walker_.heading, geo::kHalfTurn);
}

/// Two who decide in the same tick cannot see each other's choice, so the leg is made to end in a tick of its own.
void LegFitter::end_leg_at(Point to, float seconds) {
  constexpr float kWithinM = 3;
  constexpr int kMostTicks = 4;
  Leg& leg = walker_.leg;
  if (leg.is_guided) walker_.to_mark = Offset::between(to, walker_.to_mark.after(leg.to));
  leg.to = to;
  leg.duration_ms =
      static_cast<uint16_t>(std::clamp<float>(1000 * seconds + 0.5F, kTickMs, Leg::kLongestMs - kMostTicks * kTickMs));
  const TimeMs tick = leg.end() - (leg.end() - decider_.now) % kTickMs;
  const uint32_t busy = neighbours_.arrivals_near(leg.from.step_to(to) / points_per_m_, kWithinM,
                                                  static_cast<float>(tick - leg.start - 1) / 1000, kTickMs / 1000.0F);
  leg.duration_ms += static_cast<uint16_t>(kTickMs * std::min(std::countr_one(busy), kMostTicks));
}

/// Rules out the formations in which a companion would walk into a stranger, and those for which the leader would have
/// to slow down, as the leg fits only at the speed that was tried.
void LegFitter::bar_formations(Party party) {
  constexpr float kCompanionRoomM = 0.5F;
  constexpr float kMostSlowing = 1.1F;
  Leg& leg = walker_.leg;
  const auto is_free = [&](Formation formation) {
    party.formations[0] = formation;
    const float seconds = static_cast<float>(party.paced(leg).duration_ms) / 1000;
    if (formation.kind == Formation::Kind::abreast &&
        1000 * seconds > kMostSlowing * static_cast<float>(leg.duration_ms))
      return false;
    for (int rank = 1; rank < party.size; ++rank) {
      const Leg own = party.leg_of(rank, leg);
      const Vec2 from = leg.from.step_to(own.from) / points_per_m_;
      const Vec2 end = leg.from.step_to(own.to) / points_per_m_;
      if (neighbours_.contact_s(from, (end - from) / seconds, {kCompanionRoomM}) < seconds ||
          neighbours_.is_taken(end, seconds, seconds + kMomentS, kCompanionRoomM))
        return false;
    }
    return true;
  };
  if (leg.from == leg.to) return;
  if (!is_free(Party::abreast(leg, 1, points_per_m_))) leg.barred |= Leg::kToRight;
  if (!is_free(Party::abreast(leg, -1, points_per_m_))) leg.barred |= Leg::kToLeft;
  if (!is_free(party.in_file(leg, points_per_m_))) leg.barred |= Leg::kInFile;
}

}  // namespace parisians::sim
