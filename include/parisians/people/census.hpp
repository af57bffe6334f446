#pragma once

#include <map>
#include <memory>
#include <vector>

#include "parisians/people/household.hpp"
#include "parisians/people/household_layout.hpp"
#include "parisians/people/names.hpp"

namespace parisians::people {

/// An appointment between two friends, as one of them sees it.
struct Meeting {
  int rank = 0;  ///< Who goes, from this household.
  uint32_t friend_household = 0;
  uint32_t friend_id = 0;
  Site site;
  int from_s = 0;  ///< Since midnight.
  int to_s = 0;
};

/// Who lives in a city. A stranger's household, home, work and friends follow from the city and their number alone, so
/// they take no memory and are the same after a restart. It never changes, and any thread may read it.
class Census {
 public:
  /// What it is made from, beside the city and the names.
  struct Brief {
    size_t population = 0;
    std::vector<uint32_t> absent;  ///< The ids, sorted, of those on a user-defined journey, who have no day.
    geo::Vec2 opening_m;           ///< Where featured people with no home live.
    float roam_m = 500;
    float flaneurs = 0.3F;
  };

  /// How many regulars the opening view has, in a population that is large enough.
  static constexpr uint32_t kRegulars = 300;
  /// How many people the opening view should have at a time of day.
  static float opening_crowd(int time_s);

  Census(const city::City& city, const Names& names, Brief brief);
  /// For the same city as `earlier`, whose sites it shares.
  Census(const Census& earlier, const Names& names, Brief brief);

  /// The ids of the people are those below this. So are those of the names file's dogs.
  [[nodiscard]] size_t population() const { return brief_.population; }
  [[nodiscard]] uint32_t households() const { return households_; }
  [[nodiscard]] Household household(uint32_t number) const;
  /// How many of the first households are the owner's.
  [[nodiscard]] uint32_t own_households() const { return static_cast<uint32_t>(own_households_.size()) - 1; }
  /// Whether a household's plans would differ if the owner's people did.
  [[nodiscard]] bool depends_on_owners(uint32_t number) const;
  /// The numbers of all the households, with neighbours together, as their plans read the same sites.
  [[nodiscard]] std::vector<uint32_t> households_by_place() const;
  /// Nothing for an id that nobody has, or for someone who is absent.
  [[nodiscard]] std::optional<uint32_t> household_of(uint32_t id) const;

  /// A member's place of work, school or college. Their home, if there is nowhere that they can get to.
  [[nodiscard]] Site workplace(const Household& household, int rank) const;
  /// The place of work or the school that the names file gives for one of its people, if that is in the city.
  [[nodiscard]] std::optional<SiteId> given_workplace(uint32_t id) const {
    return id < own_.size() && own_[id].work != kNoSite ? std::optional(own_[id].work) : std::nullopt;
  }
  /// Whether this is one of the owner's people, whose age the owner has not given.
  [[nodiscard]] bool is_age_assumed(uint32_t id) const { return id < own_.size() && own_[id].is_age_assumed; }
  /// The household's own bakery, café or the like. Higher `choice`s give others, further off.
  [[nodiscard]] std::optional<Site> haunt(const Household& household, SiteKind kind, int choice = 0) const;
  /// The households that this one is friends with.
  [[nodiscard]] std::vector<uint32_t> friends_of(const Household& household) const;
  /// The meeting that two households have on a day. Each works it out alone, and they agree.
  [[nodiscard]] std::optional<Meeting> meeting(const Household& household, int day) const;
  /// The stations at which a ride from `from` to `to` starts and ends, if riding is worth it.
  [[nodiscard]] std::optional<std::pair<Site, Site>> stations_between(const Site& from, const Site& to) const;

  /// How far from home a household goes, other than to work.
  [[nodiscard]] float reach_m(const Household& household) const;
  /// The address or name by which the names file knows a home or a place of work. Empty for strangers and other sites.
  [[nodiscard]] std::string_view given_name(const Household& household, SiteId site) const;
  /// The homes that the names file gives, to be marked on the map.
  [[nodiscard]] std::span<const geo::Vec2> marked_homes() const { return marked_homes_; }
  [[nodiscard]] const Brief& brief() const { return brief_; }
  [[nodiscard]] const Sites& sites() const { return sites_; }

 private:
  static constexpr SiteId kNoSite = UINT32_MAX;

  /// One of the names file's people.
  struct Own {
    uint32_t household = 0;
    SiteId work = kNoSite;
    uint8_t age = 0;
    bool is_age_assumed = false;
    Occupation occupation = Occupation::work;
  };
  /// One of the names file's households. Its members' ids are in `own_members_`, up to the next one's `first`.
  struct OwnHousehold {
    uint32_t first = 0;
    uint32_t key = 0;
    SiteId home = kNoSite;
  };

  Census(std::shared_ptr<const Sites> sites, const Names& names, Brief brief);

  // From the names file (own_households.cpp).
  void settle_own_people(const Names& names);
  void befriend_own_households();

  [[nodiscard]] Household strangers(uint32_t index) const;
  [[nodiscard]] bool is_present(uint32_t id) const;
  [[nodiscard]] bool can_get_to(const Household& household, const Site& site) const;
  [[nodiscard]] std::optional<uint32_t> neighbour(uint32_t number, size_t which) const;
  [[nodiscard]] static bool can_be_friends(const Household& a, const Household& b);

  Brief brief_;
  std::shared_ptr<const Sites> shared_sites_;
  const Sites& sites_;
  std::vector<Own> own_;  ///< By id.
  std::vector<uint32_t> own_members_;
  std::vector<OwnHousehold> own_households_;  ///< With one more at the end.
  std::map<uint32_t, uint32_t> own_friends_;  ///< An owner's household and its friend among the strangers, both ways.
  std::map<SiteId, std::string> given_names_;
  std::vector<geo::Vec2> marked_homes_;
  uint32_t households_ = 0;
};

}  // namespace parisians::people
