#include "steady_state.hpp"

#include <fmt/core.h>

namespace parisians::cli {

SteadyState::SteadyState(const sim::World& world, double stepping_s)
    : began_(world.now()),
      sampled_(began_),
      stepping_before_s_(stepping_s),
      errands_before_(world.errands().stats()),
      looks_before_(world.looks()) {}

void SteadyState::watch(const sim::World& world) {
  constexpr sim::TimeMs kSampleEveryMs = 30000;
  if (world.now() - sampled_ >= kSampleEveryMs) sample(world);
}

void SteadyState::sample(const sim::World& world) {
  sampled_ = world.now();
  const sim::Crowding now = sim::Crowding::of(world.walkers(), sampled_);
  total_.outdoors += now.outdoors;
  total_.overlapping += now.overlapping;
  total_.waiting += now.waiting;
  if (now.fullest > total_.fullest)
    std::tie(total_.fullest, total_.fullest_at) = std::pair(now.fullest, now.fullest_at);
  ++samples_;
}

nlohmann::ordered_json SteadyState::finish(const sim::World& world, double stepping_s,
                                           const geo::Projection& projection) {
  if (samples_ == 0) sample(world);
  const auto ratio = [](auto part, auto whole) {
    return whole > 0 ? static_cast<double>(part) / static_cast<double>(whole) : 0;
  };
  const double simulated_s = static_cast<double>(world.now() - began_) / 1000;
  const double person_hours = static_cast<double>(world.walkers().size()) * simulated_s / geo::kHourS;
  const sim::ErrandStats& errands = world.errands().stats();
  const geo::LatLon fullest = projection.to_globe(total_.fullest_at);
  return {{"simulated_s", simulated_s},
          {"times_real", ratio(simulated_s, stepping_s - stepping_before_s_)},
          {"looks_per_s", ratio(world.looks() - looks_before_, simulated_s)},
          {"outdoors", ratio(total_.outdoors, samples_)},
          {"waiting_percent", 100 * ratio(total_.waiting, total_.outdoors)},
          {"overlapping_percent", 100 * ratio(total_.overlapping, total_.outdoors)},
          {"fullest_square", total_.fullest},
          {"fullest_square_at", fmt::format("{:.6f},{:.6f}", fullest.lat, fullest.lon)},
          {"errands_per_person_hour", ratio(errands.completed - errands_before_.completed, person_hours)},
          {"abandoned_per_person_hour", ratio(errands.abandoned - errands_before_.abandoned, person_hours)}};
}

}  // namespace parisians::cli
