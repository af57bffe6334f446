#include "parisians/base/check.hpp"

#include <cstdio>
#include <cstdlib>

namespace parisians::base {

void check_failed(const char* condition, const char* invariant, const char* file, int line) {
  std::fprintf(stderr, "%s:%d: this invariant is broken: %s (%s)\n", file, line, invariant, condition);
  std::abort();
}

}  // namespace parisians::base
