#include "parisians/sim/flocks/flock.hpp"
#include "subjects.hpp"

namespace parisians::cli {
namespace {

/// Milliseconds for one boids step of `count` birds in one flock, at 10 m² for each bird.
double step_ms(size_t count, const sim::FlockRules& rules) {
  constexpr int kSteps = 10;
  const float half_m = std::sqrt(10 * static_cast<float>(count)) / 2;
  base::Random random(1);
  std::vector<sim::Bird> birds(count);
  for (sim::Bird& bird : birds) {
    bird.at = {random.between(-half_m, half_m), random.between(-half_m, half_m)};
    bird.wiggle_heading = static_cast<geo::Heading>(random.next());
    bird.velocity = geo::direction(bird.wiggle_heading) * rules.top_speed_m_s;
  }
  sim::Boids boids;
  const sim::FlockEnvironment sky{.walls = geo::Box::around({}, half_m)};
  return 1000.0 / kSteps * time_s([&] {
           for (int step = 0; step < kSteps; ++step) boids.step(birds, rules, sky, sim::kFlapS, random);
         });
}

}  // namespace

void bench_birds(const config::Settings& settings, Stats& stats) {
  const sim::FlockRules rules = sim::FlockRules::of(settings);
  const double many_ms = step_ms(20000, rules);
  stats["ten_times_the_birds_cost"] = many_ms / step_ms(2000, rules);
  stats["step_of_20000_birds_ms"] = many_ms;
}

}  // namespace parisians::cli
