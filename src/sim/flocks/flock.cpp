#include "parisians/sim/flocks/flock.hpp"

#include "parisians/geo/line.hpp"

namespace parisians::sim {

using geo::Vec2;
using messages::BirdView;

namespace {

constexpr TimeMs kHuntMs = 14000;
constexpr TimeMs kKestrelLeavesMs = 7000;
constexpr float kKestrelFromM = 90;

struct Pecking {
  geo::Pose pose;
  bool head_down = false;
};

/// A resting bird's pose, as a function of time: it steps to a new spot near its perch, stays a while, and repeats.
Pecking pecking(const Bird& bird, TimeMs time) {
  const uint64_t own = base::mix(bird.id + 1);
  const uint64_t period_ms = 2600 + own % 2600;
  const uint64_t clock_ms = static_cast<uint64_t>(time + (TimeMs{1} << 50U)) + (own >> 20U) % period_ms;
  const auto stop = [&](uint64_t number) {
    return bird.perch + geo::direction(static_cast<geo::Heading>(base::mix(own, number))) * 0.36F;
  };
  const Vec2 from = stop(clock_ms / period_ms);
  const Vec2 to = stop(clock_ms / period_ms + 1);
  const float share = static_cast<float>(clock_ms % period_ms) / static_cast<float>(period_ms);
  return {{lerp(from, to, geo::smoothstep(0, 0.4F, share)), unit(to - from)}, share > 0.45F && clock_ms % 900 < 400};
}

/// How many times longer than its spread a string of gulls is.
constexpr float kGullsStretch = 4;

}  // namespace

float Flock::spread_m(size_t birds) { return 0.72F * std::sqrt(static_cast<float>(birds)); }

float Flock::reach_m(Species species, size_t birds) {
  return spread_m(birds) * (species == Species::gull ? kGullsStretch + 1 : 1.1F);
}

/// Perches lie on a golden-angle spiral, like a sunflower's seeds, with some jitter. Gulls string theirs out, as they
/// drift on the water.
Vec2 Flock::perch_of(size_t place, uint32_t id) const {
  constexpr size_t kGoldenTurn = 25033;
  base::Random own(id);
  const Vec2 out = geo::direction(static_cast<geo::Heading>(place * kGoldenTurn)) * spread_m(place + 1);
  const Vec2 jitter{own.between(-0.3F, 0.3F), own.between(-0.3F, 0.3F)};
  if (species != Species::gull) return spot_ + out + jitter;
  const Vec2 drift = geo::direction(static_cast<geo::Heading>(base::mix(geo::floor_int(roost.x))));
  return spot_ + drift * (out.x * kGullsStretch) + right_of(drift) * (out.y * 1.5F) + jitter * 2.5F;
}

void Flock::add(uint32_t id, Vec2 at) {
  const auto wiggle_heading = static_cast<geo::Heading>(random.next());
  const Bird bird{.at = at,
                  .was = at,
                  .velocity = geo::direction(wiggle_heading),
                  .perch = perch_of(birds_.size(), id),
                  .id = id,
                  .wiggle_heading = wiggle_heading};
  if (is_resting()) {
    birds_.push_back(bird);
    ++landed_;
  } else {
    birds_.insert(birds_.begin(), bird);
    ++flying_;
  }
}

void Flock::take_off(Vec2 from, TimeMs now, TimeMs until) {
  for (size_t i = flying_; i < birds_.size(); ++i) {
    Bird& bird = birds_[i];
    if (i >= birds_.size() - landed_) bird.was = bird.at = pecking(bird, now).pose.at;
    bird.velocity = unit(bird.at - from) * 3;
    bird.wiggle_heading = geo::heading_of(bird.velocity);
  }
  if (is_resting()) bearing_ = geo::heading_of(spot_ - from);
  flying_ = birds_.size();
  landed_ = 0;
  lands_at_ = until;
}

void Flock::aim_for(Vec2 spot) {
  spot_ = spot;
  for (size_t i = 0; i < birds_.size(); ++i) birds_[i].perch = perch_of(i, birds_[i].id);
}

void Flock::send_kestrel(TimeMs now) {
  const Vec2 at = middle_ + geo::direction(static_cast<geo::Heading>(random.next())) * kKestrelFromM;
  kestrel_ = {
      .at = at, .was = at, .velocity = unit(middle_ - at), .height_m = 16, .was_height_m = 16, .id = UINT32_MAX};
  hunt_ends_ = now + kHuntMs;
  lands_at_ = std::max(lands_at_, hunt_ends_ + kKestrelLeavesMs);
}

/// The target circles the flock's landmark, or the landing spot if there is no landmark.
void Flock::move_target(TimeMs now) {
  const bool has_landmark = !sky.obstacles.empty() && !sky.walls;
  const float open_m = sky.walls ? 0.3F * sky.walls->size().y : (species == Species::gull ? 30.0F : 17.0F);
  const float radius_m = has_landmark ? sky.obstacles[0].radius_m + 14 : open_m;
  const float turn = random.between(2, 10) * kFlapS / radius_m * geo::kHalfTurn / geo::kPi;
  bearing_ = geo::turned(bearing_, static_cast<int>(geo::floor_int(roost.x) % 2 == 0 ? turn : -turn));
  const Vec2 round = (has_landmark ? sky.obstacles[0].at : spot_) + geo::direction(bearing_) * radius_m;
  sky.target = is_landing(now) ? spot_ : round;
}

void Flock::hunt(const FlockRules& rules, TimeMs now) {
  sky.predators.clear();
  if (now > hunt_ends_ + kKestrelLeavesMs) kestrel_.reset();
  if (!kestrel_) return;
  // The kestrel turns less tightly than the flock, so it plunges through and comes round again.
  const Vec2 pull = unit(middle_ - kestrel_->at) * (now < hunt_ends_ ? 11.0F : -11.0F);
  kestrel_->velocity = unit(kestrel_->velocity + pull * kFlapS) * (1.35F * rules.top_speed_m_s);
  kestrel_->was = kestrel_->at;
  kestrel_->at += kestrel_->velocity * kFlapS;
  sky.predators.push_back(kestrel_->at);
}

void Flock::come_down(TimeMs now) {
  // The distance from which birds glide in grows over time, so they land in the end however the rules are tuned.
  const float glide_m = 9 + static_cast<float>(std::max<TimeMs>(0, now - lands_at_ - 8000)) / 300;
  for (size_t i = flying_; i < birds_.size() - landed_; ++i) {
    Bird& bird = birds_[i];
    const Vec2 way = pecking(bird, now + kFlapMs).pose.at - bird.at;
    bird.velocity =
        lerp(bird.velocity, unit(way) * std::min(0.8F + 1.2F * length(way), 9.0F), length(way) < 1 ? 0.8F : 0.35F);
    bird.was = bird.at;
    bird.at += bird.velocity * kFlapS;
    bird.was_height_m = bird.height_m;
    bird.height_m = std::min(bird.height_m, std::max(bird.height_m - 1, 0.5F * length(way)));
    if (length(way) < 0.25F && bird.height_m < 0.3F) std::swap(bird, birds_[birds_.size() - ++landed_]);
  }
  for (size_t i = flying_; i-- > 0 && is_landing(now);) {
    if (distance(birds_[i].at, birds_[i].perch) < glide_m && random.chance(0.3))
      std::swap(birds_[i], birds_[--flying_]);
  }
}

void Flock::fly(Boids& boids, const FlockRules& rules, TimeMs now) {
  stepped_ = now;
  if (wanders) move_target(now);
  hunt(rules, now);
  const std::span<Bird> aloft = std::span(birds_).first(flying_);
  // At the spacing of pigeons, the long wings of gulls would overlap.
  constexpr float kGullsRoom = 2.5F;
  FlockRules own = rules;
  if (species == Species::gull) {
    own.separation.radius_m *= kGullsRoom;
    own.separation.intensity *= kGullsRoom;
  }
  boids.step(aloft, own, sky, kFlapS, random);
  for (Bird& bird : aloft) {
    const float wanted_m = (is_landing(now) ? 4 : 9) + static_cast<float>(bird.id % 5);
    bird.was_height_m = bird.height_m;
    bird.height_m += std::clamp(wanted_m - bird.height_m, -3.0F, 3.0F) * kFlapS;
  }
  come_down(now);
  Vec2 total;
  for (const Bird& bird : birds_) total += bird.at - spot_;
  middle_ = spot_ + total / static_cast<float>(birds_.size());
}

void Flock::observe(const geo::Box& box, TimeMs time, std::vector<BirdView>& views) const {
  if (is_resting() && !box.grown(reach_m(species, birds_.size())).contains(spot_)) return;
  const float share = geo::clamp01(static_cast<float>(time - stepped_) / kFlapMs);
  const auto see_aloft = [&](const Bird& bird, Species kind) {
    const Vec2 at = lerp(bird.was, bird.at, share);
    const float height_m = bird.was_height_m + (bird.height_m - bird.was_height_m) * share;
    const bool is_level = std::abs(bird.height_m - bird.was_height_m) < 0.05F;
    if (box.contains(at))
      views.push_back({bird.id, kind, is_level ? BirdView::State::flying : BirdView::State::beating, at,
                       unit(bird.velocity), height_m});
  };
  for (const Bird& bird : std::span(birds_).first(birds_.size() - landed_)) see_aloft(bird, species);
  if (kestrel_) see_aloft(*kestrel_, Species::kestrel);
  for (const Bird& bird : std::span(birds_).last(landed_)) {
    const Pecking now = pecking(bird, time);
    const bool pecks = now.head_down && species == Species::pigeon;
    if (box.contains(now.pose.at))
      views.push_back({bird.id, species, pecks ? BirdView::State::pecking : BirdView::State::resting, now.pose.at,
                       now.pose.forward});
  }
}

}  // namespace parisians::sim
