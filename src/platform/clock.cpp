#include "parisians/platform/clock.hpp"

#include <chrono>
#include <thread>

namespace parisians::platform {
namespace {

using Clock = std::chrono::steady_clock;

const Clock::time_point kStart = Clock::now();

}  // namespace

double uptime_s() { return std::chrono::duration<double>(Clock::now() - kStart).count(); }

double unix_time_s() {
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

void sleep_until(double uptime) { std::this_thread::sleep_for(std::chrono::duration<double>(uptime - uptime_s())); }

}  // namespace parisians::platform
