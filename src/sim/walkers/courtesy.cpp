#include "parisians/sim/walkers/courtesy.hpp"

namespace parisians::sim {

using geo::Vec2;

namespace {

constexpr float kKeepRightM = 0.4F;
/// How far a leg's end may be moved, and so how far about it strangers matter.
constexpr float kSidestepM = 1.7F;

Leg leg_of(int rank, const Party& party, Leg leg) {
  leg.from = party.formations[1].place_of(rank, leg.from);
  leg.to = party.formations[0].place_of(rank, leg.to);
  return leg;
}

Vec2 velocity(const Leg& leg) {
  return leg.from.step_to(leg.to) / static_cast<float>(std::max<int>(leg.duration_ms, 1));
}

/// The least distance between two legs while both last, in Point's units. Two who start close and part do not count:
/// nothing can mend that.
float closest(const Leg& own, const Leg& other) {
  const TimeMs start = std::max(own.start, other.start);
  // Whoever stands may well go on standing, and whoever walks needs a moment to turn aside.
  constexpr TimeMs kMomentMs = 900;
  const auto lasts_ms =
      static_cast<float>((other.from == other.to ? own.end() : std::min(own.end(), other.end())) + kMomentMs - start);
  const Vec2 apart = own.from.step_to(other.from) + velocity(other) * static_cast<float>(start - other.start) -
                     velocity(own) * static_cast<float>(start - own.start);
  const Vec2 closing = velocity(other) - velocity(own);
  if (lasts_ms <= 0) return 1e9F;
  const float soonest_ms = std::min(lasts_ms, 250.0F);
  return length(apart + closing * std::clamp(-dot(apart, closing) / std::max(dot(closing, closing), 1e-9F), soonest_ms,
                                             lasts_ms));
}

}  // namespace

Courtesy::Crowd::Crowd(const Walkers& walkers, uint32_t id, const Leg& leg, const Party& own)
    : per_m_(walkers.points_per_m()) {
  constexpr float kOthersHalfLegM = 4.5F;
  constexpr int kMostVisited = 96;
  const auto reach = static_cast<int32_t>((kOthersHalfLegM + 1) * per_m_);
  const Point low{std::min(leg.from.x, leg.to.x) - reach, std::min(leg.from.y, leg.to.y) - reach};
  const Point high{std::max(leg.from.x, leg.to.x) + reach, std::max(leg.from.y, leg.to.y) + reach};
  int visited = 0;
  walkers.index().near_while(low, high, [&](uint32_t other) {
    const Walker& stranger = walkers.all()[other];
    if (other == id || stranger.activity >= Activity::going_in || stranger.leg.level != leg.level)
      return ++visited < kMostVisited;
    const float wary_m =
        1 + kSidestepM + 0.8F * static_cast<float>(std::min<int>(own.size, 3) + stranger.party_size - 2);
    if (closest(leg, stranger.leg) < wary_m * per_m_) {
      for (int rank = 0; rank < stranger.party_size && count_ < kMost; ++rank)
        legs_[count_++] = rank == 0 ? stranger.leg : leg_of(rank, walkers.party_of(other), stranger.leg);
    }
    return ++visited < kMostVisited && count_ < kMost;
  });
}

float Courtesy::Crowd::clearance_m(const Leg& leg, const Party& own, float enough_m) const {
  float least = enough_m * per_m_;
  for (int rank = 0; rank < own.size && count_ > 0; ++rank) {
    const Leg mine = leg_of(rank, own, leg);
    for (const Leg& other : std::span(legs_).first(count_)) least = std::min(least, closest(mine, other));
  }
  return least / per_m_;
}

/// A share of the leg, with its end moved to the right, if that is on the footway and still sees where it was going.
std::optional<Leg> Courtesy::shifted(const Walker& walker, float share, float right_m) const {
  Leg leg = walker.leg;
  const Vec2 step = leg.from.step_to(leg.to);
  const Vec2 moved = step * share + right_of(unit(step)) * (right_m * walkers_.points_per_m());
  leg.to = {leg.from.x + geo::round_int(moved.x), leg.from.y + geo::round_int(moved.y)};
  leg.duration_ms = static_cast<uint16_t>(
      std::clamp<float>(static_cast<float>(leg.duration_ms) * length(moved) / length(step), kTickMs, Leg::kLongestMs));
  if (!is_clear(ground_, leg.level, leg.from, leg.to, kPaved)) return std::nullopt;
  if (leg.is_guided && !is_clear(ground_, leg.level, leg.to, walker.from_door.after(walker.leg.to), city::kFootways))
    return std::nullopt;
  return leg;
}

void Courtesy::give_room(uint32_t id, Walker& walker, Party& party) const {
  struct Sidestep {
    float share;
    float right_m;
  };
  // To the right first, so that two streams sort themselves into lanes.
  constexpr std::array<Sidestep, 16> kSidesteps{{{1, 0.9F},
                                                 {1, -0.5F},
                                                 {0.55F, 0.9F},
                                                 {0.55F, -0.9F},
                                                 {1, kSidestepM},
                                                 {1, -kSidestepM},
                                                 {0.3F, 0.8F},
                                                 {0.3F, -0.8F},
                                                 {0.55F, kSidestepM},
                                                 {0.55F, -kSidestepM},
                                                 {0.55F, 0.45F},
                                                 {0.55F, -0.45F},
                                                 {0.15F, 0.7F},
                                                 {0.15F, -0.7F},
                                                 {0.2F, 0.35F},
                                                 {0.2F, -0.35F}}};
  const float length_m = length(walker.leg.from.step_to(walker.leg.to)) / walkers_.points_per_m();
  if (room_m_ == 0 || length_m < 0.5F || walker.activity == Activity::seeking_door ||
      walker.activity >= Activity::going_in)
    return;
  const bool is_last_steps = walker.leg.is_guided && walker.from_door.x == 0 && walker.from_door.y == 0;

  const Crowd crowd(walkers_, id, walker.leg, party);
  Walker best = walker;
  float most_m = -1;
  const auto is_good = [&](const std::optional<Leg>& leg, bool in_file) {
    if (!leg) return false;
    Walker trial = walker;
    trial.leg = *leg;
    Party formed = party;
    if (party.size > 1) formed.form(ground_, trial, in_file);
    const float clear_m = crowd.clearance_m(formed.paced(*leg), formed, room_m_);
    if (clear_m > most_m + 0.03F) {
      most_m = clear_m;
      best = trial;
      best.leg.in_file = in_file;
    }
    return most_m >= 0.9F * room_m_;
  };
  const auto search = [&] {
    if ((!is_last_steps && length_m > 3 && is_good(shifted(walker, 1, kKeepRightM), false)) ||
        is_good(walker.leg, false))
      return;
    if (party.size > 1 && is_good(walker.leg, true)) return;
    for (const Sidestep step : kSidesteps) {
      const auto leg = length_m > 1.5F ? shifted(walker, step.share, step.right_m) : std::nullopt;
      if (is_good(leg, false) || (party.size > 1 && is_good(leg, true))) return;
    }
    // With no room to pass, they fall in behind.
    for (const int fifths : {6, 8, 12}) {
      Leg slower = walker.leg;
      slower.duration_ms = static_cast<uint16_t>(std::min(slower.duration_ms * fifths / 5, Leg::kLongestMs));
      if (is_good(slower, true)) return;
    }
  };
  search();
  best.from_door = Offset::between(best.leg.to, walker.from_door.after(walker.leg.to));
  walker = best;
}

std::optional<Point> Courtesy::side_to_cross(uint32_t id, const Walker& walker, const Party& party) const {
  if (room_m_ == 0) return std::nullopt;
  const Crowd crowd(walkers_, id, walker.leg, party);
  Party closed_up = party;
  closed_up.formations[0] = {};
  float most_m = crowd.clearance_m(walker.leg, closed_up, room_m_);
  std::optional<Point> best;
  for (const float right_m : {0.9F, -0.9F, kSidestepM, -kSidestepM}) {
    if (most_m >= 0.9F * room_m_) break;
    Leg leg = walker.leg;
    const Vec2 aside = right_of(unit(leg.from.step_to(leg.to))) * (right_m * walkers_.points_per_m());
    leg.to = {leg.to.x + geo::round_int(aside.x), leg.to.y + geo::round_int(aside.y)};
    const float clear_m = crowd.clearance_m(leg, closed_up, room_m_);
    if (clear_m < most_m + 0.05F ||
        ground_.at(leg.level, leg.to.cell()) != ground_.at(leg.level, walker.leg.to.cell()) ||
        !is_clear(ground_, leg.level, leg.from, leg.to, city::kWalkable) ||
        !is_clear(ground_, leg.level, leg.to, walker.leg.to, city::kFootways))
      continue;
    most_m = clear_m;
    best = leg.to;
  }
  return best;
}

}  // namespace parisians::sim
