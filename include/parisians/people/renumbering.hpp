#pragma once

#include <optional>
#include <vector>

#include "parisians/people/names.hpp"

namespace parisians::people {

/// Everyone's new id, after the owner's people have changed. Those take the first ids, so every stranger's shifts.
class Renumbering {
 public:
  Renumbering(const Names& before, const Names& after);

  /// Nothing for someone who was removed or renamed. Ids that are no person's, such as a puppet's, stay as they are.
  [[nodiscard]] std::optional<uint32_t> operator()(uint32_t id) const;

  /// Moves the entries of a map by id to their new keys, and drops those that have none.
  template <class Map>
  void apply_to(Map& by_id) const {
    Map moved;
    for (auto& [id, value] : by_id) {
      if (const auto now = (*this)(id)) moved.emplace(*now, std::move(value));
    }
    by_id = std::move(moved);
  }

 private:
  std::vector<std::optional<uint32_t>> own_;  ///< By old id.
  uint32_t first_stranger_;                   ///< The new id of the first.
};

}  // namespace parisians::people
