#include "parisians/platform/log.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "parisians/platform/clock.hpp"

namespace parisians::platform {

void say(std::string_view message) { std::fputs(fmt::format("parisians: {}\n", message).c_str(), stderr); }

void Log::say(const std::string& message) {
  const double since_s = uptime_s() - last_s_;
  const double allowance = std::min(kLinesPerMinute, allowance_ + since_s * kLinesPerMinute / 60);
  if (allowance < 1 || (message == last_ && since_s < 3600)) return;
  allowance_ = allowance - 1;
  last_ = message;
  last_s_ += since_s;
  platform::say(message);
}

}  // namespace parisians::platform
