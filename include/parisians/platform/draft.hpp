#pragma once

#include <functional>
#include <mutex>

namespace parisians::platform {

/// Registers a cleanup function for unfinished output, for the lifetime of the Draft, so that a process which must exit
/// without unwinding (see StopDeadline) can still remove that output.
class Draft {
 public:
  /// `discard` may be called on any thread.
  explicit Draft(std::function<void()> discard);
  ~Draft();
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  /// Hold this lock while creating or renaming a draft's files, so that `discard_all` cannot run halfway through.
  [[nodiscard]] static std::unique_lock<std::mutex> lock();
  /// Discards every draft, the newest first, as unwinding would. End the process before releasing the lock that it
  /// returns.
  [[nodiscard]] static std::unique_lock<std::mutex> discard_all();

 private:
  std::function<void()> discard_;
};

}  // namespace parisians::platform
