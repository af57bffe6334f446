#include "parisians/kiosk/hardware_checks.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "parisians/platform/folders.hpp"
#include "parisians/view/render/screen.hpp"

namespace parisians::kiosk {
namespace {

namespace fs = std::filesystem;
using Fault = std::runtime_error;

struct Devices {
  int present = 0;
  int usable = 0;
};
Devices devices(const fs::path& folder, std::string_view prefix) {
  Devices found;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    if (!entry->path().filename().string().starts_with(prefix)) continue;
    ++found.present;
    found.usable += access(entry->path().c_str(), R_OK) == 0 ? 1 : 0;
  }
  return found;
}

}  // namespace

std::string HardwareChecks::display(const config::Settings& settings) {
  try {
    config::Settings small = settings;
    small.view.size = "64x64";
    small.view.fullscreen = false;
    const view::Screen screen(small);
    return display_in_use(screen.describe(), screen.fault());
  } catch (const view::NoDisplay& error) {
    const Devices cards = devices("/dev/dri", "card");
    throw Fault(fmt::format("none ({}). {}", error.why,
                            cards.present > cards.usable
                                ? "This user cannot open /dev/dri. Run: sudo adduser $USER video && sudo adduser "
                                  "$USER render, and log in again."
                                : "Connect a screen and turn it on, or set DISPLAY. If the kiosk is running it has "
                                  "the screen: see `parisians ctl status`."));
  }
}

std::string HardwareChecks::display_in_use(const std::string& description, const std::string& fault) {
  renderer_fault_ = fault;
  driver_ = description.substr(0, description.find(','));
  renderer_ = description.substr(description.find(' ') + 1);
  return "the " + driver_ + " driver";
}

std::string HardwareChecks::renderer() const {
  if (!renderer_fault_.empty()) throw Fault(renderer_fault_);
  return renderer_ == "software" ? "software, which needs no GPU" : renderer_ + ", which drew a test pattern correctly";
}

std::string HardwareChecks::input() const {
  if (driver_ == "x11" || driver_ == "wayland") return "comes from the desktop";
  const Devices inputs = devices("/dev/input", "event");
  if (inputs.usable == inputs.present) return fmt::format("{} devices can be read", inputs.usable);
  throw Fault(
      fmt::format("{} of {} devices in /dev/input cannot be read, so touch and keys may do nothing. Run: sudo "
                  "adduser $USER input, and log in again.",
                  inputs.present - inputs.usable, inputs.present));
}

std::string HardwareChecks::storage() {
  std::error_code error;
  fs::path folder = fs::absolute(platform::Folders::find().maps, error);
  while (folder.has_relative_path() && !fs::exists(folder, error)) folder = folder.parent_path();
  if (access(folder.c_str(), W_OK) != 0)
    return fmt::format("{} is read-only, which a baked city does not mind", folder.string());
  return fmt::format("{} MB free in {}", fs::space(folder, error).available >> 20U, folder.string());
}

}  // namespace parisians::kiosk
