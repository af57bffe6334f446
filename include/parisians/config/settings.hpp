#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>

#include "parisians/config/groups.hpp"
#include "parisians/platform/clock.hpp"

namespace parisians::config {

/// An invalid value or file. The message says where the error is, and what would be valid.
struct SettingError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// An enumeration's value, as the index of its word in `Entry::form`.
struct EnumPointer {
  unsigned char* index = nullptr;
};
/// Where one setting's value is stored.
using ValuePointer = std::variant<double*, int64_t*, bool*, std::string*, EnumPointer>;

/// Whether a change to a setting applies to the running world, or needs a new world.
enum class Effect : uint8_t { live, restart };

/// One row of the table of settings.
struct Entry {
  std::string_view key;
  ValuePointer (*value_in)(Settings&) = nullptr;
  Effect effect = Effect::live;
  std::string_view initial;  ///< The default, as it would be typed.
  double least = 0;
  double most = 0;
  std::string_view help;
  /// For text: the words allowed, with | between, or one of the forms in `forms.hpp`. Empty allows anything.
  std::string_view form;
};

/// The one list behind the settings file, --set, the flags and the documentation.
std::span<const Entry> table();

Settings defaults();

/// What the city's clocks say, `simulated_s` after they said the `date` and the `hour` of `settings`.
platform::CivilTime time_after(const WorldSettings& settings, double simulated_s);

/// Sets one value from its text. Throws SettingError.
void set(Settings& settings, std::string_view key, std::string_view value);

/// The entry of a key. Throws SettingError, with the nearest spelling, if there is none.
const Entry& entry_of(std::string_view key);

/// One value as text that `set` takes, and as JSON. These throw SettingError if there is no such key.
std::string text_of(const Settings& settings, std::string_view key);
std::string json_of(const Settings& settings, std::string_view key);

/// The value of a setting that is a number.
double number_of(const Settings& settings, const Entry& entry);
/// Whether a setting takes only whole numbers.
bool is_whole_number(const Entry& entry);

/// Whether `before` and `after` differ in a key that is marked Effect::restart.
bool needs_restart(const Settings& before, const Settings& after);

/// `value` resolved against `folder` if it is a relative path and `key` names a file or folder; otherwise unchanged.
std::string anchored(std::string_view key, const std::string& value, const std::filesystem::path& folder);

/// What an entry accepts, in words.
std::string describe_range(const Entry& entry);

/// Applies a settings file: JSON with comments, whose keys may be dotted or nested. If it throws, nothing has changed.
void load(Settings& settings, const std::filesystem::path& file);

}  // namespace parisians::config
