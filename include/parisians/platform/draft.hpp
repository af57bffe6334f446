#pragma once

#include <functional>
#include <mutex>

namespace parisians::platform {

/// Registers unfinished output for as long as it lives, so that a process which must end without unwinding can still
/// remove it.
class Draft {
 public:
  /// `discard` may be called on any thread.
  explicit Draft(std::function<void()> discard);
  ~Draft();
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  /// Held while a draft's files are created or renamed, so that `discard_all` never comes in between.
  [[nodiscard]] static std::unique_lock<std::mutex> lock();
  /// Discards every draft. End the process before releasing the lock that it returns.
  [[nodiscard]] static std::unique_lock<std::mutex> discard_all();

 private:
  std::function<void()> discard_;
};

}  // namespace parisians::platform
