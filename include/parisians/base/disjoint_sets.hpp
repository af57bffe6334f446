#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace parisians::base {

/// Union-find over the integers from 0. `join` merges two sets; `find` returns a set's representative, which is always
/// its lowest member.
class DisjointSets {
 public:
  explicit DisjointSets(size_t count = 0) : parent_(count) { std::iota(parent_.begin(), parent_.end(), 0U); }

  uint32_t add() { return parent_.emplace_back(static_cast<uint32_t>(parent_.size())); }

  uint32_t find(uint32_t member) {
    while (parent_[member] != member) member = parent_[member] = parent_[parent_[member]];
    return member;
  }

  void join(uint32_t a, uint32_t b) {
    a = find(a);
    b = find(b);
    parent_[std::max(a, b)] = std::min(a, b);
  }

 private:
  std::vector<uint32_t> parent_;
};

}  // namespace parisians::base
