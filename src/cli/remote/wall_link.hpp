#pragma once

#include <atomic>
#include <deque>
#include <future>
#include <mutex>

#include "wall.hpp"

namespace parisians::cli {

/// How other threads reach the Wall. Their jobs wait for the main thread, and what many ask for is fetched only now and
/// then, so that no number of requests costs a frame.
class WallLink {
 public:
  /// Thrown when the main thread does not answer, as while it opens a city or quits.
  struct Busy : std::runtime_error {
    Busy();
  };
  /// The screen as a JPEG.
  struct Shot {
    std::string jpeg;
    Wall::Picture picture;  ///< Without its image.
  };

  /// Runs `job(wall)` on the main thread, and returns or throws what that does.
  template <class Job>
  auto call(Job job) {
    std::packaged_task<std::invoke_result_t<Job, Wall&>(Wall&)> task(std::move(job));
    auto result = task.get_future();
    run_on_main([&task](Wall& wall) { task(wall); });
    return result.get();
  }
  /// Does not wait. A flood is dropped.
  void report_fix(std::string name, const messages::Fix& fix);
  /// Checks the changes as config::set_remotely does, makes them, and waits until they are stored.
  void change_settings(const SettingChanges& changes);

  /// At most a quarter of a second old, and never from before a change.
  std::shared_ptr<const Wall::State> state();
  std::shared_ptr<const Shot> shot();

  /// For the main thread: runs waiting jobs for about 2 ms.
  void serve(Wall& wall);
  /// For the main thread: gives the wall the fixes that have been acknowledged.
  void deliver_fixes(Wall& wall);
  void note_change() { ++changes_; }
  /// Fails every waiting and later call.
  void close();

 private:
  /// Something that was fetched, and when. Its mutex is held while it is fetched again, so those who ask meanwhile
  /// share it.
  template <class Value>
  struct Cached {
    std::mutex mutex;
    std::shared_ptr<const Value> value;
    uint64_t changes = 0;
    double fetched_s = 0;
  };
  struct Job {
    std::function<void(Wall&)> run;
    bool is_done = false;
  };

  void run_on_main(std::function<void(Wall&)> run);

  std::mutex mutex_;  // Guards the members from here to `is_closed_`.
  std::condition_variable done_;
  std::deque<Job*> jobs_;
  std::vector<std::pair<std::string, messages::Fix>> fixes_;
  bool is_closed_ = false;

  std::atomic<uint64_t> changes_ = 0;
  Cached<Wall::State> state_;
  Cached<Shot> shot_;
};

}  // namespace parisians::cli
