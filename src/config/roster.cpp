#include "parisians/config/roster.hpp"

#include <fmt/core.h>

#include <map>
#include <nlohmann/json.hpp>

#include "parisians/config/roster_json.hpp"
#include "parisians/config/user_file.hpp"
#include "parisians/platform/output_file.hpp"
#include "parisians/platform/secrets.hpp"

namespace parisians::config {
namespace {

using StoredJson = nlohmann::ordered_json;

/// The individuals of a names file, or only the featured if there are too many to list.
std::vector<Individual> individuals_in(const std::filesystem::path& file) {
  const People people = read_people(file);
  std::vector<size_t> listed;
  for (size_t index = 0; index < people.size(); ++index) {
    if (people.is_particular(index)) listed.push_back(index);
  }
  if (listed.size() > kMostFeatured) std::erase_if(listed, [&](size_t index) { return !people.is_featured(index); });
  std::vector<Individual> individuals(listed.size());
  std::ranges::transform(listed, individuals.begin(), [&](size_t index) { return Individual{people[index]}; });
  return individuals;
}

template <class Item>
bool enrol_list(RosterList<Item>& list, const std::vector<Item>& from_file, uint32_t& next_id) {
  using Record = typename RosterList<Item>::Record;
  const uint32_t first_new = next_id;
  const size_t dropped = std::erase_if(list.records, [&](const Record& record) {
    return (!record.is_edited || record.is_removed) && std::ranges::count(from_file, record.in_file, &Item::name) == 0;
  });
  for (const Item& item : from_file) {
    const auto known = std::ranges::find(list.records, item.name, &Record::in_file);
    if (known == list.records.end()) {
      list.records.push_back({next_id++, item.name, item});
    } else if constexpr (std::is_same_v<Item, Individual>) {
      if (!known->is_edited) static_cast<Person&>(known->item) = item;
    } else if (!known->is_edited) {
      known->item = item;
    }
  }
  return dropped > 0 || next_id != first_new;
}

template <class Item>
StoredJson stored_list(const RosterList<Item>& list) {
  StoredJson all = StoredJson::array();
  for (const auto& record : list.records) {
    all.push_back({{"id", record.id},
                   {"in_file", record.in_file},
                   {"edited", record.is_edited},
                   {"removed", record.is_removed},
                   {"entry", json_of(record.item)}});
  }
  return all;
}

template <class Item>
void read_stored_list(const StoredJson& all, RosterList<Item>& list) {
  for (const StoredJson& each : all) {
    auto& record = list.records.emplace_back();
    each.at("id").get_to(record.id);
    each.at("in_file").get_to(record.in_file);
    each.at("edited").get_to(record.is_edited);
    each.at("removed").get_to(record.is_removed);
    read_item(each.at("entry"), record.item);
  }
}

}  // namespace

People Roster::people_over(People from_file) const {
  using Record = RosterList<Individual>::Record;
  const auto add = [](People& all, const Record& record) {
    Person person = record.item;
    // An entry with nothing but a name would be shared among the strangers.
    if (!person.is_particular()) person.household = person.name;
    if (!record.is_removed) all.add(person);
  };
  std::map<std::string_view, const Record*> changes;
  for (const Record& record : people.records) {
    if (!record.in_file.empty() && (record.is_edited || record.is_removed)) changes[record.in_file] = &record;
  }
  People all;
  if (changes.empty()) {
    all = std::move(from_file);
  } else {
    all.warnings = from_file.warnings;
    for (size_t index = 0; index < from_file.size(); ++index) {
      const auto change =
          from_file.is_particular(index) ? changes.extract(from_file.name(index)) : decltype(changes)::node_type();
      change ? add(all, *change.mapped()) : all.add(from_file[index]);
    }
  }
  for (const Record& record : people.records) {
    if (record.in_file.empty() || changes.contains(record.in_file)) add(all, record);
  }
  return all;
}

bool Roster::enrol(const Settings& settings) {
  const auto read = [](const std::string& file, auto reader) {
    return file.empty() ? decltype(reader(file))() : reader(file);
  };
  bool has_changed = enrol_list(people, read(settings.names, individuals_in), next_id);
  has_changed |= enrol_list(pins, read(settings.pins, read_pins), next_id);
  has_changed |= enrol_list(occasions, read(settings.occasions, read_occasions), next_id);
  issue_tokens();
  return has_changed;
}

void Roster::issue_tokens() {
  for (auto& record : people.records) {
    if (record.item.tracker_token.empty()) record.item.tracker_token = platform::random_token();
  }
}

Roster read_roster(const std::filesystem::path& file) {
  if (std::error_code error; !std::filesystem::exists(file, error)) return {};
  const std::string text = read_text_file(file, 4 * kLargestKeyedFileBytes);
  try {
    const StoredJson stored = parse_saved_json(text);
    check_version(stored, Roster::kVersion);
    Roster roster{.next_id = stored.at("next_id").get<uint32_t>()};
    read_stored_list(stored.at("people"), roster.people);
    read_stored_list(stored.at("pins"), roster.pins);
    read_stored_list(stored.at("occasions"), roster.occasions);
    return roster;
  } catch (const std::exception& error) {
    throw SettingError(fmt::format("{}: what phones have added cannot be read ({}). Restore a backup from the page.",
                                   file.string(), error.what()));
  }
}

void write_roster(const std::filesystem::path& file, const Roster& roster) {
  const StoredJson stored{{"version", Roster::kVersion},
                          {"next_id", roster.next_id},
                          {"people", stored_list(roster.people)},
                          {"pins", stored_list(roster.pins)},
                          {"occasions", stored_list(roster.occasions)}};
  platform::write_store(file, stored.dump(2, ' ', false, StoredJson::error_handler_t::replace) + "\n",
                        is_damaged(file, read_roster));
}

}  // namespace parisians::config
