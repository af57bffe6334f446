#include "parisians/platform/memory.hpp"

#include <malloc.h>

#include <algorithm>
#include <fstream>
#include <string>

namespace parisians::platform {
namespace {

/// The sum of some of the figures in a file of /proc, whose lines are such as "RssAnon: 120 kB".
double sum_mb(const char* file, std::initializer_list<std::string_view> names) {
  std::ifstream figures(file);
  double total_kb = 0;
  for (std::string word; figures >> word;) {
    if (double kb = 0; std::ranges::count(names, word) > 0 && figures >> kb) total_kb += kb;
  }
  return total_kb / 1024;
}

}  // namespace

double anonymous_mb() { return sum_mb("/proc/self/status", {"RssAnon:", "RssShmem:"}); }

double available_mb() { return sum_mb("/proc/meminfo", {"MemAvailable:"}); }

void release_free_memory() { malloc_trim(0); }

}  // namespace parisians::platform
