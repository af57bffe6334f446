#pragma once

namespace parisians::base {

/// Starts loading the cache line at `address`. GCC treats a function that only prefetches as having no effect, and
/// drops calls to it; the empty `asm volatile` prevents that.
[[gnu::always_inline]] inline void prefetch(const void* address) {
  __builtin_prefetch(address);
  asm volatile("");
}

}  // namespace parisians::base
