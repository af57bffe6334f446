#pragma once

#include <filesystem>
#include <functional>

#include "json_value.hpp"
#include "parisians/config/occasion_file.hpp"
#include "parisians/config/pin_file.hpp"

namespace parisians::config {

/// Reads a file of the form { "version": 1, KEY: [...] }, or that list alone, and calls `take(item, line)` for each of
/// at most `most` items. `example` is one item, for messages. A Mistake from `take` becomes a SettingError.
void read_list_file(const std::filesystem::path& file, const std::string& key, std::string_view example, size_t most,
                    const std::function<void(const JsonValue&, size_t line)>& take);

/// These read one item of such a file, and throw Mistake.
PinEntry read_pin(const JsonValue& value, size_t line);
OccasionEntry read_occasion(const JsonValue& value, size_t line);

/// The words of those files, in the order of PinMark, Show and geo::Weekday.
const std::vector<std::string>& pin_marks();
const std::vector<std::string>& occasion_shows();
const std::vector<std::string>& weekday_words();

}  // namespace parisians::config
