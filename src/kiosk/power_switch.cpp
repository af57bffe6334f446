#include "parisians/kiosk/power_switch.hpp"

#include <fmt/core.h>

#include "parisians/platform/clock.hpp"

namespace parisians::kiosk {

void PowerSwitch::keep(bool on, const config::Settings& settings) {
  constexpr double kPatienceS = 20;
  const auto complain = [&](std::string_view what) {
    log_.say(fmt::format("sleep.{}_command {}. Try it in a shell, as the user that runs the program.",
                         on_ == true ? "on" : "off", what));
  };
  if (command_) {
    const std::optional<bool> succeeded = command_->poll();
    if (!succeeded && platform::uptime_s() < started_s_ + kPatienceS) return;
    if (succeeded != true) complain(succeeded ? "failed" : fmt::format("was ended after {} s", kPatienceS));
    command_.reset();
  }
  if (on_ == on) return;
  on_ = on;
  const std::string& line = on ? settings.sleep.on_command : settings.sleep.off_command;
  if (line.empty()) return;
  try {
    command_.emplace(std::vector<std::string>{"/bin/sh", "-c", line}, false);
    started_s_ = platform::uptime_s();
  } catch (const platform::SpawnError& error) {
    complain(fmt::format("could not be started ({})", error.what()));
  }
}

}  // namespace parisians::kiosk
