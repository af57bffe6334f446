#include "parisians/people/names.hpp"

#include <algorithm>

#include "parisians/base/random.hpp"
#include "parisians/base/text.hpp"
#include "parisians/base/translation.hpp"
#include "parisians/config/user_file.hpp"
#include "parisians/people/household_layout.hpp"

namespace parisians::people {

std::filesystem::path name_list_folder(const std::filesystem::path& folder, std::string list, geo::LatLon place) {
  if (list == "auto") {
    list = "fr";
    const geo::Projection around(place);
    float nearest_m = 300e3;
    config::read_rows(folder / "towns.txt", "LIST | LAT,LON | TOWN", [&](const config::Fields& fields) {
      const auto town = geo::parse_lat_lon(fields[1]);
      if (town && length(around.to_map(*town)) < nearest_m) {
        nearest_m = length(around.to_map(*town));
        list = fields[0];
      }
      return town.has_value();
    });
  }
  return list == "fr" ? folder : folder / list;
}

Names::Names(const std::filesystem::path& folder, uint64_t seed, config::People people,
             std::span<const std::string> guests, Crowd crowd)
    : people_(std::move(people)), seed_(seed), crowd_(crowd) {
  for (uint32_t index = 0; index < people_.size(); ++index)
    (people_.is_particular(index) ? particular_ : given_).push_back(index);
  if (crowd == Crowd::wanderers)
    std::ranges::stable_partition(particular_, [&](uint32_t index) { return people_.is_featured(index); });
  for (uint32_t id = 0; id < particulars(); ++id) {
    if (is_featured(id)) featured_.push_back(id);
  }
  if (!guests.empty()) admit(guests);
  if (crowd == Crowd::households) dogs_ = config::read_people(folder / "dogs.txt");
  if (!given_.empty()) return;
  const config::People built_in = config::read_people(folder / "given.txt");
  for (size_t index = 0; index < built_in.size(); ++index) {
    given_.push_back(static_cast<uint32_t>(people_.size()));
    people_.add(built_in[index]);
  }
  surnames_ = config::read_people(folder / "surnames.txt");
}

void Names::admit(std::span<const std::string> guests) {
  std::map<std::string, std::string> newcomers;  // Folded name to spelling, preferring the names file's spelling.
  for (const std::string& name : guests) newcomers.try_emplace(base::folded(name), name);
  for (size_t index = 0; index < given_.size(); ++index) {
    if (const auto found = newcomers.find(base::folded(pooled(index))); found != newcomers.end())
      found->second = pooled(index);
  }
  for (uint32_t id = 0; id < particulars(); ++id) {
    const std::string plain = base::folded(of(id));
    if (newcomers.erase(plain) > 0) guests_[plain] = id;
  }
  for (const std::string& name : guests) {
    const std::string plain = base::folded(name);
    if (!guests_.try_emplace(plain, particulars()).second) continue;
    particular_.push_back(static_cast<uint32_t>(people_.size()));
    people_.add({newcomers[plain]});
  }
}

std::optional<uint32_t> Names::guest(const std::string& name) const {
  const auto found = guests_.find(base::folded(name));
  return found == guests_.end() ? std::nullopt : std::optional(found->second);
}

/// The indices into `given_` and `surnames_` for a stranger. Full names are assigned by a permutation, so that every
/// name is used before any repeats.
std::pair<size_t, size_t> Names::draw_for(uint32_t id) const {
  // Numbering from the first stranger keeps the neighbours' names when someone joins the names file.
  const uint32_t number = crowd_ == Crowd::households ? id - particulars() : id;
  if (surnames_.empty()) {
    constexpr uint64_t kLargePrime = 2654435761;
    return {static_cast<size_t>((number * kLargePrime + seed_ % kLargePrime) % given_.size()), 0};
  }
  base::Random random(seed_ ^ base::hash_text("names"), number);
  const size_t given = random.below(given_.size());
  if (crowd_ == Crowd::households) random = {seed_ ^ base::hash_text("surnames"), household_of_stranger(number)};
  return {given, static_cast<size_t>(random.below(surnames_.size()))};
}

std::string Names::of(uint32_t id) const {
  if (id < particulars()) return std::string(people_.name(particular_[id]));
  if (id >= kFirstDog && !dogs_.empty()) return std::string(dogs_.name(base::mix(seed_, id) % dogs_.size()));
  const auto [given, surname] = draw_for(id);
  return std::string(pooled(given)) + (surnames_.empty() ? "" : " " + std::string(surnames_.name(surname)));
}

std::string Names::given(uint32_t id) const {
  if (id >= particulars() && id < kFirstDog) return std::string(pooled(draw_for(id).first));
  const std::string whole = of(id);
  return whole.substr(0, whole.find(' '));
}

std::string Names::of_party(std::span<const uint32_t> ids) const {
  constexpr size_t kMostFriends = 4;
  const uint32_t leader = ids.front();
  if (ids.size() == 1) return of(leader);
  // Four names would make a portrait as long as a street.
  std::string all = given(leader);
  if (ids.size() >= kMostFriends && crowd_ == Crowd::households) return base::tr("{name} & family", {{"name", all}});
  if (ids.size() == kMostFriends) return base::tr("{name} & friends", {{"name", all}});
  if (ids.size() > kMostFriends) return base::tr("{name}’s tour", {{"name", all}});
  for (size_t rank = 1; rank < ids.size(); ++rank) all += (rank + 1 == ids.size() ? " & " : ", ") + given(ids[rank]);
  return all;
}

std::string Names::letters() const {
  std::string all;
  for (size_t index = 0; index < people_.size(); ++index) all += people_.name(index);
  return all;
}

std::optional<uint32_t> Names::find(const std::string& name, size_t walkers) const {
  const std::string wanted = base::folded(name) + " ";
  // base::folded is slow, so fold each given name once, and skip the walkers whose given name cannot match.
  std::vector<bool> likely;
  likely.reserve(given_.size());
  for (size_t index = 0; index < given_.size(); ++index) {
    const std::string given = base::folded(pooled(index)) + " ";
    likely.push_back(given.starts_with(wanted) || wanted.starts_with(given));
  }
  std::optional<uint32_t> namesake;
  for (uint32_t id = 0; id < walkers; ++id) {
    // Among a million strangers, one may well have the whole of a name that the owner has shortened.
    if (id == particulars() && namesake) break;
    if (id >= particulars() && !likely[draw_for(id).first]) continue;
    const std::string whole = base::folded(of(id)) + " ";
    if (whole == wanted) return id;
    if (!namesake && whole.starts_with(wanted)) namesake = id;
  }
  return namesake;
}

}  // namespace parisians::people
