#pragma once

#include <stdexcept>

namespace parisians::config {

/// A mistake on the command line (exit status 2), as opposed to a failure while running (exit status 1).
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace parisians::config
