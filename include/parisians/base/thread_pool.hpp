#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace parisians::base {

/// Worker threads for parallel loops over an index range. They sleep between jobs, whereas OpenMP's threads would spin
/// and heat a Raspberry Pi.
class ThreadPool {
 public:
  using Job = std::function<void(size_t first, size_t end)>;

  /// `threads` includes the calling thread; 0 means one for each core.
  explicit ThreadPool(int threads = 0);
  ~ThreadPool();
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  /// Runs `job` over [0, `count`) in batches of `batch` indices, waits for all of them, and rethrows the first
  /// exception.
  void for_batches(size_t count, size_t batch, const Job& job);

  /// The number of threads, including the calling thread.
  [[nodiscard]] size_t size() const { return threads_.size() + 1; }

  template <class Visit>
  void for_each(size_t count, size_t batch, Visit&& visit) {
    for_batches(count, batch, [&](size_t first, size_t end) {
      for (size_t i = first; i < end; ++i) visit(i);
    });
  }

 private:
  void work(std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;
  std::condition_variable work_waiting_;
  std::condition_variable work_done_;
  const Job* job_ = nullptr;
  size_t next_ = 0;
  size_t count_ = 0;
  size_t batch_ = 1;
  int busy_ = 0;
  bool closing_ = false;
  std::exception_ptr failure_;
  std::vector<std::thread> threads_;
};

int core_count();

}  // namespace parisians::base
