#pragma once

#include <string>

namespace parisians::platform {

/// Writes one line on standard error.
void say(std::string_view message);

/// A rate-limited log on standard error, for a program that may run for a year. It drops a line that repeats the
/// previous one within an hour, and lines beyond `kLinesPerMinute`.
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
