#include "parisians/sim/walkers/local_avoidance.hpp"

namespace parisians::sim {

using geo::Vec2;

namespace {

constexpr float kKeepRightM = 0.4F;
/// The furthest that a leg's end is moved sideways, and so how far from the leg strangers matter.
constexpr float kSidestepM = 1.7F;
/// When ProximityGrid::is_throng, only this many candidate legs are tried, and a party is steered as its leader alone
/// and forms up afterwards.
constexpr int kTrialsInThrong = 3;

/// A candidate leg: the share of the original length to walk, and how far to the right its end moves.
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

}  // namespace

LocalAvoidance::LocalAvoidance(const city::GroundMap& ground, const ProximityGrid& proximity,
                               const config::WorldSettings& settings)
    : ground_(ground), proximity_(proximity), points_per_m_(Point::kPerCell / ground.frame().cell_m) {
  configure(settings);
}

void LocalAvoidance::gather(const Leg& leg, const Party& party, Neighbours& neighbours) const {
  const float wary_m =
      proximity_.is_throng() ? 1.7F : 1 + kSidestepM + 0.8F * static_cast<float>(std::min<int>(party.size, 3) - 1);
  proximity_.gather(leg, wary_m * points_per_m_, neighbours);
}

float LocalAvoidance::clearance_m(const Neighbours& neighbours, const Leg& leg, const Party& party) const {
  float least = neighbours.clearance(leg);
  for (int rank = 1; rank < party.size; ++rank) least = std::min(least, neighbours.clearance(party.leg_of(rank, leg)));
  return std::min(room_m_, least / points_per_m_);
}

/// The first `share` of the leg, with its end moved `right_m` to the right.
Leg LocalAvoidance::shifted(Leg leg, float share, float right_m) const {
  const Vec2 step = leg.from.step_to(leg.to);
  const Vec2 moved = step * share + right_of(step) * (right_m * points_per_m_ / length(step));
  leg.to = {leg.from.x + geo::round_int(moved.x), leg.from.y + geo::round_int(moved.y)};
  leg.duration_ms = static_cast<uint16_t>(
      std::clamp<float>(static_cast<float>(leg.duration_ms) * length(moved) / length(step), kTickMs, Leg::kLongestMs));
  return leg;
}

/// Whether `instead` stays on paved ground and, on a guided leg, still has a line of sight to the route's mark.
bool LocalAvoidance::can_take(const Walker& walker, const Leg& instead) const {
  return instead.to == walker.leg.to ||
         (is_clear(ground_, instead.level, instead.from, instead.to, kPaved) &&
          (!instead.is_guided ||
           is_clear(ground_, instead.level, instead.to, walker.to_mark.after(walker.leg.to), city::kFootways)));
}

void LocalAvoidance::give_room(Walker& walker, const Party& party) const {
  const float length_m = length(walker.leg.from.step_to(walker.leg.to)) / points_per_m_;
  if (room_m_ == 0 || length_m < 0.5F || walker.activity == Activity::seeking_door || !is_outdoors(walker.activity))
    return;
  const bool is_last_steps = walker.leg.is_guided && walker.to_mark.x == 0 && walker.to_mark.y == 0;
  const bool as_party = party.size > 1 && !proximity_.is_throng();

  Neighbours neighbours;
  gather(walker.leg, party, neighbours);
  Leg best = walker.leg;
  float most_m = -1;
  int trials_left = proximity_.is_throng() ? kTrialsInThrong : INT32_MAX;
  const auto weigh = [&](const Leg& leg, const Party& formed) {
    const float clear_m = clearance_m(neighbours, formed.paced(leg), formed);
    // The ground is tested last, because that test costs the most.
    if (clear_m <= most_m + 0.03F || (!as_party && !can_take(walker, leg))) return;
    most_m = clear_m;
    best = leg;
  };
  const auto settles = [&](const Leg& leg) {
    if (!as_party) {
      weigh(leg, {});
    } else if (can_take(walker, leg)) {
      Walker trial = walker;
      for (const bool in_file : {false, true}) {
        if (most_m >= 0.9F * room_m_) break;
        trial.leg = leg;
        trial.leg.in_file = in_file;
        Party formed = party;
        formed.form(ground_, trial, in_file);
        weigh(trial.leg, formed);
      }
    }
    return most_m >= 0.9F * room_m_ || --trials_left == 0;
  };
  const auto search = [&] {
    if ((!is_last_steps && length_m > 3 && settles(shifted(walker.leg, 1, kKeepRightM))) || settles(walker.leg)) return;
    for (const Sidestep step : kSidesteps) {
      if (length_m > 1.5F && settles(shifted(walker.leg, step.share, step.right_m))) return;
    }
    // With no room to pass, slow down and follow.
    for (const int fifths : {6, 8, 12}) {
      Leg slower = walker.leg;
      slower.duration_ms = static_cast<uint16_t>(std::min(slower.duration_ms * fifths / 5, Leg::kLongestMs));
      if (settles(slower)) return;
    }
  };
  search();
  walker.to_mark = Offset::between(best.to, walker.to_mark.after(walker.leg.to));
  walker.leg = best;
}

std::optional<Point> LocalAvoidance::side_to_cross(const Walker& walker, const Party& party) const {
  if (room_m_ == 0 || proximity_.is_throng()) return std::nullopt;
  Neighbours neighbours;
  gather(walker.leg, party, neighbours);
  Party closed_up = party;
  closed_up.formations[0] = {};
  float most_m = clearance_m(neighbours, walker.leg, closed_up);
  std::optional<Point> best;
  for (const float right_m : {0.9F, -0.9F, kSidestepM, -kSidestepM}) {
    if (most_m >= 0.9F * room_m_) break;
    Leg leg = walker.leg;
    const Vec2 aside = right_of(unit(leg.from.step_to(leg.to))) * (right_m * points_per_m_);
    leg.to = {leg.to.x + geo::round_int(aside.x), leg.to.y + geo::round_int(aside.y)};
    const float clear_m = clearance_m(neighbours, leg, closed_up);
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
