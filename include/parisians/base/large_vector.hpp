#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <new>
#include <vector>

namespace parisians::base {

/// An allocator that asks for transparent huge pages (2 MB), for arrays of millions of items that are read at random.
/// Huge pages fault in several times as fast, and cause far fewer TLB misses.
template <class Item>
struct LargePages {
  using value_type = Item;
  static constexpr size_t kPageBytes = size_t{2} << 20U;

  LargePages() = default;
  template <class Other>
  explicit LargePages(const LargePages<Other>& /*other*/) {}
  friend bool operator==(LargePages, LargePages) = default;

  static std::align_val_t alignment(size_t count) {
    return std::align_val_t{count * sizeof(Item) >= kPageBytes ? kPageBytes : 64};
  }
  Item* allocate(size_t count) {
    void* const memory = ::operator new(count * sizeof(Item), alignment(count));
    if (const size_t pages = count * sizeof(Item) / kPageBytes; pages > 0)
      madvise(memory, pages * kPageBytes, MADV_HUGEPAGE);
    return static_cast<Item*>(memory);
  }
  void deallocate(Item* items, size_t count) { ::operator delete(items, alignment(count)); }
};

template <class Item>
using LargeVector = std::vector<Item, LargePages<Item>>;

}  // namespace parisians::base
