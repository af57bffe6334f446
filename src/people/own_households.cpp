// Census: the households of the names file.

#include <numeric>

#include "parisians/base/text.hpp"
#include "parisians/city/geocoder.hpp"
#include "parisians/people/census.hpp"

namespace parisians::people {
namespace {

Occupation occupation_of(const config::Person& person, int age) {
  constexpr int kRetirementAge = 65;
  constexpr int kGraduationAge = 24;
  if (person.is_dog) return Occupation::dog;
  if (age < Member::kAdultAge) return Occupation::school;
  if (!person.work.empty()) return Occupation::work;
  return age >= kRetirementAge ? Occupation::retirement : (age < kGraduationAge ? Occupation::study : Occupation::work);
}

/// The door nearest to a place of work. A school's or an office's own comes before a house's that is about as near.
std::optional<Site> door_to_work(const Sites& sites, geo::Vec2 at, bool is_school) {
  std::optional<Site> best = is_school ? sites.nearest(SiteKind::school, at, 90) : std::nullopt;
  if (best) return best;
  for (const SiteKind kind : {SiteKind::school, SiteKind::college, SiteKind::office, SiteKind::shop, SiteKind::bakery,
                              SiteKind::cafe, SiteKind::restaurant, SiteKind::hotel, SiteKind::museum,
                              SiteKind::theatre, SiteKind::premises, SiteKind::house}) {
    const auto site = sites.nearest(kind, at, best ? distance(best->at, at) - 2 : 1e6F);
    // A front in the open air has no house for a portrait to rest on.
    if (site && (kind == SiteKind::house || sites.door_of(site->id).leads_in())) best = site;
  }
  return best;
}

}  // namespace

void Census::settle_own_people(const Names& names) {
  constexpr size_t kMostMarked = 100;
  city::Geocoder geocoder(sites_.city());
  const auto locate = [&](const std::string& place) {
    return place.empty() ? std::nullopt : geocoder.locate_within(place);
  };
  // Sorting brings those with the same key together, in the order of Household::members.
  std::vector<uint64_t> keys(names.particulars());
  std::vector<SiteId> homes(keys.size(), kNoSite);
  own_.resize(keys.size());
  for (uint32_t id = 0; id < keys.size(); ++id) {
    const config::Person person = names.particular(id);
    const uint64_t own_key = base::hash_text(person.name);
    const int age = person.age.value_or(person.is_dog ? 2 + own_key % 9 : 28 + own_key % 30);
    own_[id] = {
        .age = static_cast<uint8_t>(age), .is_age_assumed = !person.age, .occupation = occupation_of(person, age)};
    const auto work = person.is_dog ? std::nullopt : locate(person.work);
    if (const auto door = work ? door_to_work(sites_, *work, age < Member::kAdultAge) : std::nullopt)
      own_[id].work = door->id;
    const auto home = locate(person.home);
    if (const auto door = home ? sites_.nearest(SiteKind::house, *home, 1e6F) : std::nullopt) homes[id] = door->id;
    for (const auto& [site, words] : {std::pair(homes[id], &person.home), {own_[id].work, &person.work}}) {
      if (site != kNoSite && !geo::parse_lat_lon(*words)) given_names_.try_emplace(site, *words);
    }
    // With no household named, those who have the same home live together, and so do the featured who have none.
    if (!person.household.empty()) {
      keys[id] = base::hash_text(base::folded(person.household));
    } else if (homes[id] != kNoSite) {
      keys[id] = base::mix(homes[id]);
    } else {
      keys[id] = person.featured ? 0 : own_key;
    }
  }
  own_members_.resize(keys.size());
  std::iota(own_members_.begin(), own_members_.end(), 0U);
  std::ranges::sort(own_members_, {}, [&](uint32_t id) {
    return std::tuple(keys[id], own_[id].occupation == Occupation::dog, own_[id].age < Member::kAdultAge, id);
  });

  for (auto first = own_members_.begin(); first != own_members_.end();) {
    const uint64_t key = keys[*first];
    const auto last = std::find_if(first, own_members_.end(), [&](uint32_t id) { return keys[id] != key; });
    const auto housed = std::find_if(first, last, [&](uint32_t id) { return homes[id] != kNoSite; });
    base::Random random(key);
    SiteId home = sites_.house_near(sites_.neighbourhood(static_cast<uint32_t>(key)), 100, random).id;
    if (housed != last) {
      home = homes[*housed];
    } else if (std::any_of(first, last, [&](uint32_t id) { return names.is_featured(id); })) {
      home = sites_.nearest(SiteKind::house, brief_.opening_m, 1e6F).value_or(sites_[home]).id;
    }
    if (housed != last && (own_.size() <= kMostMarked || names.is_featured(*housed)))
      marked_homes_.push_back(to_map(sites_.city().ground.frame(), sites_.door_of(home).inside));
    // A household too large for a MemberSet is split, and shares its door.
    for (size_t rank = 0; first != last; ++first, ++rank) {
      if (rank % Household::kMostMembers == 0)
        own_households_.push_back(
            {static_cast<uint32_t>(first - own_members_.begin()), static_cast<uint32_t>(key + rank), home});
      own_[*first].household = static_cast<uint32_t>(own_households_.size()) - 1;
    }
  }
  own_households_.push_back({static_cast<uint32_t>(own_members_.size())});
}

std::string_view Census::given_name(const Household& household, SiteId site) const {
  const auto found = household.is_owners ? given_names_.find(site) : given_names_.end();
  return found != given_names_.end() ? std::string_view(found->second) : "";
}

}  // namespace parisians::people
