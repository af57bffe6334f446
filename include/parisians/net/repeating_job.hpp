#pragma once

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <string>
#include <thread>
#include <utility>

namespace parisians::net {

/// How long a RepeatingJob rests between attempts. The rest doubles with each failure in a row.
struct Backoff {
  std::chrono::seconds after_success;
  std::chrono::seconds first_retry;
  std::chrono::seconds longest_retry;
};

/// Talks to one server again and again, on a thread of its own, and keeps the latest Report of how that went. No call
/// but the destructor waits.
template <class Report>
class RepeatingJob {
 public:
  /// One run of the job.
  class Attempt {
   public:
    Attempt(RepeatingJob& job, std::stop_token stop)
        : job_(job), stop_(std::move(stop)), url_(job.url_), edition_(job.edition_) {}

    [[nodiscard]] const std::string& url() const { return url_; }
    /// False once the URL has changed or the job is being destroyed. The attempt should then end soon.
    [[nodiscard]] bool is_wanted() const {
      const std::lock_guard lock(job_.mutex_);
      return !stop_.stop_requested() && edition_ == job_.edition_;
    }
    void report(Report latest) const {
      const std::lock_guard lock(job_.mutex_);
      if (edition_ == job_.edition_) job_.latest_ = std::move(latest);
    }

   private:
    RepeatingJob& job_;
    std::stop_token stop_;
    std::string url_;
    uint64_t edition_;
  };

  /// `attempt` returns whether it succeeded.
  RepeatingJob(Backoff backoff, std::function<bool(const Attempt&)> attempt)
      : backoff_(backoff), attempt_(std::move(attempt)) {}

  /// A new URL is tried at once, and forgets the last report. An empty one stops the attempts.
  void set_url(const std::string& url) {
    const std::lock_guard lock(mutex_);
    if (std::exchange(url_, url) == url) return;
    ++edition_;
    latest_ = {};
    if (!thread_.joinable()) thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
    changed_.notify_one();
  }

  [[nodiscard]] Report latest() const {
    const std::lock_guard lock(mutex_);
    return latest_;
  }

 private:
  void run(const std::stop_token& stop) {
    std::chrono::seconds retry = backoff_.first_retry;
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [&] { return !url_.empty(); }) && !stop.stop_requested()) {
      const uint64_t edition = edition_;
      const Attempt attempt(*this, stop);
      lock.unlock();
      const bool succeeded = attempt_(attempt);
      lock.lock();
      const bool has_changed = changed_.wait_for(lock, stop, succeeded ? backoff_.after_success : retry,
                                                 [&] { return edition_ != edition; });
      retry = succeeded || has_changed ? backoff_.first_retry : std::min(2 * retry, backoff_.longest_retry);
    }
  }

  Backoff backoff_;
  std::function<bool(const Attempt&)> attempt_;
  mutable std::mutex mutex_;  // Guards the members from here to `thread_`.
  std::condition_variable_any changed_;
  std::string url_;
  uint64_t edition_ = 0;  ///< Counts the changes of `url_`.
  Report latest_;
  std::jthread thread_;  ///< Started by the first URL.
};

}  // namespace parisians::net
