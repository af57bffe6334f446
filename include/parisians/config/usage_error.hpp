#pragma once

#include <stdexcept>

namespace parisians::config {

/// A wrong call, as opposed to a failure.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace parisians::config
