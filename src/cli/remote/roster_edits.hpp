#pragma once

#include <nlohmann/json.hpp>

#include "parisians/base/text.hpp"
#include "parisians/base/translation.hpp"
#include "parisians/config/roster_json.hpp"

/// Adding to, editing and removing from one of the roster's lists. Each throws config::SettingError.
namespace parisians::cli {

template <class Item>
using RecordOf = typename config::RosterList<Item>::Record;

/// Null if there is none, or it was removed.
template <class Item>
RecordOf<Item>* find_record(config::RosterList<Item>& list, uint32_t id) {
  const auto found = std::ranges::find(list.records, id, &RecordOf<Item>::id);
  return found == list.records.end() || found->is_removed ? nullptr : &*found;
}

/// An entry is known by its name, to trackers and in the owner's files, so no two may have the same.
template <class Item>
void refuse_namesake(const config::RosterList<Item>& list, const std::string& name, uint32_t own_id) {
  for (const auto& record : list.records) {
    if (!record.is_removed && record.id != own_id && base::folded(record.item.name) == base::folded(name))
      throw config::SettingError(base::tr("“{name}” is in the list already. Give another name.", {{"name", name}}));
  }
}

/// Returns the new record's id.
template <class Item>
uint32_t add_record(config::RosterList<Item>& list, Item item, uint32_t& next_id) {
  constexpr size_t kMost = config::RosterList<Item>::kMostRecords;
  if (list.records.size() >= kMost)
    throw config::SettingError(
        base::tr("The list is full, at {number}. Remove something first.", {{"number", std::to_string(kMost)}}));
  refuse_namesake(list, item.name, 0);
  list.records.push_back({next_id, "", std::move(item), true});
  return next_id++;
}

/// The record of a file's entry stays, to keep that entry out.
template <class Item>
void remove_record(config::RosterList<Item>& list, uint32_t id) {
  for (auto& record : list.records) record.is_removed = record.is_removed || record.id == id;
  std::erase_if(list.records, [](const auto& record) { return record.is_removed && record.in_file.empty(); });
}

}  // namespace parisians::cli
