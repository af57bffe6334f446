#include "parisians/engine/trackable.hpp"

#include <map>

#include "parisians/base/text.hpp"

namespace parisians::engine {

std::vector<Trackable> trackables_among(const people::Names& names, const config::Roster& roster) {
  std::map<std::string, const config::Individual*> listed;
  for (const auto& record : roster.people.records) {
    if (!record.is_removed) listed[record.item.name] = &record.item;
  }
  std::vector<Trackable> all;
  for (uint32_t id = 0; id < names.particulars(); ++id) {
    if (const auto entry = listed.empty() ? decltype(listed)::node_type() : listed.extract(names.of(id))) {
      all.push_back({id, entry.key(), entry.mapped()->tracker_name, entry.mapped()->named_places_only});
    } else if (names.is_featured(id)) {
      all.push_back({id, names.of(id)});
    }
  }
  return all;
}

void find_own_places(const sim::Residents& residents, Trackable& person) {
  const people::Census* census = residents.census.get();
  if (census == nullptr && !residents.names->particular(person.id).home.empty())
    person.home = residents.homes[person.id];
  const auto number = census != nullptr ? census->household_of(person.id) : std::nullopt;
  if (!number) return;
  const auto inside = [&](people::SiteId site) {
    return to_map(census->sites().city().ground.frame(), census->sites().door_of(site).inside);
  };
  const people::Household household = census->household(*number);
  const people::Member& member = household[household.rank_of(person.id).value_or(0)];
  person.build = sim::build_of(member);
  person.is_pupil = member.is_child();
  if (std::ranges::count(census->marked_homes(), inside(household.home.id)) > 0)
    person.home = inside(household.home.id);
  if (const auto work = census->given_workplace(person.id)) person.work = inside(*work);
}

const Trackable* find_trackable(std::span<const Trackable> all, std::string_view name) {
  const std::string wanted = base::folded_letters(name);
  if (wanted.empty()) return nullptr;
  const Trackable* by_whole_name = nullptr;
  std::vector<const Trackable*> by_given_name;
  for (const Trackable& person : all) {
    if (base::folded_letters(person.tracker_name) == wanted) return &person;
    if (!person.tracker_name.empty()) continue;
    if (base::folded_letters(person.name) == wanted) by_whole_name = &person;
    if (base::folded_letters(base::split(person.name, ' ').front()) == wanted) by_given_name.push_back(&person);
  }
  return by_whole_name == nullptr && by_given_name.size() == 1 ? by_given_name.front() : by_whole_name;
}

}  // namespace parisians::engine
