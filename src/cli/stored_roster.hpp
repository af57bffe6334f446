#pragma once

#include "parisians/config/roster.hpp"
#include "parisians/platform/folders.hpp"
#include "parisians/platform/log.hpp"

namespace parisians::cli {

/// What phones have added. A damaged roster stops no command: it is reported, and left out.
inline config::Roster stored_roster() try {
  return config::read_roster(platform::Folders::find().roster());
} catch (const config::SettingError& error) {
  platform::say(error.what());
  return {};
}

}  // namespace parisians::cli
