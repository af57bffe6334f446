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

/// Gives every walker a name that depends only on the walker's id and the seed. The lowest ids are specific individuals
/// (see `particular`), featured people first. All other walkers draw from a shared pool of names.
class Names {
 public:
  /// Entries of `people` that have only a name form the shared pool. If there are none, the pool is built from
  /// given.txt and surnames.txt in `folder`. `guests` are the people named in the journey file: each becomes the
  /// individual of that name in `people`, or else a new individual.
  Names(const std::filesystem::path& folder, uint64_t seed, std::vector<config::Person> people = {},
        std::span<const std::string> guests = {});

  [[nodiscard]] std::string of(uint32_t id) const;
  /// A party's name, such as "Léa & Hugo", for the `size` walkers whose ids start at `leader`.
  [[nodiscard]] std::string of_party(uint32_t leader, uint32_t size) const;
  /// The lowest id below `walkers` with that full name, or failing that with that given name. Ignores case and accents.
  [[nodiscard]] std::optional<uint32_t> find(const std::string& name, size_t walkers) const;

  /// The individuals described by the names file or named in the journey file, indexed by walker id.
  [[nodiscard]] std::span<const config::Person> particular() const { return particular_; }
  /// The number of featured walkers. Their ids start at 0.
  [[nodiscard]] uint32_t featured() const { return featured_; }
  /// The walker id of `name`, if it is one of the constructor's `guests`.
  [[nodiscard]] std::optional<uint32_t> guest(const std::string& name) const;
  /// The individuals' names and the given names, concatenated, for checking font coverage.
  [[nodiscard]] std::string letters() const;

 private:
  void admit(std::span<const std::string> guests);
  [[nodiscard]] std::pair<size_t, size_t> draw_for(uint32_t id) const;

  std::vector<config::Person> particular_;
  std::vector<std::string> given_;
  std::vector<std::string> surnames_;       ///< Empty when `given_` holds full names.
  std::map<std::string, uint32_t> guests_;  ///< Walker ids, keyed by base::folded(name).
  uint32_t featured_ = 0;
  uint64_t seed_;
};

}  // namespace parisians::people
