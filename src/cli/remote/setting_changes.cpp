#include "setting_changes.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "parisians/config/settings.hpp"

namespace parisians::cli {

SettingChanges setting_changes_in(const nlohmann::ordered_json& object) {
  if (!object.is_object())
    throw config::SettingError(R"(the settings are an object, such as {"view.theme": "night"}.)");
  SettingChanges changes;
  for (const auto& [key, value] : object.items()) {
    std::optional<std::string>& change = changes[std::string(config::entry_of(key).key)];
    if (value.is_structured())
      throw config::SettingError(fmt::format("{} takes one value, not a list or an object.", key));
    if (!value.is_null()) change = value.is_string() ? value.get<std::string>() : value.dump();
  }
  return changes;
}

}  // namespace parisians::cli
