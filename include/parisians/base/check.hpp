#pragma once

namespace parisians::base {

#ifdef PARISIANS_CHECKS
inline constexpr bool kChecksAreOn = true;
#else
inline constexpr bool kChecksAreOn = false;
#endif

/// Prints the source location and the broken invariant on standard error, and aborts.
[[noreturn]] void check_failed(const char* condition, const char* invariant, const char* file, int line);

}  // namespace parisians::base

/// States an invariant. The sanitizer builds test it; every other build only compiles it. Never use it on users' input.
#define PARISIANS_CHECK(condition, invariant)        \
  ((!::parisians::base::kChecksAreOn || (condition)) \
       ? void()                                      \
       : ::parisians::base::check_failed(#condition, invariant, __FILE__, __LINE__))
