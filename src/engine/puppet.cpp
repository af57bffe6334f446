#include "parisians/engine/puppet.hpp"

namespace parisians::engine {

using messages::PuppetOrder;

namespace {

constexpr double kLeastTravelS = 0.25;
constexpr double kLongestTravelS = 10;
constexpr double kTurnS = 0.4;

/// The longest move in `seconds` that is interpolated; a longer move teleports. The limit is generous, because a
/// phone's GPS fix jitters by metres.
double reach_m(messages::PuppetKind kind, double seconds) {
  constexpr std::array kFastestM_S{12.0, 90.0, 50.0, 30.0, 50.0};
  return 5 + kFastestM_S[static_cast<size_t>(kind)] * std::max(seconds, 0.5);
}

}  // namespace

Puppet::Puppet(uint32_t number, const PuppetOrder& first, double given_s)
    : view_{.number = number, .id = first.id},
      from_{first.at, first.height_m, first.heading.value_or(0)},
      to_(from_),
      given_s_(given_s) {
  obey(first, given_s);
}

void Puppet::obey(const PuppetOrder& order, double given_s) {
  if (order.remove) {
    removed_s_ = removed_s_.value_or(given_s);
    return;
  }
  removed_s_.reset();
  view_.kind = order.kind.value_or(view_.kind);
  if (!order.name.empty()) view_.name = order.name;

  // The move lasts until the next order is expected, so a steady stream gives smooth motion. The estimate is capped by
  // the previous gap, so one long pause does not slow the puppet. At slow update rates the move ends 15% early, so that
  // each position is actually reached.
  const double gap_s = std::max(given_s - given_s_, 0.0);
  const double rhythm_s = std::min({gap_s, std::max(1.5 * last_gap_s_, kLeastTravelS), kLongestTravelS});
  from_ = place_at(given_s);
  travel_s_ = order.travel_s.value_or(rhythm_s > 0.45 ? 0.85 * rhythm_s : rhythm_s);
  last_gap_s_ = gap_s;
  given_s_ = given_s;

  const geo::Vec2 step = order.at - to_.at;
  to_ = {order.at, order.height_m, order.heading.value_or(length(step) > 0.02F ? geo::heading_of(step) : to_.heading)};
  if (length(step) <= reach_m(view_.kind, travel_s_)) return;
  from_ = to_;
  track_.clear();
}

Puppet::Place Puppet::place_at(double time_s) const {
  const auto share_of = [&](double span_s) {
    return time_s >= given_s_ + span_s || span_s == 0 ? 1
                                                      : geo::clamp01(static_cast<float>((time_s - given_s_) / span_s));
  };
  const float share = share_of(travel_s_);
  if (share == 1) return to_;
  const float turn =
      static_cast<float>(geo::turn_between(from_.heading, to_.heading)) * share_of(std::min(travel_s_, kTurnS));
  return {lerp(from_.at, to_.at, share), from_.height_m + (to_.height_m - from_.height_m) * share,
          geo::turned(from_.heading, geo::round_int(turn))};
}

void Puppet::move(double now_s, sim::TimeMs time, double stay_s) {
  constexpr double kLateUpdateS = 0.3;
  const Place place = place_at(now_s);
  view_.at = place.at;
  view_.facing = geo::direction(place.heading);
  view_.height_m = view_.kind == messages::PuppetKind::bird ? std::max(place.height_m, 0.0F) : 0;
  view_.is_moving = from_.at != to_.at && now_s < given_s_ + 1.2 * travel_s_ + kLateUpdateS;
  const double fades_s = removed_s_.value_or(stay_s > 0 ? given_s_ + travel_s_ + stay_s : now_s);
  view_.shown = geo::clamp01(static_cast<float>(1 - (now_s - fades_s) / messages::kPuppetFadeS));
  leave_track(time);
}

/// Appends the current position to `track_`. The newest segment stays exact, because new footprints are laid along it.
/// Older segments are merged, as they serve only to rebuild a trail.
void Puppet::leave_track(sim::TimeMs time) {
  constexpr sim::TimeMs kMergedMs = 1500;
  if (!track_.empty()) {
    // Do not record the wait for the next order as a stop, which would draw both feet side by side.
    const bool waits = view_.is_moving && track_.back().at == view_.at;
    if (time <= track_.back().time || waits) return;
  }
  if (const size_t count = track_.size(); count >= 3) {
    const auto stands = [&](size_t end) { return track_[end].at == track_[end - 1].at; };
    if (stands(count - 1) == stands(count - 2) &&
        (stands(count - 1) || track_[count - 1].time - track_[count - 3].time <= kMergedMs))
      track_.erase(track_.end() - 2);
  }
  if (track_.size() == messages::WalkerView::kLongestTrack) track_.erase(track_.begin());
  if (track_.empty()) track_.push_back({view_.at, time - sim::kTickMs});
  track_.push_back({view_.at, time});
}

messages::WalkerView Puppet::as_walker(sim::TimeMs time) const {
  messages::WalkerView walker{
      .id = view_.number,
      .leader = view_.number,
      .state = view_.is_moving ? messages::WalkerState::walking : messages::WalkerState::waiting,
      .at = view_.at,
      .facing = view_.facing,
      .shown = view_.shown};
  for (const Footfall& footfall : track_)
    walker.waypoints[walker.waypoint_count++] = {footfall.at, static_cast<float>(footfall.time - time) / 1000};
  return walker;
}

}  // namespace parisians::engine
