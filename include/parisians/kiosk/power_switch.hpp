#pragma once

#include <optional>

#include "parisians/config/settings.hpp"
#include "parisians/platform/child.hpp"
#include "parisians/platform/log.hpp"

namespace parisians::kiosk {

/// Runs the owner's commands that turn the screen off and on: one at a time, so that they cannot overtake each other,
/// and never waiting for one.
class PowerSwitch {
 public:
  explicit PowerSwitch(platform::Log& log) : log_(log) {}

  /// Call it every frame.
  void keep(bool on, const config::Settings& settings);
  /// Ends the command that is under way, if there is one.
  void abandon() { command_.reset(); }

 private:
  platform::Log& log_;
  std::optional<bool> on_;
  std::optional<platform::Child> command_;
  double started_s_ = 0;
};

}  // namespace parisians::kiosk
