#pragma once

#include <filesystem>
#include <functional>

#include "json_value.hpp"

namespace parisians::config {

/// Reads a file of the form { "version": 1, KEY: [...] }, or that list alone, and calls `take(item, line)` for each of
/// at most `most` items. `example` is one item, for messages. A Mistake from `take` becomes a SettingError.
void read_list_file(const std::filesystem::path& file, const std::string& key, std::string_view example, size_t most,
                    const std::function<void(const JsonValue&, size_t line)>& take);

}  // namespace parisians::config
