#pragma once

#include <thread>

namespace parisians::platform {

/// While a StopDeadline exists, SIGINT and SIGTERM end the process within a second, even during work that never calls
/// `stop_if_requested`. Unfinished output (see Draft) is removed first.
class StopDeadline {
 public:
  StopDeadline();

 private:
  std::jthread watcher_;
};

}  // namespace parisians::platform
