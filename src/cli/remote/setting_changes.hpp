#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

namespace parisians::cli {

/// New values for settings, as text, by key. An empty optional forgets the key's choice.
using SettingChanges = std::map<std::string, std::optional<std::string>>;

/// Reads an object of dotted keys, in which null forgets. Throws config::SettingError.
SettingChanges setting_changes_in(const nlohmann::ordered_json& object);

}  // namespace parisians::cli
