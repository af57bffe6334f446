#pragma once

#include <functional>
#include <optional>
#include <string>

#include "parisians/config/configuration.hpp"

namespace parisians::cli {

/// The outcome of one of the doctor's checks.
struct Diagnosis {
  std::string subject;
  std::string text;  ///< What was found, or the fault and its cure.
  bool is_fault = false;
};

/// The screen of a program that is running: its Screen::describe and Screen::fault.
struct ScreenInUse {
  std::string description;
  std::string fault;
};

/// Checks everything that `run` needs, and reports each outcome as it comes. Without `screen` it opens a window.
void examine(const config::Configuration& configuration, const std::optional<ScreenInUse>& screen,
             const std::function<void(const Diagnosis&)>& report);

}  // namespace parisians::cli
