#pragma once

#include <thread>

namespace parisians::platform {

/// While it lives, SIGINT and SIGTERM end the process within a second, even in a stage that never calls
/// `stop_if_requested`. Unfinished output is removed first.
class StopDeadline {
 public:
  StopDeadline();

 private:
  std::jthread watcher_;
};

}  // namespace parisians::platform
