#include "parisians/platform/memory.hpp"

#include <fstream>
#include <string>

namespace parisians::platform {

double anonymous_mb() {
  std::ifstream status("/proc/self/status");
  double total_kb = 0;
  for (std::string word; status >> word;) {
    if (double kb = 0; (word == "RssAnon:" || word == "RssShmem:") && status >> kb) total_kb += kb;
  }
  return total_kb / 1024;
}

}  // namespace parisians::platform
