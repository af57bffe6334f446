#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace parisians::config {

/// The text of a settings file with some numbers changed or added, and every other key and comment as it was. The file
/// need not exist. Throws SettingError if it is wrong.
std::string with_numbers(const std::filesystem::path& file, const std::map<std::string, double>& numbers);

}  // namespace parisians::config
