// The boids tutorial (messages::Lesson): a separate, walled-in flock that gains the rules one at a time.

#include "parisians/sim/flocks/flocks.hpp"

namespace parisians::sim {

using Step = messages::Lesson::Step;

void Flocks::apply(const messages::Lesson& lesson, TimeMs now) {
  constexpr uint32_t kFirstId = 1U << 30U;
  constexpr size_t kPupils = 70;
  lesson_step_ = lesson.step;
  if (lesson.step < Step::many ||
      (lesson_flock_ && !lesson_flock_->sky.walls.value_or(lesson.room).contains(lesson.room.centre())))
    lesson_flock_.reset();
  if (lesson.step == Step::none) return;
  const geo::Vec2 middle = lesson.room.centre();
  if (!lesson_flock_) {
    lesson_flock_.emplace(Flock::Species::pigeon, middle, base::Random(1));
    lesson_flock_->add(kFirstId, middle);
    lesson_flock_->take_off(middle - geo::Vec2{5, 2}, now, INT64_MAX / 2);
  }
  Flock& flock = *lesson_flock_;
  while (lesson.step >= Step::many && flock.birds().size() < kPupils) {
    flock.add(kFirstId + static_cast<uint32_t>(flock.birds().size()),
              {flock.random.between(lesson.room.min.x, lesson.room.max.x),
               flock.random.between(lesson.room.min.y, lesson.room.max.y)});
  }
  flock.wanders = lesson.step >= Step::target;
  flock.sky = {.walls = lesson.room};
  const geo::Vec2 size = lesson.room.size();
  for (const float side : {-1.0F, 1.0F}) {
    if (lesson.step == Step::dangers)
      flock.sky.obstacles.push_back({middle + geo::Vec2{0.3F * size.y * side, 0}, 0.07F * size.y});
  }
  next_lesson_tick_ = now;
}

void Flocks::teach(TimeMs now) {
  if (!lesson_flock_ || now < next_lesson_tick_) return;
  next_lesson_tick_ = now + kFlapMs;
  FlockRules rules = rules_;
  if (lesson_step_ < Step::wiggle) rules.wiggle_degrees = 0;
  if (lesson_step_ < Step::alignment) rules.alignment.intensity = 0;
  if (lesson_step_ < Step::separation) rules.separation.intensity = 0;
  if (lesson_step_ < Step::cohesion) rules.cohesion.intensity = 0;
  if (lesson_step_ == Step::dangers && lesson_flock_->sky.predators.empty()) lesson_flock_->send_kestrel(now);
  lesson_flock_->fly(boids_, rules, now);
}

}  // namespace parisians::sim
