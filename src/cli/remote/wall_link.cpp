#include "wall_link.hpp"

#include "parisians/base/translation.hpp"
#include "parisians/config/exposure.hpp"
#include "parisians/view/render/image_codec.hpp"

namespace parisians::cli {

WallLink::Busy::Busy() : std::runtime_error(base::tr("The map is busy. Try again in a moment.")) {}

void WallLink::run_on_main(std::function<void(Wall&)> run) {
  Job job{std::move(run)};
  std::unique_lock lock(mutex_);
  jobs_.push_back(&job);
  done_.wait_for(lock, std::chrono::seconds(20), [&] { return job.is_done || is_closed_; });
  if (std::erase(jobs_, &job) > 0) throw Busy();
  done_.wait(lock, [&] { return job.is_done; });
}

void WallLink::deliver_fixes(Wall& wall) {
  const std::lock_guard lock(mutex_);
  for (const auto& [name, fix] : std::exchange(fixes_, {})) wall.take_fix(name, fix);
}

void WallLink::serve(Wall& wall) {
  constexpr double kBudgetS = 0.002;
  deliver_fixes(wall);
  const double until_s = platform::uptime_s() + kBudgetS;
  for (bool has_time = true; has_time; has_time = platform::uptime_s() < until_s) {
    std::unique_lock lock(mutex_);
    if (jobs_.empty()) return;
    Job& job = *jobs_.front();
    jobs_.pop_front();
    lock.unlock();
    job.run(wall);
    lock.lock();
    job.is_done = true;
    done_.notify_all();
  }
}

void WallLink::close() {
  const std::lock_guard lock(mutex_);
  is_closed_ = true;
  done_.notify_all();
}

void WallLink::report_fix(std::string name, const messages::Fix& fix) {
  constexpr size_t kMostWaiting = 1000;
  const std::lock_guard lock(mutex_);
  if (fixes_.size() < kMostWaiting) fixes_.emplace_back(std::move(name), fix);
  note_change();
}

void WallLink::change_settings(const SettingChanges& changes) {
  config::Settings trial = config::defaults();
  for (const auto& [key, value] : changes)
    config::set_remotely(trial, key, value.value_or(std::string(config::entry_of(key).initial)));
  call([&](Wall& wall) { return wall.change(changes); })();
}

std::shared_ptr<const Wall::State> WallLink::state() {
  constexpr double kFreshS = 0.25;
  const uint64_t asked_at = changes_;
  const std::lock_guard lock(state_.mutex);
  if (!state_.value || state_.changes < asked_at || platform::uptime_s() > state_.fetched_s + kFreshS) {
    const uint64_t changes = changes_;
    state_.value = std::make_shared<const Wall::State>(call([](Wall& wall) { return wall.state(); }));
    state_.changes = changes;
    state_.fetched_s = platform::uptime_s();
  }
  return state_.value;
}

std::shared_ptr<const WallLink::Shot> WallLink::shot() {
  // A picture costs the wall a whole frame's drawing.
  constexpr double kLeastApartS = 0.5;
  constexpr int kLongestSidePx = 1280;
  const std::lock_guard lock(shot_.mutex);
  if (!shot_.value || platform::uptime_s() > shot_.fetched_s + kLeastApartS) {
    Wall::Picture picture = call([](Wall& wall) { return wall.picture(); });
    std::string jpeg =
        view::encode(view::shrunk(std::exchange(picture.image, {}), kLongestSidePx), view::ImageFormat::jpeg);
    shot_.value = std::make_shared<const Shot>(Shot{std::move(jpeg), std::move(picture)});
    shot_.fetched_s = platform::uptime_s();
  }
  return shot_.value;
}

}  // namespace parisians::cli
