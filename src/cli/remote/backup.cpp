#include "backup.hpp"

#include <fmt/core.h>

#include "parisians/config/exposure.hpp"
#include "parisians/config/user_file.hpp"
#include "roster_edits.hpp"

namespace parisians::cli {
namespace {

using BackupJson = nlohmann::ordered_json;

constexpr const char* kBackupFormat = "parisians-backup";

/// Whether a setting's value belongs in a backup. A message is for its moment, and the rest could not be set again.
bool is_backed_up(const config::Settings& settings, const config::Entry& entry) try {
  if (config::exposure_of(entry) != config::Exposure::open || entry.key == "message.text") return false;
  config::Settings trial;
  config::set_remotely(trial, entry.key, config::text_of(settings, entry.key));
  return true;
} catch (const config::SettingError&) {
  return false;
}

template <class Item>
std::vector<Item> items_in(const config::RosterList<Item>& list) {
  std::vector<Item> items;
  for (const auto& record : list.records) {
    if (!record.is_removed) items.push_back(record.item);
  }
  return items;
}

template <class Item>
void read_items(const BackupJson& backup, const char* key, std::vector<Item>& items) {
  const BackupJson list = backup.value(key, BackupJson::array());
  if (!list.is_array() || list.size() > config::RosterList<Item>::kMostRecords)
    throw config::SettingError(
        fmt::format("{} must be a list of at most {}.", key, config::RosterList<Item>::kMostRecords));
  for (const BackupJson& entry : list) {
    try {
      read_item(entry, items.emplace_back());
    } catch (const config::SettingError& error) {
      throw config::SettingError(fmt::format("{}, entry {}: {}", key, items.size(), error.what()));
    }
  }
}

template <class Item>
void restore_list(config::RosterList<Item>& list, std::vector<Item> items, uint32_t& next_id) {
  std::erase_if(list.records, [](const auto& record) { return record.in_file.empty(); });
  for (auto& record : list.records) {
    const auto same = std::ranges::find(items, record.item.name, &Item::name);
    record.is_removed = same == items.end();
    if (record.is_removed) continue;
    record.is_edited = record.is_edited || json_of(*same) != json_of(record.item);
    record.item = *same;
    items.erase(same);
  }
  for (Item& item : items) add_record(list, std::move(item), next_id);
}

}  // namespace

Backup Backup::of(const config::Settings& in_force, const config::Roster& roster, const std::string& town) {
  Backup backup{town, {}, items_in(roster.people), items_in(roster.pins), items_in(roster.occasions)};
  const config::Settings defaults = config::defaults();
  for (const config::Entry& entry : config::table()) {
    const std::string value = config::text_of(in_force, entry.key);
    if (value != config::text_of(defaults, entry.key) && is_backed_up(in_force, entry))
      backup.settings[std::string(entry.key)] = value;
  }
  return backup;
}

BackupJson Backup::json() const {
  BackupJson all{{"format", kBackupFormat}, {"version", kVersion}, {"town", town}, {"settings", BackupJson::object()}};
  for (const auto& [key, value] : settings) all["settings"][key] = value.value_or("");
  const auto add = [&](const char* key, const auto& items) {
    all[key] = BackupJson::array();
    for (const auto& item : items) all[key].push_back(json_of(item));
  };
  add("people", people);
  add("pins", pins);
  add("occasions", occasions);
  return all;
}

Backup Backup::read(const std::string& text) {
  BackupJson all;
  std::string why;
  try {
    all = config::parse_saved_json(text);
  } catch (const config::SettingError& error) {
    why = fmt::format(" ({})", error.what());
  }
  if (!all.is_object() || all["format"] != kBackupFormat)
    throw config::SettingError(
        base::tr("That file is not a backup of Parisians. Choose one that this page has saved.") + why);
  config::check_version(all, kVersion);
  Backup backup{all["town"].is_string() ? all["town"].get<std::string>() : "",
                setting_changes_in(all.value("settings", BackupJson::object()))};
  std::erase_if(backup.settings, [](const auto& each) { return !each.second; });
  config::Settings trial;
  for (const auto& [key, value] : backup.settings) config::set_remotely(trial, key, value.value_or(""));
  read_items(all, "people", backup.people);
  read_items(all, "pins", backup.pins);
  read_items(all, "occasions", backup.occasions);
  return backup;
}

void Backup::restore(config::Roster& roster) const {
  restore_list(roster.people, people, roster.next_id);
  restore_list(roster.pins, pins, roster.next_id);
  restore_list(roster.occasions, occasions, roster.next_id);
}

SettingChanges Backup::changes_from(const config::Settings& in_force) const {
  SettingChanges changes = settings;
  for (const auto& [key, value] : of(in_force, {}, "").settings) changes.try_emplace(key, std::nullopt);
  return changes;
}

}  // namespace parisians::cli
