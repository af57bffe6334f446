#include "parisians/platform/priority.hpp"

#include <sys/resource.h>
#include <unistd.h>

namespace parisians::platform {

void lower_thread_priority(int niceness) {
  const int of_main_thread = getpriority(PRIO_PROCESS, static_cast<id_t>(getpid()));
  setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), of_main_thread + niceness);
}

}  // namespace parisians::platform
