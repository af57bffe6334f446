#pragma once

#include <nlohmann/json_fwd.hpp>

#include "parisians/config/roster.hpp"

/// The roster's items as JSON, which is that of an entry in the owner's file of the same kind.
namespace parisians::config {

/// Parses strict JSON that is nested at most `kDeepestNesting` deep. Throws SettingError.
nlohmann::ordered_json parse_json(const std::string& text);
/// The same for the bytes of a file that an editor may have saved: see `read_text_file`, and comments are allowed.
nlohmann::ordered_json parse_saved_json(const std::string& bytes);
/// Throws SettingError unless `stored` says that it is of `version`.
void check_version(const nlohmann::ordered_json& stored, int version);

nlohmann::ordered_json json_of(const Individual& individual);
nlohmann::ordered_json json_of(const PinEntry& pin);
nlohmann::ordered_json json_of(const OccasionEntry& occasion);

/// These throw SettingError, also for what a file would only warn of. They ignore an "id".
void read_item(const nlohmann::ordered_json& entry, Individual& individual);
void read_item(const nlohmann::ordered_json& entry, PinEntry& pin);
void read_item(const nlohmann::ordered_json& entry, OccasionEntry& occasion);

}  // namespace parisians::config
