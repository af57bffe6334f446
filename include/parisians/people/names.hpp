#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "parisians/config/people.hpp"
#include "parisians/geo/projection.hpp"

namespace parisians::people {

/// Gives every walker a name that depends only on the walker's id and the seed. The lowest ids are specific individuals
/// (see `particular`). All other walkers draw from a shared pool of names.
class Names {
 public:
  /// With routines, the individuals keep the order of their file, and strangers share a surname with their household.
  /// Without, featured people come first.
  enum class Crowd : uint8_t { wanderers, households };

  /// Entries of `people` that have only a name form the shared pool. If there are none, the pool is built from
  /// given.txt and surnames.txt in `folder`. `guests` are the people named in the journey file: each becomes the
  /// individual of that name in `people`, or else a new individual.
  Names(const std::filesystem::path& folder, uint64_t seed, config::People people = {},
        std::span<const std::string> guests = {}, Crowd crowd = Crowd::wanderers);

  [[nodiscard]] std::string of(uint32_t id) const;
  /// The name that a friend would use.
  [[nodiscard]] std::string given(uint32_t id) const;
  /// A party's name, such as "Léa & Hugo". The leader's id is first.
  [[nodiscard]] std::string of_party(std::span<const uint32_t> ids) const;
  /// The lowest id below `walkers` with that full name, or failing that with that given name. Ignores case and accents.
  [[nodiscard]] std::optional<uint32_t> find(const std::string& name, size_t walkers) const;

  /// How many individuals the names file describes or the journey file names. Their ids start at 0.
  [[nodiscard]] uint32_t particulars() const { return static_cast<uint32_t>(particular_.size()); }
  [[nodiscard]] config::Person particular(uint32_t id) const { return people_[particular_[id]]; }
  /// The ids of the featured walkers, in order.
  [[nodiscard]] const std::vector<uint32_t>& featured() const { return featured_; }
  [[nodiscard]] bool is_featured(uint32_t id) const {
    return id < particulars() && people_.is_featured(particular_[id]);
  }
  /// The walker id of `name`, if it is one of the constructor's `guests`.
  [[nodiscard]] std::optional<uint32_t> guest(const std::string& name) const;
  /// The individuals' names and the given names, concatenated, for checking font coverage.
  [[nodiscard]] std::string letters() const;
  [[nodiscard]] const std::vector<std::string>& warnings() const { return people_.warnings; }

 private:
  void admit(std::span<const std::string> guests);
  [[nodiscard]] std::pair<size_t, size_t> draw_for(uint32_t id) const;
  [[nodiscard]] std::string_view pooled(size_t index) const { return people_.name(given_[index]); }

  config::People people_;
  std::vector<uint32_t> particular_;  ///< Indices into `people_`, as those of `given_` are.
  std::vector<uint32_t> given_;
  config::People surnames_;  ///< Empty when `given_` holds full names.
  config::People dogs_;
  std::map<std::string, uint32_t> guests_;  ///< Walker ids, keyed by base::folded(name).
  std::vector<uint32_t> featured_;
  uint64_t seed_;
  Crowd crowd_;
};

/// The folder of the built-in names for a `name_list` setting. For "auto" it is that of the nearest town in towns.txt.
/// The French names are in `folder` itself, and serve wherever there are no others.
std::filesystem::path name_list_folder(const std::filesystem::path& folder, std::string list, geo::LatLon place);

}  // namespace parisians::people
