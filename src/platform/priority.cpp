#include "parisians/platform/priority.hpp"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

namespace parisians::platform {

void lower_thread_priority(int niceness) {
  const int of_main_thread = getpriority(PRIO_PROCESS, static_cast<id_t>(getpid()));
  setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), of_main_thread + niceness);
}

void become_background_job() {
  constexpr int kNicest = 19;
  setpriority(PRIO_PROCESS, 0, kNicest);
  std::ofstream("/proc/self/oom_score_adj") << "1000";
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  dup2(STDOUT_FILENO, STDERR_FILENO);
}

}  // namespace parisians::platform
