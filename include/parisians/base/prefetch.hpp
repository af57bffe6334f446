#pragma once

namespace parisians::base {

/// Starts bringing a line of memory into the cache. GCC takes a function that only prefetches to do nothing, and drops
/// its calls; the empty instruction keeps them.
[[gnu::always_inline]] inline void prefetch(const void* address) {
  __builtin_prefetch(address);
  asm volatile("");
}

}  // namespace parisians::base
