#pragma once

#include <string>

#include "parisians/config/settings.hpp"

namespace parisians::kiosk {

/// The hardware checks of the `doctor` command. Each check returns a description of what it found, or throws
/// std::runtime_error with the fault and the fix.
class HardwareChecks {
 public:
  /// Briefly opens a small window. Call this first: `renderer` and `input` report on the drivers that it detects.
  std::string display(const config::Settings& settings);
  /// In place of `display`, for the screen that the program already has: its Screen::describe and Screen::fault.
  std::string display_in_use(const std::string& description, const std::string& fault);
  [[nodiscard]] bool has_display() const { return !renderer_.empty(); }
  [[nodiscard]] std::string renderer() const;
  [[nodiscard]] std::string input() const;
  static std::string storage();

 private:
  std::string driver_;
  std::string renderer_;
  std::string renderer_fault_;
};

}  // namespace parisians::kiosk
