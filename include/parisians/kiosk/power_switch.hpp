#pragma once

#include <optional>

#include "parisians/config/settings.hpp"
#include "parisians/platform/child.hpp"
#include "parisians/platform/log.hpp"

namespace parisians::kiosk {

/// Runs `sleep.off_command` and `sleep.on_command`, which switch the screen's power. Never blocks, and runs one command
/// at a time so that they finish in order.
class PowerSwitch {
 public:
  explicit PowerSwitch(platform::Log& log) : log_(log) {}

  /// Call every frame. Starts the matching command when `on` changes, and kills a command that runs for over 20 s.
  void keep(bool on, const config::Settings& settings);
  /// Kills the running command, if any.
  void abandon() { command_.reset(); }

 private:
  platform::Log& log_;
  std::optional<bool> on_;
  std::optional<platform::Child> command_;
  double started_s_ = 0;
};

}  // namespace parisians::kiosk
