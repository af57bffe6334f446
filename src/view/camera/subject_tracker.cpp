#include "parisians/view/camera/subject_tracker.hpp"

namespace parisians::view {

using geo::Vec2;
using messages::BirdView;

void SubjectTracker::update(const messages::Snapshot& snapshot, double dt_s) {
  until_update_s_ -= dt_s;
  if (until_update_s_ > 0) return;
  until_update_s_ = 1;
  std::vector<Vec2> walkers;
  std::vector<Vec2> queuing;
  std::vector<Vec2> crossing;
  for (const messages::WalkerView& walker : snapshot.walkers) {
    walkers.push_back(walker.at);
    if (walker.stance == messages::Stance::queuing) queuing.push_back(walker.at);
    if (ground_.at(walker.at + walker.facing * 1.5F) == city::Ground::crossing) crossing.push_back(walker.at);
  }
  std::vector<Vec2> vehicles(snapshot.all<messages::VehicleView>().size());
  std::ranges::transform(snapshot.all<messages::VehicleView>(), vehicles.begin(), &messages::VehicleView::at);
  std::vector<Vec2> pigeons;
  for (const BirdView& bird : snapshot.all<BirdView>()) {
    if (bird.kind == BirdView::Kind::pigeon && bird.state <= BirdView::State::pecking) pigeons.push_back(bird.at);
  }
  weigh(Subject::crowd, walkers, 25);
  weigh(Subject::queue, queuing, 5);
  weigh(Subject::crossing, crossing, 15, vehicles);
  // Prefer flocks with walkers nearby, which are the likeliest to take off soon.
  weigh(Subject::flock, pigeons, 8, walkers);
}

void SubjectTracker::weigh(Subject subject, std::span<const Vec2> actors, float within_m,
                           std::span<const Vec2> extras) {
  constexpr size_t kMost = 150;
  Find& best = finds_[static_cast<size_t>(subject)];
  // Decay the old score: slowly for queues and crossings, which persist, and quickly for flocks and crowds, which move.
  best.worth *= subject == Subject::queue || subject == Subject::crossing ? 0.98F : 0.8F;
  const auto company = [&](Vec2 at, std::span<const Vec2> others) {
    float sum = 0;
    for (const Vec2 other : others.first(std::min(others.size(), kMost)))
      sum += geo::clamp01(1.5F - distance(at, other) / within_m);
    return sum;
  };
  for (const Vec2 at : actors.first(std::min(actors.size(), kMost))) {
    const float worth = company(at, actors) * (1 + std::min(company(at, extras), 3.0F));
    if (worth > best.worth) best = {at, worth};
  }
}

std::optional<Vec2> SubjectTracker::find(Subject subject, Vec2 near) const {
  constexpr float kFurthestM = 300;
  const Find& best = finds_[static_cast<size_t>(subject)];
  return best.worth > 0 && distance(best.at, near) < kFurthestM ? std::optional(best.at) : std::nullopt;
}

size_t pigeons_near(const messages::Snapshot& snapshot, Vec2 at, BirdView::State least) {
  return static_cast<size_t>(std::ranges::count_if(snapshot.all<BirdView>(), [&](const BirdView& bird) {
    return bird.kind == BirdView::Kind::pigeon && bird.state >= least && distance(bird.at, at) < 25;
  }));
}

}  // namespace parisians::view
