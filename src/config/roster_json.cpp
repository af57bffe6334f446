#include "parisians/config/roster_json.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "list_file.hpp"
#include "name_layout.hpp"
#include "parisians/base/text.hpp"
#include "parisians/base/translation.hpp"
#include "parisians/config/user_file.hpp"

namespace parisians::config {
namespace {

using ItemJson = nlohmann::ordered_json;

constexpr size_t kLongestFieldBytes = 300;

/// `entry` without its id, once it is known to be an object whose texts are each one short line.
ItemJson checked_entry(ItemJson entry) {
  if (!entry.is_object()) throw SettingError(R"(an entry is an object, such as {"name": "Léa"}.)");
  entry.erase("id");
  for (const auto& [key, value] : entry.items()) {
    const auto* const text = value.get_ptr<const std::string*>();
    if (text != nullptr && (text->size() > kLongestFieldBytes || !base::is_one_line(*text)))
      throw SettingError(
          fmt::format("{} must be one line of at most {} bytes.", base::shortened(key), kLongestFieldBytes));
  }
  return entry;
}

template <class Value>
void take_member(ItemJson& entry, const std::string& key, Value& value) {
  const ItemJson given = entry.value(key, ItemJson());
  entry.erase(key);
  if (given.is_null()) return;
  if (given.type() != ItemJson(value).type())
    throw SettingError(fmt::format("{} must be a {}.", key, ItemJson(value).type_name()));
  given.get_to(value);
}

template <class Item, class Read>
void read_list_item(const ItemJson& entry, Item& item, Read read) try {
  const std::string text = checked_entry(entry).dump();
  item = read(JsonValue(text, {0, text.size()}, "entry"), 0);
} catch (const Mistake& mistake) {
  throw SettingError(mistake.what());
}

std::string day_text(int day) { return fmt::format("{:02}-{:02}", day / 100, day % 100); }

std::string hours_text(const std::vector<Hours>& spans) {
  const auto clock = [](int minute) { return fmt::format("{:02}:{:02}", minute / 60, minute % 60); };
  std::string text;
  for (const auto [from_min, to_min] : spans) {
    text += (text.empty() ? "" : ", ") + clock(from_min) + "-" +
            clock(to_min > kMinutesPerDay ? to_min - kMinutesPerDay : to_min);
  }
  return text.empty() ? "never" : text;
}

}  // namespace

ItemJson parse_json(const std::string& text) try {
  check_json(text);
  return ItemJson::parse(text);
} catch (const Mistake& mistake) {
  throw SettingError(mistake.what());
}

ItemJson parse_saved_json(const std::string& bytes) {
  std::string text = decode_text(bytes, "the file");
  tidy_json(text);
  return parse_json(text);
}

void check_version(const ItemJson& stored, int version) {
  const ItemJson found = stored.contains("version") ? stored["version"] : ItemJson();
  if (found == version) return;
  throw SettingError(
      found.is_number_integer() && found > version
          ? base::tr("It is from a later Parisians. Upgrade first.")
          : base::tr("Its “version” must be the number {number}.", {{"number", std::to_string(version)}}));
}

ItemJson json_of(const Individual& individual) {
  ItemJson entry{
      {"name", individual.name}, {"featured", individual.featured}, {"kind", individual.is_dog ? "dog" : "person"}};
  for (const auto& [key, text] : {std::pair("home", &individual.home),
                                  {"work", &individual.work},
                                  {"household", &individual.household},
                                  {"tracker_name", &individual.tracker_name},
                                  {"tracker_token", &individual.tracker_token}}) {
    if (!text->empty()) entry[key] = *text;
  }
  if (individual.age) entry["age"] = *individual.age;
  if (individual.colour) entry["colour"] = fmt::format("#{:06x}", *individual.colour);
  entry["named_places_only"] = individual.named_places_only;
  return entry;
}

ItemJson json_of(const PinEntry& pin) {
  return {{"name", pin.name},
          {"at", pin.at},
          {"mark", pin_marks()[static_cast<size_t>(pin.mark)]},
          {"every_min", pin.every_min}};
}

ItemJson json_of(const OccasionEntry& occasion) {
  const Schedule& schedule = occasion.schedule;
  ItemJson entry{{"name", occasion.name}, {"show", occasion_shows()[static_cast<size_t>(occasion.show)]}};
  if (!occasion.at.empty()) entry["at"] = occasion.at;
  if (schedule.year || schedule.first_day != Schedule().first_day || schedule.last_day != Schedule().last_day)
    entry["date"] = (schedule.year ? fmt::format("{:04}-", *schedule.year) : "") + day_text(schedule.first_day);
  if (entry.contains("date") && schedule.last_day != schedule.first_day) entry["until"] = day_text(schedule.last_day);
  if (schedule.weekdays != Schedule().weekdays) entry["days"] = ItemJson::array();
  for (size_t day = 0; day < weekday_words().size() && entry.contains("days"); ++day) {
    if (((schedule.weekdays >> day) & 1U) != 0) entry["days"].push_back(weekday_words()[day]);
  }
  entry["hours"] = hours_text(schedule.hours);
  return entry;
}

void read_item(const ItemJson& entry, Individual& individual) try {
  ItemJson rest = checked_entry(entry);
  individual = {};
  take_member(rest, "tracker_name", individual.tracker_name);
  take_member(rest, "tracker_token", individual.tracker_token);
  take_member(rest, "named_places_only", individual.named_places_only);
  const std::string& token = individual.tracker_token;
  if (!token.empty() && (token.size() != 32 || token.find_first_not_of("0123456789abcdef") != std::string::npos))
    throw SettingError("a tracker_token is 32 hexadecimal digits. Leave it out, and a new one is made.");
  lay_out_json("[" + rest.dump() + "]",
               {[&](const NameEntry& read) { static_cast<Person&>(individual) = read.particulars().understood(); },
                [](size_t /*place*/, std::string_view key) { throw SettingError(unknown_key_remark(key, "")); }});
} catch (const Mistake& mistake) {
  throw SettingError(mistake.what());
}

void read_item(const ItemJson& entry, PinEntry& pin) { read_list_item(entry, pin, read_pin); }

void read_item(const ItemJson& entry, OccasionEntry& occasion) { read_list_item(entry, occasion, read_occasion); }

}  // namespace parisians::config
