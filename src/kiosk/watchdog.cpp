#include "parisians/kiosk/watchdog.hpp"

#include <systemd/sd-daemon.h>

namespace parisians::kiosk {

void Watchdog::announce_ready() { sd_notify(0, "READY=1"); }

void Watchdog::ping(double now_s) {
  if (now_s < next_ping_s_) return;
  next_ping_s_ = now_s + 1;
  sd_notify(0, "WATCHDOG=1");
}

}  // namespace parisians::kiosk
