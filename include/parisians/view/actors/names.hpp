#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "parisians/config/people.hpp"
#include "parisians/messages/puppets.hpp"
#include "parisians/paint/theme.hpp"

namespace parisians::view {

/// Gives every walker a name that depends only on its id and the seed. The first walkers are the particular people,
/// the featured ones first. The rest share the bare names.
class Names {
 public:
  /// If `people` has no bare names, they are made from given.txt and surnames.txt in `folder`.
  /// Each of `guests` is somebody in particular: the one of that name among `people`, or else a newcomer.
  Names(const std::filesystem::path& folder, uint64_t seed, std::vector<config::Person> people = {},
        std::span<const std::string> guests = {});

  /// Learns what the puppets are called.
  void meet(std::span<const messages::PuppetView> puppets);

  [[nodiscard]] std::string of(uint32_t id) const;
  /// Such as "Léa & Hugo", for those from `leader` on.
  [[nodiscard]] std::string of_party(uint32_t leader, uint32_t size) const;
  /// Their own ink, lightened if the theme is dark.
  [[nodiscard]] std::optional<paint::Colour> ink_of(uint32_t id, paint::Colour paper) const;
  /// The first of so many walkers with that name, or else with that given name, whatever its capitals and accents.
  [[nodiscard]] std::optional<uint32_t> find(const std::string& name, size_t walkers) const;

  [[nodiscard]] std::span<const config::Person> particular() const { return particular_; }
  [[nodiscard]] uint32_t featured() const { return featured_; }
  /// Whether they always carry their portrait, and walk in the accent's ink.
  [[nodiscard]] bool is_featured(uint32_t id) const { return id < featured_ || id >= messages::kFirstPuppet; }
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
  std::map<uint32_t, std::string> puppets_;
  uint32_t featured_ = 0;
  uint64_t seed_;
};

}  // namespace parisians::view
