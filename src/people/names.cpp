#include "parisians/people/names.hpp"

#include <algorithm>
#include "parisians/base/random.hpp"
#include "parisians/base/text.hpp"

namespace parisians::people {

using config::Person;

Names::Names(const std::filesystem::path& folder, uint64_t seed, std::vector<Person> people,
             std::span<const std::string> guests)
    : seed_(seed) {
  for (Person& person : people) {
    if (person.is_particular()) {
      particular_.push_back(std::move(person));
    } else {
      given_.push_back(std::move(person.name));
    }
  }
  const auto is_featured = [](const Person& person) { return person.featured; };
  featured_ = static_cast<uint32_t>(std::stable_partition(particular_.begin(), particular_.end(), is_featured) -
                                    particular_.begin());
  if (!guests.empty()) admit(guests);
  if (!given_.empty()) return;
  for (Person& person : config::read_people(folder / "given.txt")) given_.push_back(std::move(person.name));
  for (Person& person : config::read_people(folder / "surnames.txt")) surnames_.push_back(std::move(person.name));
}

void Names::admit(std::span<const std::string> guests) {
  std::map<std::string, std::string> newcomers;  // Folded name to spelling, preferring the names file's spelling.
  for (const std::string& name : guests) newcomers.try_emplace(base::folded(name), name);
  for (const std::string& name : given_) {
    if (const auto found = newcomers.find(base::folded(name)); found != newcomers.end()) found->second = name;
  }
  for (uint32_t id = 0; id < particular_.size(); ++id) {
    const std::string plain = base::folded(particular_[id].name);
    if (newcomers.erase(plain) > 0) guests_[plain] = id;
  }
  for (const std::string& name : guests) {
    const std::string plain = base::folded(name);
    if (guests_.try_emplace(plain, particular_.size()).second) particular_.push_back({newcomers[plain]});
  }
}

std::optional<uint32_t> Names::guest(const std::string& name) const {
  const auto found = guests_.find(base::folded(name));
  return found == guests_.end() ? std::nullopt : std::optional(found->second);
}

/// The indices into `given_` and `surnames_` for a walker. Full names are assigned by a permutation, so that every name
/// is used before any repeats.
std::pair<size_t, size_t> Names::draw_for(uint32_t id) const {
  if (surnames_.empty()) {
    constexpr uint64_t kLargePrime = 2654435761;
    return {static_cast<size_t>((id * kLargePrime + seed_ % kLargePrime) % given_.size()), 0};
  }
  base::Random random(seed_ ^ base::hash_text("names"), id);
  return {static_cast<size_t>(random.below(given_.size())), static_cast<size_t>(random.below(surnames_.size()))};
}

std::string Names::of(uint32_t id) const {
  if (id < particular_.size()) return particular_[id].name;
  const auto [given, surname] = draw_for(id);
  return surnames_.empty() ? given_[given] : given_[given] + " " + surnames_[surname];
}

std::string Names::of_party(uint32_t leader, uint32_t size) const {
  constexpr uint32_t kMostFriends = 4;
  if (size <= 1) return of(leader);
  const auto given = [&](uint32_t id) { return given_[draw_for(id).first]; };
  if (size > kMostFriends) return given(leader) + "’s tour";
  // Four names would make a portrait as long as a street.
  if (size == kMostFriends) return given(leader) + " & friends";
  std::string all = given(leader);
  for (uint32_t rank = 1; rank < size; ++rank) all += (rank + 1 == size ? " & " : ", ") + given(leader + rank);
  return all;
}

std::string Names::letters() const {
  std::string all;
  for (const Person& person : particular_) all += person.name;
  for (const std::string& name : given_) all += name;
  return all;
}

std::optional<uint32_t> Names::find(const std::string& name, size_t walkers) const {
  const std::string wanted = base::folded(name) + " ";
  // base::folded is slow, so fold each given name once, and skip the walkers whose given name cannot match.
  std::vector<bool> likely;
  likely.reserve(given_.size());
  for (const std::string& known : given_) {
    const std::string given = base::folded(known) + " ";
    likely.push_back(given.starts_with(wanted) || wanted.starts_with(given));
  }
  std::optional<uint32_t> namesake;
  for (uint32_t id = 0; id < walkers; ++id) {
    if (id >= particular_.size() && !likely[draw_for(id).first]) continue;
    const std::string whole = base::folded(of(id)) + " ";
    if (whole == wanted) return id;
    if (!namesake && whole.starts_with(wanted)) namesake = id;
  }
  return namesake;
}

}  // namespace parisians::people
