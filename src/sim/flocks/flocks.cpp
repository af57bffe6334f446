#include "parisians/sim/flocks/flocks.hpp"
#include <bit>

namespace parisians::sim {

using geo::Vec2;
using Species = Flock::Species;

namespace {

constexpr TimeMs kIntruderCheckMs = 700;
constexpr TimeMs kCalmMs = 14000;
constexpr TimeMs kCrumbsMs = 70000;
constexpr float kM2PerBird = 9000;  // Gives Paris about 12,000.

}  // namespace

Flocks::Flocks(const city::City& city, const config::WorldSettings& settings, uint64_t seed, TimeMs now)
    : roosts_(city), random_(seed, base::hash_text("birds")), scheduler_(now) {
  configure(settings);
  const Vec2 size = city.about.extent.box().size();
  const float natural = std::clamp(0.78F * size.x * size.y / kM2PerBird, 40.0F, 30000.0F);
  settle(city, settings.birds < 0 ? static_cast<size_t>(natural) : static_cast<size_t>(settings.birds), now);
}

void Flocks::configure(const config::WorldSettings& settings) {
  rules_ = FlockRules::of(settings);
  kestrel_chance_ = settings.flock.kestrel_chance;
}

void Flocks::wake(const Flock& flock, TimeMs when) {
  const auto number = static_cast<uint32_t>(&flock - flocks_.data());
  due_[number] = when;
  scheduler_.wake(number, when);
}

Flock& Flocks::add_flock(Species species, Vec2 at, size_t birds, TimeMs now) {
  Flock& flock = flocks_.emplace_back(species, at, base::Random(random_.next()));
  due_.push_back(0);
  for (size_t i = 0; i < birds; ++i) flock.add(static_cast<uint32_t>(birds_++), at);
  if (const auto landmark = roosts_.landmark_near(at)) flock.sky.obstacles.push_back(*landmark);
  wake(flock, now + kTickMs * random_.below(kIntruderCheckMs / kTickMs));
  return flock;
}

void Flocks::settle(const city::City& city, size_t birds, TimeMs now) {
  // The first few flocks are placed in the opening view.
  constexpr std::array kFirst{Species::pigeon, Species::gull, Species::pigeon};
  const geo::Box opening = geo::Box::around(city.about.home_m, {105, 52});
  for (size_t tries = 0, failures = 0; birds_ < birds && failures < 20; ++tries) {
    const bool is_first = tries < kFirst.size();
    const Species species = is_first ? kFirst[tries] : (random_.chance(0.15) ? Species::gull : Species::pigeon);
    const size_t count =
        std::min<size_t>(birds - birds_, species == Species::gull ? 6 + random_.below(8) : 14 + random_.below(18));
    const auto at = roosts_.find(species, is_first ? opening : city.about.extent.box(), count, 3000, random_);
    failures = at ? 0 : failures + 1;
    if (at) add_flock(species, *at, count, now);
  }
}

void Flocks::startle(Flock& flock, Vec2 from, TimeMs now) {
  if (flock.is_resting()) wake(flock, now + kTickMs);
  flock.take_off(from, now, now + 7000 + flock.random.below(flock.sky.obstacles.empty() ? 12000 : 30000));
  const auto spot =
      roosts_.find(flock.species, geo::Box::around(flock.roost, 22), flock.birds().size(), 60, flock.random);
  flock.aim_for(spot.value_or(flock.roost));
  if (flock.species == Species::pigeon && flock.random.chance(kestrel_chance_)) flock.send_kestrel(now);
}

void Flocks::rest(Flock& flock, const TickContext& tick) {
  const TimeMs now = tick.now;
  wake(flock, now + kIntruderCheckMs);
  if (now < flock.calm_until) return;
  const bool is_gull = flock.species == Species::gull;
  if (flock.random.chance(is_gull ? 0.012 : 0.006))
    return startle(flock, flock.spot() + geo::direction(static_cast<geo::Heading>(flock.random.next())) * 6, now);
  if (is_gull) return;
  if (const auto from = tick.moving_near(flock.spot(), Flock::spread_m(flock.birds().size())))
    startle(flock, *from, now);
}

void Flocks::step(const TickContext& tick) {
  const TimeMs now = tick.now;
  for (const uint32_t number : scheduler_.take_tick()) {
    Flock& flock = flocks_[number];
    if (due_[number] >= now + kTickMs) continue;
    if (flock.is_resting()) {
      rest(flock, tick);
      continue;
    }
    flock.fly(boids_, rules_, now);
    flock.calm_until = std::max(flock.calm_until, now + kCalmMs);
    wake(flock, now + kFlapMs);
  }
  if (crumbs_ && now > crumbs_until_) crumbs_.reset();
  teach(now);
}

void Flocks::obey(const messages::Command& command, TimeMs now) {
  std::visit([&](const auto& each) { apply(each, now); }, command);
}

void Flocks::apply(const messages::Startle& tap, TimeMs now) {
  for (Flock& flock : flocks_) {
    if (distance(flock.middle(), tap.at) < tap.within_m + Flock::spread_m(flock.birds().size()))
      startle(flock, tap.at, now);
  }
}

void Flocks::apply(const messages::ScatterCrumbs& crumbs, TimeMs now) {
  constexpr float kSeenFromM = 130;
  crumbs_ = crumbs;
  crumbs_until_ = now + kCrumbsMs;
  const auto away_m = [&](const Flock& flock) {
    return flock.species == Species::pigeon ? distance(flock.middle(), crumbs.at) : 1e9F;
  };
  if (std::ranges::none_of(flocks_, [&](const Flock& flock) { return away_m(flock) < kSeenFromM; }))
    apply(messages::AddBirds{crumbs.at + geo::direction(static_cast<geo::Heading>(random_.next())) * (kSeenFromM - 5),
                             18},
          now);
  const auto nearest = std::ranges::min_element(flocks_, {}, away_m);
  if (nearest == flocks_.end() || away_m(*nearest) >= kSeenFromM) return;
  if (nearest->is_resting()) wake(*nearest, now + kTickMs);
  nearest->take_off(nearest->spot() * 2 - crumbs.at, now, now + 1500);
  nearest->aim_for(crumbs.at);
  nearest->calm_until = crumbs_until_;
}

void Flocks::apply(const messages::AddBirds& order, TimeMs now) {
  const size_t count = std::min<size_t>(order.count, kMostAdded - added_);
  if (count == 0) return;
  added_ += count;
  Flock& flock = add_flock(Species::pigeon, order.at, count, now);
  flock.roost = roosts_.find(Species::pigeon, geo::Box::around(order.at, 60), count, 1500, random_).value_or(order.at);
  startle(flock, order.at, now);
}

void Flocks::observe(const messages::ViewQuery& query, messages::Snapshot& snapshot) const {
  constexpr float kFurthestStrayM = 250;
  if (!query.tracks) return;
  for (const Flock& flock : flocks_) {
    if (query.box.grown(kFurthestStrayM).contains(flock.middle()))
      flock.observe(query.box, query.time_ms, snapshot.all<messages::BirdView>());
  }
  using Mark = messages::SkyMark;
  if (crumbs_)
    snapshot.all<messages::SkyMark>().push_back(
        {Mark::Kind::crumbs, crumbs_->at, static_cast<float>(crumbs_until_ - query.time_ms) / kCrumbsMs});
  if (!lesson_flock_) return;
  snapshot.all<messages::BirdView>().clear();  // The city's own birds would confuse the lesson.
  lesson_flock_->observe(query.box, query.time_ms, snapshot.all<messages::BirdView>());
  if (lesson_flock_->sky.target)
    snapshot.all<messages::SkyMark>().push_back({Mark::Kind::target, *lesson_flock_->sky.target, 1});
  for (const Obstacle& obstacle : lesson_flock_->sky.obstacles)
    snapshot.all<messages::SkyMark>().push_back({Mark::Kind::obstacle, obstacle.at, obstacle.radius_m});
}

std::vector<messages::TraceRow> Flocks::trace(TimeMs time) const {
  using State = messages::BirdView::State;
  std::vector<messages::BirdView> birds;
  for (const Flock& flock : flocks_) flock.observe(geo::Box::around({}, 1e6F), time, birds);
  std::ranges::sort(birds, {}, &messages::BirdView::id);
  std::vector<messages::TraceRow> rows;
  for (const messages::BirdView& bird : birds) {
    const bool flies = bird.state == State::beating || bird.state == State::flying;
    if (bird.kind != messages::BirdView::Kind::kestrel)
      rows.push_back({bird.id, "bird", flies ? "flying" : "resting", bird.at, bird.facing});
  }
  return rows;
}

uint64_t Flocks::hash() const {
  uint64_t hash = birds_;
  for (const Flock& flock : flocks_) {
    hash = base::mix(hash, flock.random.state());
    for (const Bird& bird : flock.birds()) hash = base::mix(hash, std::bit_cast<uint64_t>(bird.at));
  }
  return hash;
}

}  // namespace parisians::sim
