#pragma once

#include <string>

#include "parisians/config/settings.hpp"

namespace parisians::kiosk {

/// The checks of the machine that `doctor` runs. Each returns what it found, or throws std::runtime_error with the
/// fault and its cure.
class HardwareChecks {
 public:
  /// Opens a small window for a moment. Call it first: `renderer` and `input` report on what it found.
  std::string display(const config::Settings& settings);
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
