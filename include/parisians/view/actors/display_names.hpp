#pragma once

#include <map>
#include <memory>

#include "parisians/messages/snapshot.hpp"
#include "parisians/messages/tracking.hpp"
#include "parisians/paint/theme.hpp"
#include "parisians/people/census.hpp"

namespace parisians::view {

/// Looks up the name and colour to display for an id, which may be a walker's or a puppet's.
class DisplayNames {
 public:
  /// `census` is null without routines.
  explicit DisplayNames(std::shared_ptr<const people::Names> walkers, std::shared_ptr<const people::Census> census = {})
      : walkers_(std::move(walkers)), census_(std::move(census)) {}

  /// Takes the puppets' names, and who is tracked, from the latest snapshot.
  void update(const messages::Snapshot& snapshot);
  /// The featured people who have a puppet of their name, which is shown in their place.
  [[nodiscard]] const std::map<uint32_t, uint32_t>& stand_ins() const { return stand_ins_; }
  /// Null unless `id` is shown where they really are.
  [[nodiscard]] const messages::TrackedView* tracked(uint32_t id) const;
  /// What follows the name on a portrait.
  [[nodiscard]] std::string note_of(uint32_t id) const;

  [[nodiscard]] std::string of(uint32_t id) const;
  /// Such as "Léa & Hugo", for the party that `walker` is in.
  [[nodiscard]] std::string of_party(const messages::WalkerView& walker) const;
  /// A person's own colour from the names file, lightened if `paper` is dark.
  [[nodiscard]] std::optional<paint::Colour> ink_of(uint32_t id, paint::Colour paper) const;
  /// The id of a puppet with that name, or else the result of people::Names::find.
  [[nodiscard]] std::optional<uint32_t> find(const std::string& name, size_t walkers) const;

  [[nodiscard]] const people::Names& walkers() const { return *walkers_; }
  [[nodiscard]] const people::Census* census() const { return census_.get(); }
  /// Whether `id` always has a portrait, and leaves footprints in the accent colour. True for every puppet.
  [[nodiscard]] bool is_featured(uint32_t id) const {
    return walkers_->is_featured(id) || id >= messages::kFirstPuppet || tracked(id) != nullptr;
  }

 private:
  std::shared_ptr<const people::Names> walkers_;
  std::shared_ptr<const people::Census> census_;
  std::map<uint32_t, std::string> puppets_;
  std::map<uint32_t, uint32_t> stand_ins_;  ///< People's ids, by puppet.
  std::vector<messages::TrackedView> tracked_;
};

}  // namespace parisians::view
