#include "parisians/net/weather_service.hpp"

#include <utility>

namespace parisians::net {

WeatherService::~WeatherService() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_one();
  if (thread_.joinable()) thread_.join();
}

void WeatherService::keep_asking(const std::string& request) {
  const std::lock_guard lock(mutex_);
  if (std::exchange(request_, request) == request) return;
  latest_ = {};
  if (!thread_.joinable()) thread_ = std::thread(&WeatherService::run, this);
  changed_.notify_one();
}

WeatherReport WeatherService::latest() const {
  const std::lock_guard lock(mutex_);
  return latest_;
}

void WeatherService::run() {
  static constexpr std::chrono::minutes kPeriod{15};
  // A kiosk often starts before its network, so the first tries after a failure come sooner.
  static constexpr std::chrono::minutes kFirstRetry{1};
  std::chrono::minutes retry = kFirstRetry;
  for (std::unique_lock lock(mutex_); !stopping_;) {
    const std::string request = request_;
    const auto is_stale = [&] { return stopping_ || request_ != request; };
    if (!request.empty()) {
      lock.unlock();
      WeatherReport report = fetch_weather(request, [&] {
        const std::lock_guard inner(mutex_);
        return !is_stale();
      });
      lock.lock();
      if (!is_stale()) latest_ = std::move(report);
    }
    const bool has_failed = !latest_.fault.empty();
    const auto is_forgotten = [&] { return !request.empty() && !latest_.weather && latest_.fault.empty(); };
    changed_.wait_for(lock, has_failed ? retry : kPeriod, [&] { return is_stale() || is_forgotten(); });
    retry = has_failed ? std::min(2 * retry, kPeriod) : kFirstRetry;
  }
}

}  // namespace parisians::net
