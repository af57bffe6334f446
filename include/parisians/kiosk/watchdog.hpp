#pragma once

namespace parisians::kiosk {

/// Tells systemd that the program has started and is still alive. Outside a service it does nothing.
class Watchdog {
 public:
  static void announce_ready();
  /// Call from the frame loop, not from a separate thread, so that a hung page flip makes systemd restart the program.
  /// Sends at most one ping a second.
  void ping(double now_s);

 private:
  double next_ping_s_ = 0;
};

}  // namespace parisians::kiosk
