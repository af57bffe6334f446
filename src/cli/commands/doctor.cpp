#include <fmt/core.h>

#include "commands.hpp"
#include "examination.hpp"

namespace parisians::cli {

void doctor(const config::Configuration& configuration) {
  int faults = 0;
  examine(configuration, std::nullopt, [&](const Diagnosis& diagnosis) {
    fmt::print("{:<6} {:<9} {}\n", diagnosis.is_fault ? "FAULT" : "ok", diagnosis.subject, diagnosis.text);
    faults += diagnosis.is_fault ? 1 : 0;
  });
  std::fflush(stdout);
  if (faults > 0) throw std::runtime_error(fmt::format("found {} fault{}.", faults, faults == 1 ? "" : "s"));
}

}  // namespace parisians::cli
