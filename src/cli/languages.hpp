#pragma once

#include <filesystem>
#include <string>

#include "parisians/base/translation.hpp"

namespace parisians::cli {

/// Throws config::SettingError. It is not re-entrant.
base::Catalogue read_po(const std::filesystem::path& file);

/// The code of the language that a `language` setting stands for on the wall. For "auto" it is the environment's.
std::string wall_language(const std::string& setting);

/// The translations of a language, read on first use and kept. Throws config::SettingError if its PO file is wrong.
const base::Catalogue& catalogue_of(const std::string& code);

/// Has the calling thread use the wall's language.
void use_wall_language(const std::string& setting);

}  // namespace parisians::cli
