#include "parisians/sim/flocks/boids.hpp"

#include <bit>

#include "simd.hpp"

namespace parisians::sim {

using geo::Vec2;

namespace {

using simd::Floats;
using simd::Ints;
using simd::sum;

constexpr float kHardestTurnM_S2 = 40;
constexpr float kSlowestShare = 0.6F;
constexpr float kWaryM = 6;

Floats only(Ints flags, Floats values) { return std::bit_cast<Floats>(flags & std::bit_cast<Ints>(values)); }

Vec2 pull_of_sky(const Bird& bird, const FlockRules& rules, const FlockEnvironment& sky) {
  Vec2 pull = sky.target ? unit(*sky.target - bird.at) * rules.target : Vec2{};
  for (const Vec2 predator : sky.predators) {
    const float away_m = distance(predator, bird.at);
    if (away_m < rules.fear.radius_m)
      pull += unit(bird.at - predator) * (rules.fear.intensity * (1.3F - away_m / rules.fear.radius_m));
  }
  for (const Obstacle& obstacle : sky.obstacles) {
    const float off_m = distance(obstacle.at, bird.at) - obstacle.radius_m;
    if (off_m < kWaryM) pull += unit(bird.at - obstacle.at) * (kHardestTurnM_S2 * (1 - off_m / kWaryM));
  }
  return pull;
}

void keep_out(Bird& bird, const FlockEnvironment& sky) {
  constexpr float kWingM = 0.4F;
  if (sky.walls) {
    const Vec2 inside{std::clamp(bird.at.x, sky.walls->min.x, sky.walls->max.x),
                      std::clamp(bird.at.y, sky.walls->min.y, sky.walls->max.y)};
    const Vec2 out = bird.at - inside;
    if (out.x * bird.velocity.x > 0) bird.velocity.x = -bird.velocity.x;
    if (out.y * bird.velocity.y > 0) bird.velocity.y = -bird.velocity.y;
    if (out != Vec2{}) bird.wiggle_heading = geo::heading_of(bird.velocity);
  }
  for (const Obstacle& obstacle : sky.obstacles) {
    if (distance(obstacle.at, bird.at) >= obstacle.radius_m + kWingM) continue;
    const Vec2 out = unit(bird.at - obstacle.at);
    bird.at = obstacle.at + out * (obstacle.radius_m + kWingM);
    bird.velocity -= out * std::min(0.0F, dot(bird.velocity, out));
  }
}

}  // namespace

FlockRules FlockRules::of(const config::WorldSettings& settings) {
  const auto rule = [](double radius_m, double intensity) {
    return Rule{static_cast<float>(radius_m), static_cast<float>(intensity)};
  };
  return {static_cast<float>(settings.flock.wiggle_angle),
          static_cast<float>(settings.flock.wiggle),
          static_cast<float>(settings.flock.top_speed),
          rule(settings.flock.alignment_m, settings.flock.alignment),
          rule(settings.flock.separation_m, settings.flock.separation),
          rule(settings.flock.cohesion_m, settings.flock.cohesion),
          rule(settings.flock.fear_m, settings.flock.fear),
          static_cast<float>(settings.flock.target)};
}

Vec2 Boids::pull_of_neighbours(const Bird& bird, const FlockRules& rules) const {
  constexpr Floats kOne{1, 1, 1, 1};
  const auto squared = [](const FlockRules::Rule& rule) { return rule.radius_m * rule.radius_m; };
  const float align_m2 = squared(rules.alignment);
  const float separate_m2 = squared(rules.separation);
  const float cohere_m2 = squared(rules.cohesion);
  std::array<Floats, 3> aligned{};  // The sums of x and y, and the count.
  std::array<Floats, 3> cohered{};
  std::array<Floats, 2> separated{};
  for (const NeighbourGrid::Run run : neighbours_.runs_near(bird.at)) {
    for (uint32_t i = run.first; i < run.end; i += 4) {
      const Floats x = simd::load<Floats>(&x_[i]) - bird.at.x;
      const Floats y = simd::load<Floats>(&y_[i]) - bird.at.y;
      const Floats away_m2 = x * x + y * y;
      const Ints others = (Ints{0, 1, 2, 3} < static_cast<int32_t>(run.end - i)) & (away_m2 > 0);
      const Ints align = others & (away_m2 < align_m2);
      aligned = {aligned[0] + only(align, simd::load<Floats>(&east_[i])),
                 aligned[1] + only(align, simd::load<Floats>(&south_[i])), aligned[2] + only(align, kOne)};
      const Ints cohere = others & (away_m2 < cohere_m2);
      cohered = {cohered[0] + only(cohere, x), cohered[1] + only(cohere, y), cohered[2] + only(cohere, kOne)};
      const Floats push = only(others & (away_m2 < separate_m2), kOne / (away_m2 + 0.05F));
      separated = {separated[0] - x * push, separated[1] - y * push};
    }
  }
  const auto mean = [](const std::array<Floats, 3>& sums) { return Vec2{sum(sums[0]), sum(sums[1])} / sum(sums[2]); };
  Vec2 pull = Vec2{sum(separated[0]), sum(separated[1])} * rules.separation.intensity;
  if (sum(aligned[2]) > 0)
    pull += (mean(aligned) - bird.velocity) * (2 * rules.alignment.intensity / rules.top_speed_m_s);
  if (sum(cohered[2]) > 0) pull += mean(cohered) * (2 * rules.cohesion.intensity / rules.cohesion.radius_m);
  return pull;
}

void Boids::step(std::span<Bird> birds, const FlockRules& rules, const FlockEnvironment& sky, float dt_s,
                 base::Random& random) {
  if (birds.empty()) return;
  places_.clear();
  for (const Bird& bird : birds) places_.push_back(bird.at);
  neighbours_.sort(places_, std::max({rules.alignment.radius_m, rules.separation.radius_m, rules.cohesion.radius_m}));
  const std::span<const uint32_t> order = neighbours_.order();
  for (std::vector<float>* values : {&x_, &y_, &east_, &south_}) values->resize(birds.size() + 3);
  for (size_t i = 0; i < order.size(); ++i) {
    const Bird& bird = birds[order[i]];
    x_[i] = bird.at.x;
    y_[i] = bird.at.y;
    east_[i] = bird.velocity.x;
    south_[i] = bird.velocity.y;
  }
  const float wiggle = rules.wiggle_degrees * geo::kFullTurn / 360;
  for (const uint32_t number : order) {
    Bird& bird = birds[number];
    bird.wiggle_heading = geo::turned(bird.wiggle_heading, static_cast<int>(random.between(-wiggle, wiggle)));
    Vec2 pull = geo::direction(bird.wiggle_heading) * rules.wiggle + pull_of_neighbours(bird, rules) +
                pull_of_sky(bird, rules, sky);
    pull = pull * (kHardestTurnM_S2 / std::max(length(pull), kHardestTurnM_S2));
    const Vec2 wanted = bird.velocity + pull * dt_s;
    const float speed = std::max(length(wanted), 1e-3F);
    bird.velocity = wanted * (std::clamp(speed, kSlowestShare * rules.top_speed_m_s, rules.top_speed_m_s) / speed);
    bird.was = bird.at;
    bird.at += bird.velocity * dt_s;
    keep_out(bird, sky);
  }
}

}  // namespace parisians::sim
