#pragma once

#include <string>
#include <string_view>

#include "parisians/config/settings.hpp"

/// What a phone, a backup or an MQTT broker may know of the settings, and do to them.
namespace parisians::config {

enum class Exposure : uint8_t {
  open,
  write_only,  ///< A server's address, which may hold a password.
  local,       ///< A command, a path, a port, or something that could leave the wall blank.
};

Exposure exposure_of(const Entry& entry);

/// The greatest number that may be set remotely. It is below `Entry::most` where that would exhaust a Raspberry Pi.
double remote_most(const Entry& entry);

/// Whether a setting takes a theme's name, or its file.
bool takes_theme(const Entry& entry);

/// As `text_of`, but a theme's file is given by its name alone. `key` must be Exposure::open.
std::string remote_text_of(const Settings& settings, std::string_view key);

/// As `set`, but it also throws SettingError for what may not be set remotely.
void set_remotely(Settings& settings, std::string_view key, std::string_view value);

/// `message` with each path cut down to its last name, and with no server's address.
std::string redacted(std::string message, const Settings& settings);

}  // namespace parisians::config
