#include "parisians/base/thread_pool.hpp"

#include <algorithm>
#include <utility>
#include "parisians/base/check.hpp"

namespace parisians::base {

int core_count() { return std::max(1, static_cast<int>(std::thread::hardware_concurrency())); }

ThreadPool::ThreadPool(int threads) {
  for (int i = 1; i < (threads > 0 ? threads : core_count()); ++i) {
    threads_.emplace_back([this] {
      std::unique_lock lock(mutex_);
      while (!closing_) {
        work(lock);
        work_waiting_.wait(lock, [this] { return closing_ || next_ < count_; });
      }
    });
  }
}

ThreadPool::~ThreadPool() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  work_waiting_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void ThreadPool::for_batches(size_t count, size_t batch, const Job& job) {
  if (count <= batch) {
    if (count > 0) job(0, count);
    return;
  }
  std::unique_lock lock(mutex_);
  PARISIANS_CHECK(busy_ == 0, "a pool runs one job at a time, and a job does not use its own pool");
  job_ = &job;
  next_ = 0;
  count_ = count;
  batch_ = batch;
  work_waiting_.notify_all();
  work(lock);
  work_done_.wait(lock, [this] { return busy_ == 0; });
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::work(std::unique_lock<std::mutex>& lock) {
  while (next_ < count_) {
    const size_t first = next_;
    const size_t end = next_ = std::min(count_, first + batch_);
    ++busy_;
    lock.unlock();
    std::exception_ptr failure;
    try {
      (*job_)(first, end);
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    if (failure && !failure_) {
      failure_ = failure;
      next_ = count_;
    }
    if (--busy_ == 0) work_done_.notify_all();
  }
}

}  // namespace parisians::base
