#pragma once

#include <map>
#include <memory>

#include "parisians/messages/puppets.hpp"
#include "parisians/paint/theme.hpp"
#include "parisians/people/names.hpp"

namespace parisians::view {

/// Looks up the name and colour to display for an id, which may be a walker's or a puppet's.
class DisplayNames {
 public:
  explicit DisplayNames(std::shared_ptr<const people::Names> walkers) : walkers_(std::move(walkers)) {}

  /// Replaces the stored puppet names with those in the latest snapshot.
  void update_puppets(std::span<const messages::PuppetView> puppets);

  [[nodiscard]] std::string of(uint32_t id) const;
  /// Such as "Léa & Hugo", for the `size` walkers from `leader` on.
  [[nodiscard]] std::string of_party(uint32_t leader, uint32_t size) const;
  /// A person's own colour from the names file, lightened if `paper` is dark.
  [[nodiscard]] std::optional<paint::Colour> ink_of(uint32_t id, paint::Colour paper) const;
  /// The id of a puppet with that name, or else the result of people::Names::find.
  [[nodiscard]] std::optional<uint32_t> find(const std::string& name, size_t walkers) const;

  /// The number of featured walkers. Their ids start at 0.
  [[nodiscard]] uint32_t featured() const { return walkers_->featured(); }
  /// Whether `id` always has a portrait, and leaves footprints in the accent colour. True for every puppet.
  [[nodiscard]] bool is_featured(uint32_t id) const { return id < featured() || id >= messages::kFirstPuppet; }

 private:
  std::shared_ptr<const people::Names> walkers_;
  std::map<uint32_t, std::string> puppets_;
};

}  // namespace parisians::view
