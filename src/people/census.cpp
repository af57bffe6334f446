#include "parisians/people/census.hpp"

#include <numeric>

namespace parisians::people {

using base::Random;
using geo::Vec2;

namespace {

constexpr float kNeighbourhoodM = 300;
constexpr float kLongestWalkM = 1700;
/// A household is friends with those of its neighbourhood whose numbers differ from its own in these bits.
constexpr std::array<uint32_t, 3> kFriendBits{1, 6, 11};

/// The random streams of one household.
enum Stream : uint64_t { kMembers, kHome, kWork = 100, kHaunt = 200, kMeeting = 1000 };

uint8_t age_between(Random& random, uint32_t least, uint32_t most) {
  return static_cast<uint8_t>(least + random.below(most - least + 1));
}

/// The first adult of a household with no children.
Member draw_adult(Random& random, bool is_alone) {
  const float draw = random.unit();
  if (draw < (is_alone ? 0.14F : 0.06F)) return {0, age_between(random, 18, 25), Occupation::study};
  if (draw < 0.36F) return {0, age_between(random, 65, 91), Occupation::retirement};
  if (draw < 0.42F) return {0, age_between(random, 20, 52), Occupation::waiter};
  if (draw < 0.45F) return {0, age_between(random, 22, 60), Occupation::baker};
  if (draw < 0.49F) return {0, age_between(random, 24, 62), Occupation::early_shift};
  return {0, age_between(random, 24, 63)};
}

Member partner_of(const Member& adult, Random& random) {
  const int age = std::max<int>(Member::kAdultAge, adult.age - 4 + static_cast<int>(random.below(9)));
  const bool shares = adult.occupation == Occupation::study || adult.occupation == Occupation::retirement;
  return {0, static_cast<uint8_t>(age), shares ? adult.occupation : Occupation::work};
}

void draw_members(Household& household, uint8_t size, Random& random) {
  const uint8_t adults = size == 2 && random.chance(0.12) ? 1 : std::min<uint8_t>(size, 2);
  household.size = size;
  household.members[0] = adults < size ? Member{0, age_between(random, 35, 49)} : draw_adult(random, size == 1);
  if (adults == 2) household.members[1] = partner_of(household[0], random);
  int age = age_between(random, 3 + 2 * std::max(size - adults - 1, 0), std::min(17, household[0].age - 22));
  for (size_t rank = adults; rank < size; ++rank, age -= 2)
    household.members[rank] = {0, static_cast<uint8_t>(age), Occupation::school};
  if (random.chance(size == 2 ? 0.13 : 0.05)) {
    for (Member& member : household.members) member.occupation = Occupation::visit;
  }
  household.is_night_owl = adults == size && household[0].age < 76 && random.chance(0.22);
}

}  // namespace

Census::Census(const city::City& city, const Names& names, Brief brief)
    : Census(std::make_shared<const Sites>(city), names, std::move(brief)) {}

Census::Census(const Census& earlier, const Names& names, Brief brief)
    : Census(earlier.shared_sites_, names, std::move(brief)) {}

Census::Census(std::shared_ptr<const Sites> sites, const Names& names, Brief brief)
    : brief_(std::move(brief)), shared_sites_(std::move(sites)), sites_(*shared_sites_) {
  settle_own_people(names);
  const size_t strangers = brief_.population - std::min(brief_.population, own_.size());
  households_ =
      own_households() + (strangers > 0 ? household_of_stranger(static_cast<uint32_t>(strangers) - 1) + 1 : 0);
  befriend_own_households();
}

float Census::opening_crowd(int time_s) {
  constexpr float kByNight = 24;
  constexpr float kByDay = 60;
  const float hour = static_cast<float>(time_s % geo::kDayS) / geo::kHourS;
  return kByNight + (kByDay - kByNight) * geo::smoothstep(5.5F, 7.5F, hour) * geo::smoothstep(23, 20.5F, hour);
}

bool Census::is_present(uint32_t id) const {
  return id < brief_.population && !std::ranges::binary_search(brief_.absent, id);
}

Household Census::strangers(uint32_t index) const {
  Household household{.key = base::mix(index, base::hash_text("household"))};
  Random random(household.key, kMembers);
  draw_members(household, kHouseholdSizes[index % kNeighbourhoodHouseholds], random);
  const uint32_t first = static_cast<uint32_t>(own_.size()) + first_stranger_of(index);
  for (uint32_t rank = 0; rank < household.size; ++rank) household.members[rank].id = first + rank;

  Random home(household.key, kHome);
  household.home = sites_.house_near(sites_.neighbourhood(index / kNeighbourhoodHouseholds), kNeighbourhoodM, home);
  // The first household of a neighbourhood is someone who lives alone.
  const bool may_be_regular = index % kNeighbourhoodHouseholds == 0 && index / kNeighbourhoodHouseholds < kRegulars;
  if (const auto promenade = may_be_regular ? sites_.any(SiteKind::promenade, home) : std::nullopt) {
    household.regular = index / kNeighbourhoodHouseholds;
    household.members[0] = {first, age_between(random, 62, 84), Occupation::retirement};
    household.home = sites_.house_near(*promenade, kNeighbourhoodM / 2, home);
  }
  if (household.are_visitors()) {
    household.home = sites_.any(SiteKind::hotel, home).value_or(household.home);
  } else if (household[0].occupation != Occupation::study && random.chance(household.regular ? 0.15 : 0.09)) {
    household.members[household.size++] = {kFirstDog + index, age_between(random, 1, 13), Occupation::dog};
  }
  return household;
}

Household Census::household(uint32_t number) const {
  Household household;
  if (number < own_households()) {
    const OwnHousehold& own = own_households_[number];
    household = {.key = base::mix(own.key), .home = sites_[own.home], .is_owners = true};
    for (uint32_t i = own.first; i < own_households_[number + 1].first; ++i) {
      const uint32_t id = own_members_[i];
      household.members[household.size++] = {id, own_[id].age, own_[id].occupation};
    }
  } else {
    household = strangers(number - own_households());
  }
  household.number = number;
  uint8_t kept = 0;
  for (const Member& member : household.all()) {
    if (member.id >= kFirstDog ? kept > 0 : is_present(member.id)) household.members[kept++] = member;
  }
  household.size = kept;
  return household;
}

bool Census::depends_on_owners(uint32_t number) const {
  if (number < own_households()) return true;
  // Friends are of one neighbourhood. The last one loses a stranger for each of the owner's people.
  const uint32_t first = number - (number - own_households()) % kNeighbourhoodHouseholds;
  const auto befriended = own_friends_.lower_bound(first);
  return first + kNeighbourhoodHouseholds >= households_ ||
         (befriended != own_friends_.end() && befriended->first < first + kNeighbourhoodHouseholds);
}

std::vector<uint32_t> Census::households_by_place() const {
  constexpr float kBandM = 500;
  std::vector<std::tuple<int, float, uint32_t>> neighbourhoods;
  for (uint32_t first = own_households(); first < households_; first += kNeighbourhoodHouseholds) {
    const Vec2 at = sites_.neighbourhood((first - own_households()) / kNeighbourhoodHouseholds).at;
    neighbourhoods.emplace_back(geo::floor_int(at.y / kBandM), at.x, first);
  }
  std::ranges::sort(neighbourhoods);
  std::vector<uint32_t> numbers(own_households());
  std::iota(numbers.begin(), numbers.end(), 0U);
  for (const auto& [band, x, first] : neighbourhoods) {
    for (uint32_t number = first; number < std::min(first + kNeighbourhoodHouseholds, households_); ++number)
      numbers.push_back(number);
  }
  return numbers;
}

std::optional<uint32_t> Census::household_of(uint32_t id) const {
  if (id >= kFirstDog) {
    const uint32_t number = own_households() + (id - kFirstDog);
    return number < households_ && household(number).rank_of(id) ? std::optional(number) : std::nullopt;
  }
  if (!is_present(id)) return std::nullopt;
  if (id < own_.size()) return own_[id].household;
  return own_households() + household_of_stranger(id - static_cast<uint32_t>(own_.size()));
}

float Census::reach_m(const Household& household) const {
  // A route bends, so it goes further from home than its end is.
  constexpr float kShareOfRoam = 0.7F;
  return household.is_owners ? kShareOfRoam * brief_.roam_m : std::numeric_limits<float>::max();
}

std::optional<std::pair<Site, Site>> Census::stations_between(const Site& from, const Site& to) const {
  constexpr float kShortestRideM = 1200;
  const float way_m = distance(from.at, to.at);
  if (way_m < kShortestRideM && from.component == to.component) return std::nullopt;
  // Many will walk a little further for a train, which fills the great stations.
  constexpr float kWorthWalkingM = 600;
  const auto station_for = [&](const Site& end) {
    Random random(from.id + to.id);
    const auto main_line = random.chance(0.6) ? sites_.near(SiteKind::station, end.at, random) : std::nullopt;
    return main_line && distance(main_line->at, end.at) < kWorthWalkingM ? main_line
                                                                         : sites_.near(SiteKind::metro, end.at, random);
  };
  const auto first = station_for(from);
  const auto last = station_for(to);
  if (!first || !last || first->component != from.component || last->component != to.component) return std::nullopt;
  const float walk_m = distance(from.at, first->at) + distance(last->at, to.at);
  return walk_m < std::min(0.65F * way_m, kLongestWalkM) ? std::optional(std::pair(*first, *last)) : std::nullopt;
}

bool Census::can_get_to(const Household& household, const Site& site) const {
  const float way_m = distance(household.home.at, site.at);
  if (way_m > reach_m(household)) return false;
  return (way_m < kLongestWalkM && site.component == household.home.component) ||
         stations_between(household.home, site);
}

Site Census::workplace(const Household& household, int rank) const {
  const Member& member = household[rank];
  if (const auto given = given_workplace(member.id)) return sites_[*given];
  // Small brothers and sisters go to one school.
  Random random(household.key, kWork + (member.is_small() ? 0 : member.age + 1));
  const float local_m = std::min(reach_m(household) * 0.7F, 900.0F);
  const auto about = [&](float within_m) {
    return household.home.at + Vec2{random.between(-1, 1), random.between(-1, 1)} * within_m;
  };
  const auto draw = [&](int tries) -> std::optional<Site> {
    switch (member.occupation) {
      case Occupation::school:
        return member.is_small()
                   ? sites_.near(SiteKind::primary_school, about(40.0F * static_cast<float>(tries)), random)
                   : sites_.near(SiteKind::secondary_school, about(local_m / 2), random);
      case Occupation::study:
        return tries == 0 ? sites_.any(SiteKind::college, random)
                          : sites_.near(SiteKind::college, about(local_m), random);
      case Occupation::waiter:
        return sites_.near(member.age % 2 == 0 ? SiteKind::cafe : SiteKind::restaurant, about(local_m), random);
      case Occupation::baker:
        return sites_.near(SiteKind::bakery, about(local_m), random);
      default:
        break;
    }
    // Jobs are where the restaurants are. Those who start before the Métro does work near home.
    const bool commutes = member.occupation == Occupation::work && tries == 0 && random.chance(0.6);
    const auto centre = commutes ? sites_.any(SiteKind::restaurant, random) : std::nullopt;
    const Vec2 at = centre ? centre->at + Vec2{random.between(-150, 150), random.between(-150, 150)} : about(local_m);
    constexpr std::array kKinds{SiteKind::office, SiteKind::office, SiteKind::premises, SiteKind::shop,
                                SiteKind::house};
    const auto site = sites_.near(kKinds[random.below(kKinds.size())], at, random);
    return site && distance(site->at, at) < 150 ? site : sites_.near(SiteKind::house, at, random);
  };
  for (int tries = 0; tries < 3; ++tries) {
    if (const auto site = draw(tries); site && site->id != household.home.id && can_get_to(household, *site))
      return *site;
  }
  // With no school or bakery in reach, a house serves as one. All the children of a quarter agree on which.
  const float quarter_m = member.is_child() ? std::min(local_m, 500.0F) : 1;
  const Vec2 wanted = member.is_child() ? household.home.at : about(local_m);
  const Vec2 middle =
      Vec2{std::floor(wanted.x / quarter_m) + 0.5F, std::floor(wanted.y / quarter_m) + 0.5F} * quarter_m;
  Random shared;
  const auto house = sites_.near(SiteKind::house, middle, member.is_child() ? shared : random);
  return house && can_get_to(household, *house) ? *house : household.home;
}

std::optional<Site> Census::haunt(const Household& household, SiteKind kind, int choice) const {
  Random random(household.key, kHaunt + 32 * static_cast<uint64_t>(choice) + static_cast<uint64_t>(kind));
  const float within_m = std::min(110 + 130 * static_cast<float>(choice), reach_m(household) / 2);
  return sites_.near(kind, household.home.at + Vec2{random.between(-1, 1), random.between(-1, 1)} * within_m, random);
}

bool Census::can_be_friends(const Household& a, const Household& b) {
  const auto is_sociable = [](const Household& each) {
    if (each.size == 0 || each.regular || !each[0].is_adult()) return false;
    const Occupation occupation = each[0].occupation;
    return occupation == Occupation::work || occupation == Occupation::study || occupation == Occupation::retirement;
  };
  return is_sociable(a) && is_sociable(b) && a.home.component == b.home.component && a.home.id != b.home.id &&
         distance(a.home.at, b.home.at) < kLongestWalkM;
}

/// The household that is the `which`th friend of another, if the two can be friends.
std::optional<uint32_t> Census::neighbour(uint32_t number, size_t which) const {
  if (const auto own = own_friends_.find(number); own != own_friends_.end()) return own->second;
  if (number < own_households()) return std::nullopt;
  const uint32_t other = own_households() + ((number - own_households()) ^ kFriendBits[which]);
  return other < households_ && !own_friends_.contains(other) ? std::optional(other) : std::nullopt;
}

std::vector<uint32_t> Census::friends_of(const Household& household) const {
  std::vector<uint32_t> friends;
  for (size_t which = 0; which < kFriendBits.size(); ++which) {
    const auto other = neighbour(household.number, which);
    if (other && std::ranges::count(friends, *other) == 0 && can_be_friends(household, this->household(*other)))
      friends.push_back(*other);
  }
  return friends;
}

std::optional<Meeting> Census::meeting(const Household& household, int day) const {
  const auto date = static_cast<uint32_t>(day);
  const uint32_t neighbourhood = (household.number - own_households()) / kNeighbourhoodHouseholds;
  const auto number = neighbour(household.number, base::mix(neighbourhood, date) % kFriendBits.size());
  if (!number) return std::nullopt;
  // The later household's number among the strangers is the same whatever the names file holds.
  Random random(base::mix(std::max(*number, household.number) - own_households(), kMeeting), date);
  if (!random.chance(0.4)) return std::nullopt;
  const Household other = this->household(*number);
  if (!can_be_friends(household, other)) return std::nullopt;

  const uint32_t who = random.below(2);
  const auto goer = [&](const Household& each) {
    return who == 1 && each.size > 1 && each[1].is_adult() && each[1].occupation == each[0].occupation ? 1 : 0;
  };
  const bool are_retired =
      household[0].occupation == Occupation::retirement && other[0].occupation == Occupation::retirement;
  const bool is_free_by_day = are_retired || geo::rhythm_of(day) == geo::Weekday::sunday;
  const float from_h = is_free_by_day ? random.between(10.5F, 15) : random.between(19, 20.2F);
  Meeting meeting{goer(household), *number, other[goer(other)].id};
  meeting.from_s = static_cast<int>(from_h * geo::kHourS);
  meeting.to_s = meeting.from_s + static_cast<int>(random.between(9, 22) * geo::kMinuteS);
  const Vec2 middle = (household.home.at + other.home.at) / 2;
  const auto park = sites_.near(SiteKind::park, middle, random);
  const auto site = park && distance(park->at, middle) < 120 ? park : sites_.near(SiteKind::house, middle, random);
  if (!site || site->component != household.home.component || site->id == household.home.id ||
      site->id == other.home.id || !can_get_to(household, *site) || !can_get_to(other, *site))
    return std::nullopt;
  meeting.site = *site;
  return meeting;
}

void Census::befriend_own_households() {
  constexpr uint32_t kMostBefriended = 100;
  constexpr uint32_t kMostSearched = 8192 * kNeighbourhoodHouseholds;
  for (uint32_t number = 0; number < std::min(own_households(), kMostBefriended); ++number) {
    const Household own = household(number);
    const uint32_t strangers = std::min(households_ - own_households(), kMostSearched);
    for (uint32_t index = 0; index < strangers && !own_friends_.contains(number); ++index) {
      const uint32_t other = own_households() + index;
      if (distance(sites_.neighbourhood(index / kNeighbourhoodHouseholds).at, own.home.at) > 2 * kNeighbourhoodM) {
        index += kNeighbourhoodHouseholds - 1;
      } else if (const Household near = household(other); !own_friends_.contains(other) && can_be_friends(own, near) &&
                                                          distance(near.home.at, own.home.at) < reach_m(own)) {
        own_friends_.insert({{number, other}, {other, number}});
      }
    }
  }
}

}  // namespace parisians::people
