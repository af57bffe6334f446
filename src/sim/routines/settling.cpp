// Routines: putting everyone where their day has them, without living through the hours before.

#include <ranges>

#include "parisians/sim/routines/routines.hpp"

namespace parisians::sim {

using geo::Vec2;
using people::Household;
using people::Purpose;
using people::Trip;

namespace {

/// A point on a footway near `wanted`, in the given component of the walking network, with the way that it runs.
std::optional<std::pair<Point, Vec2>> footway_near(const city::City& city, Vec2 wanted, uint16_t component,
                                                   float spread_m, base::Random& random) {
  constexpr int kTries = 12;
  constexpr float kScatterCells = 16;
  const city::Walkways& ways = city.walkways;
  for (int tries = 0; tries < kTries && !ways.nodes.empty(); ++tries) {
    const Vec2 aside = Vec2{random.between(-1, 1), random.between(-1, 1)} * (spread_m * static_cast<float>(tries));
    const size_t cell = ways.grid.cell(wanted + aside);
    const uint32_t count = ways.first_in_cell[cell + 1] - ways.first_in_cell[cell];
    if (count == 0) continue;
    const city::WalkNode& node = ways.nodes[ways.first_in_cell[cell] + random.below(count)];
    if (node.component != component || node.link_count == 0) continue;
    const city::WalkLink& link = ways.links[node.first_link + random.below(node.link_count)];
    const Vec2 step = node.at.step_to(ways.nodes[link.to].at);
    const Vec2 along = step * (random.unit() / 2);
    const Point at{node.at.x + geo::round_int(along.x), node.at.y + geo::round_int(along.y)};
    const city::Ground ground = city.ground.at(city::Level::top, at.cell());
    if (link.level != city::Level::top || !kPaved.has(ground) || ground == city::Ground::underpass) continue;
    if (ground != city::Ground::square) return std::pair(at, step);
    // A crowd that kept to the links would draw the network's lattice on the square.
    const Vec2 off = Vec2{random.between(-1, 1), random.between(-1, 1)} * (kScatterCells * Point::kPerCell);
    const Point scattered{at.x + geo::round_int(off.x), at.y + geo::round_int(off.y)};
    return std::pair(is_clear(city.ground, link.level, at, scattered, kPaved) ? scattered : at, off);
  }
  return std::nullopt;
}

/// The first point out of `box` on the way from `at` to `goal`, or else `at`.
Vec2 onward_past(const geo::Box& box, Vec2 at, Vec2 goal) {
  constexpr float kStepM = 40;
  while (box.contains(at) && !box.grown(kStepM).contains(goal)) at += unit(goal - at) * kStepM;
  return at;
}

}  // namespace

void Routines::settle(geo::ClockS clock, TimeMs now, base::ThreadPool& pool) {
  constexpr uint32_t kBatch = 2048;
  clock_ = clock;
  now_ = now;
  for (auto leader = static_cast<uint32_t>(outings_.size()); leader-- > walkers_.fixed();) {
    if (walkers_.companions_of(leader).members != 0) release(leader);
  }
  const uint32_t households = census_->households();
  const std::vector<uint32_t> numbers = census_->households_by_place();
  std::vector<std::vector<Start>> batches((households + kBatch - 1) / kBatch);
  std::vector<int32_t> sleep_s(households);
  pool.for_each(batches.size(), 1, [&](size_t batch) {
    people::DayPlan plan;
    for (const uint32_t number : numbers | std::views::drop(batch * kBatch) | std::views::take(kBatch))
      sleep_s[number] = static_cast<int32_t>(catch_up(number, plan, batches[batch]) - clock);
    for (Start& start : batches[batch]) place(start);
  });
  alarms_ = AlarmClock(households, clock);
  for (uint32_t number = 0; number < households; ++number) alarms_.set(number, clock + sleep_s[number]);
  for (std::vector<Start>& starts : batches) {
    for (const Start& start : std::exchange(starts, {})) begin(start);
  }
  gather_onlookers(true);
  place_regulars();
}

/// Sets a household's progress to what it would be, and lists its parties that would be out. Returns when its next
/// trip is due. Safe in parallel for different households.
geo::ClockS Routines::catch_up(uint32_t number, people::DayPlan& plan, std::vector<Start>& starts) {
  const Household household = census_->household(number);
  Progress& progress = progress_[number] = {geo::day_of(clock_)};
  const auto time_s = [&] { return clock_ - geo::midnight_of(progress.day); };
  const auto is_under_way = [&](const Trip& trip) { return trip.arrive_s > time_s(); };
  const bool may_be_out_late = time_s() + geo::kDayS < people::DayPlan::kLatestEndS;
  progress.day -= may_be_out_late ? 1 : 0;
  plan_day(*census_, household, progress.day, plan, static_cast<int>(time_s()));
  if (may_be_out_late && std::ranges::none_of(plan.trips, is_under_way)) {
    ++progress.day;
    plan_day(*census_, household, progress.day, plan, static_cast<int>(time_s()));
  }

  const geo::ClockS midnight = geo::midnight_of(progress.day);
  for (size_t i = 0; i < plan.trips.size(); ++i) {
    const Trip& trip = plan.trips[i];
    if (trip.leave_s > time_s()) return midnight + std::min(trip.leave_s, plan.cut_s.value_or(INT32_MAX));
    progress.count_as_begun(i, trip.members);
    const bool waits_outside =
        !trip.ends_in_ride && (is_outdoor(trip.purpose) || is_at_table(trip.purpose) || trip.purpose == Purpose::bread);
    if (!is_under_way(trip) && !waits_outside) continue;
    if (const auto off = called_off(household, plan, progress.day, i)) {
      progress.count_as_begun(off->second, trip.members);
      continue;
    }
    const Outing outing = sheltered(household, outing_of(plan, i, progress.day));
    if (outing.until_s > time_s()) starts.push_back({household, outing, {}, 0, !is_under_way(trip)});
  }
  if (plan.cut_s) return midnight + *plan.cut_s;
  progress = {progress.day + 1};
  return std::max(clock_, geo::midnight_of(progress.day));
}

/// Someone on their way is put near the straight line, as searching every route would hold up the start for seconds.
void Routines::place(Start& start) const {
  const Trip& trip = start.outing.trip;
  const people::Site from = census_->sites()[trip.from];
  const people::Site to = census_->sites()[trip.to];
  base::Random random(start.household.number, static_cast<uint64_t>(clock_));
  const auto gone_s = static_cast<float>(clock_ - start.outing.clock(trip.leave_s));
  const float share = start.has_arrived ? 1 : gone_s / static_cast<float>(trip.arrive_s - trip.leave_s);
  const float roam_m = start.has_arrived ? 0.6F * static_cast<float>(trip.roam_m) : 0;
  Vec2 wanted = lerp(from.at, to.at, share) + Vec2{random.between(-1, 1), random.between(-1, 1)} * roam_m;
  if (!start.has_arrived && shuns_opening_view(start.household))
    wanted = onward_past(people::Sites::opening_view_of(city_).grown(60), wanted, to.at);
  const bool is_at_door = start.has_arrived && roam_m < 10;
  const auto footway =
      is_at_door ? std::nullopt : footway_near(city_, wanted, to.component, start.has_arrived ? 2 : 8, random);
  start.at = footway ? footway->first : census_->sites().door_of(share < 0.5F ? trip.from : trip.to).step;
  const Vec2 onward = start.has_arrived ? Vec2{random.between(-1, 1), random.between(-1, 1)} : to.at - wanted;
  start.heading =
      geo::heading_of(footway ? footway->second * (dot(footway->second, onward) < 0 ? -1.0F : 1.0F) : onward);
}

void Routines::begin(const Start& start) {
  constexpr float kOpeningViewM = 400;
  const Goal goal = goal_of(start.outing, start.household.number);
  const auto venue = venue_of(start.outing.trip, start.household.number);
  if (start.has_arrived && goal.stay == Goal::Stay::go_in && !(venue && errands_.has_free_slot(*venue))) return;
  const uint32_t leader = admit(start.household, start.outing, start.at);
  walkers_.set_off(leader, start.heading);
  if (!start.has_arrived) {
    const bool is_in_view = distance(to_map(city_.ground.frame(), start.at), city_.about.home_m) < kOpeningViewM;
    errands_.send_to(leader, goal, venue, is_in_view || walkers_.leaders()[leader].id < config::kMostFeatured);
  } else if (!errands_.start_at(leader, goal, venue)) {
    release(leader);
  }
}

}  // namespace parisians::sim
