#pragma once

#include <ctime>

namespace parisians::platform {

/// Seconds since the program started, on a clock that is never set.
double uptime_s();
void sleep_until(double uptime);
/// The clock on the wall.
std::tm local_time();

}  // namespace parisians::platform
