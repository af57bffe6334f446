#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "parisians/config/people.hpp"

namespace parisians::people {

/// Gives every walker a name that depends only on its id and the seed. The first walkers are the particular people,
/// the featured ones first. The rest share the bare names.
class Names {
 public:
  /// If `people` has no bare names, they are made from given.txt and surnames.txt in `folder`.
  /// Each of `guests` is somebody in particular: the one of that name among `people`, or else a newcomer.
  Names(const std::filesystem::path& folder, uint64_t seed, std::vector<config::Person> people = {},
        std::span<const std::string> guests = {});

  [[nodiscard]] std::string of(uint32_t id) const;
  /// Such as "Léa & Hugo", for those from `leader` on.
  [[nodiscard]] std::string of_party(uint32_t leader, uint32_t size) const;
  /// The first of so many walkers with that name, or else with that given name, whatever its capitals and accents.
  [[nodiscard]] std::optional<uint32_t> find(const std::string& name, size_t walkers) const;

  /// Those whom the names file or the journeys describe, by walker id.
  [[nodiscard]] std::span<const config::Person> particular() const { return particular_; }
  /// How many of the first walkers are featured.
  [[nodiscard]] uint32_t featured() const { return featured_; }
  /// The walker that a guest is.
  [[nodiscard]] std::optional<uint32_t> guest(const std::string& name) const;
  /// Every name in a row, to check the fonts against.
  [[nodiscard]] std::string letters() const;

 private:
  void admit(std::span<const std::string> guests);
  [[nodiscard]] std::pair<size_t, size_t> draw_for(uint32_t id) const;

  std::vector<config::Person> particular_;
  std::vector<std::string> given_;
  std::vector<std::string> surnames_;       ///< None when the given names are whole.
  std::map<std::string, uint32_t> guests_;  ///< By folded name.
  uint32_t featured_ = 0;
  uint64_t seed_;
};

}  // namespace parisians::people
