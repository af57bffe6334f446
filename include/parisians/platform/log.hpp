#pragma once

#include <string>

namespace parisians::platform {

/// Writes one line on standard error.
void say(std::string_view message);

/// Standard error for a program that runs for a year: no line twice running within the hour, and a few a minute at
/// most.
class Log {
 public:
  void say(const std::string& message);

 private:
  static constexpr double kLinesPerMinute = 10;

  std::string last_;
  double last_s_ = 0;
  double allowance_ = kLinesPerMinute;
};

}  // namespace parisians::platform
