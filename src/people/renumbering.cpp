#include "parisians/people/renumbering.hpp"

#include <map>

#include "parisians/people/household_layout.hpp"

namespace parisians::people {

Renumbering::Renumbering(const Names& before, const Names& after) : first_stranger_(after.particulars()) {
  std::multimap<std::string, uint32_t> unclaimed;
  for (uint32_t id = 0; id < after.particulars(); ++id) unclaimed.emplace(after.of(id), id);
  own_.resize(before.particulars());
  for (uint32_t id = 0; id < own_.size(); ++id) {
    const auto [first, last] = unclaimed.equal_range(before.of(id));
    if (first != last) own_[id] = unclaimed.extract(first).mapped();
  }
}

std::optional<uint32_t> Renumbering::operator()(uint32_t id) const {
  if (id < own_.size()) return own_[id];
  return id >= kFirstDog ? id : id - static_cast<uint32_t>(own_.size()) + first_stranger_;
}

}  // namespace parisians::people
