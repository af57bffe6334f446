#pragma once

#include <ctime>

namespace parisians::platform {

/// Seconds since the program started, on a monotonic clock.
double uptime_s();
void sleep_until(double uptime);
/// The current wall-clock time in the local time zone.
std::tm local_time();

}  // namespace parisians::platform
