#pragma once

#include <optional>

namespace parisians::kiosk {

/// Whether the piece sleeps: by its hours, unless a touch has woken it for a while or it has been told to sleep. The
/// hours are put to it afresh each time, and its own times are uptime, so no jump of the wall clock can strand it.
class SleepSchedule {
 public:
  void wake_until(double uptime_s) {
    told_to_sleep_ = false;
    awake_until_s_ = uptime_s;
  }
  /// Until it is woken, or its hours next end.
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
