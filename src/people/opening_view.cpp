// Census: how many regulars it takes to keep the opening view as full as it should be.

#include "parisians/people/day_plan.hpp"

namespace parisians::people {

using geo::Vec2;

namespace {

constexpr int kHalfHourS = geo::kHourS / 2;
/// Half the size of the opening view on a screen of 1920x1080.
constexpr Vec2 kFullViewM{125, 70};

/// The share of the line from `a` to `b` that lies in the view about the origin.
float share_of_line(Vec2 a, Vec2 b) {
  float from = 0;
  float to = 1;
  for (const auto& [start, end, half] : {std::tuple(a.x, b.x, kFullViewM.x), {a.y, b.y, kFullViewM.y}}) {
    const float run = std::abs(end - start) < 0.01F ? 0.01F : end - start;
    from = std::max(from, std::min((-half - start) / run, (half - start) / run));
    to = std::min(to, std::max((-half - start) / run, (half - start) / run));
  }
  return std::max(to - from, 0.0F);
}

/// The share of a square about `at` that lies in the view about the origin.
float share_of_square(Vec2 at, float half_m) {
  const auto share = [&](float middle, float half_view) {
    return std::max(std::min(middle + half_m, half_view) - std::max(middle - half_m, -half_view), 0.0F) / (2 * half_m);
  };
  return share(at.x, kFullViewM.x) * share(at.y, kFullViewM.y);
}

/// Sums the time that a sample of people spend out of doors, and the part of it that is in the opening view.
struct ViewGauge {
  void add(int from_s, int to_s, float people, float share_in_view) {
    for (int half = from_s / kHalfHourS; half * kHalfHourS < to_s; ++half) {
      const int overlap_s = std::min(to_s, (half + 1) * kHalfHourS) - std::max(from_s, half * kHalfHourS);
      outdoors[static_cast<size_t>(half) % outdoors.size()] += people * static_cast<float>(overlap_s) / kHalfHourS;
    }
    all_s += people * static_cast<float>(to_s - from_s);
    in_view_s += people * static_cast<float>(to_s - from_s) * share_in_view;
  }

  std::array<float, 48> outdoors{};
  float all_s = 1;
  float in_view_s = 0;
};

}  // namespace

/// Works out a Tuesday and a Saturday for a sample of the strangers. Too few of them pass through the view to give a
/// curve, so the whole city's curve is scaled by the view's share of both days.
void Census::gauge_opening_view() {
  constexpr uint32_t kMostSampled = 6000;
  constexpr int kTuesday = 5;
  constexpr int kSaturday = 2;
  const uint32_t strangers = households_ - own_households();
  // An odd stride takes in every size of household.
  const uint32_t stride = strangers / kMostSampled | 1U;
  const Vec2 middle = sites_.city().about.home_m;
  std::array<ViewGauge, 2> gauges;
  DayPlan plan;
  for (uint32_t index = 0; index < strangers; index += stride) {
    const Household sampled = household(own_households() + index);
    for (size_t which = 0; which < gauges.size() && !sampled.regular; ++which) {
      plan_day(*this, sampled, which == 0 ? kTuesday : kSaturday, plan);
      for (size_t i = 0; i < plan.trips.size(); ++i) {
        const Trip& trip = plan.trips[i];
        const auto people = static_cast<float>(std::popcount(without(trip.members, sampled.those(&Member::is_dog))));
        const Vec2 to = sites_[trip.to].at - middle;
        gauges[which].add(trip.leave_s, trip.arrive_s, people, share_of_line(sites_[trip.from].at - middle, to));
        if (trip.ends_in_ride || !(is_outdoor(trip.purpose) || is_at_table(trip.purpose))) continue;
        // About half of those who eat out find a seat outside.
        gauges[which].add(trip.arrive_s, plan.end_of_stay(i).value_or(trip.arrive_s),
                          is_at_table(trip.purpose) ? people / 2 : people,
                          share_of_square(to, 1 + 0.7F * static_cast<float>(trip.roam_m)));
      }
    }
  }
  const float share = (gauges[0].in_view_s + gauges[1].in_view_s) / (gauges[0].all_s + gauges[1].all_s);
  for (size_t which = 0; which < gauges.size(); ++which) {
    for (size_t half = 0; half < passers_by_[which].size(); ++half)
      passers_by_[which][half] = gauges[which].outdoors[half] * share * static_cast<float>(stride);
  }
}

float Census::regulars_wanted(geo::Weekday weekday, int time_s) const {
  constexpr float kByNight = 24;
  constexpr float kByDay = 60;
  const int since_midnight_s = time_s % geo::kDayS;
  const float hour = static_cast<float>(since_midnight_s) / geo::kHourS;
  const float wanted = kByNight + (kByDay - kByNight) * geo::smoothstep(6, 8, hour) * geo::smoothstep(22.5F, 20, hour);
  const auto& others = passers_by_[weekday >= geo::Weekday::saturday ? 1 : 0];
  return std::max(wanted - others[static_cast<size_t>(since_midnight_s / kHalfHourS)], 0.0F);
}

}  // namespace parisians::people
