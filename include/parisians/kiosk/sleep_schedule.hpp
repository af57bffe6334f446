#pragma once

#include <optional>

namespace parisians::kiosk {

/// Decides whether the kiosk is asleep: during the sleep hours, unless overridden by `wake_until` or `sleep`. The
/// caller passes `in_its_hours` on every call, and deadlines are in uptime, so a jump of the wall clock cannot leave
/// the kiosk stuck asleep or awake.
class SleepSchedule {
 public:
  void wake_until(double uptime_s) {
    told_to_sleep_ = false;
    awake_until_s_ = uptime_s;
  }
  /// Forces sleep until `wake_until` is called or the sleep hours next end.
  void sleep() {
    told_to_sleep_ = true;
    awake_until_s_.reset();
  }

  bool is_asleep(bool in_its_hours, double uptime_s) {
    if (was_in_hours_ && !in_its_hours) told_to_sleep_ = false;
    was_in_hours_ = in_its_hours;
    return told_to_sleep_ || (in_its_hours && uptime_s >= awake_until_s_.value_or(uptime_s));
  }

 private:
  std::optional<double> awake_until_s_;
  bool told_to_sleep_ = false;
  bool was_in_hours_ = false;
};

}  // namespace parisians::kiosk
