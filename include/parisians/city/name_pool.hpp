#pragma once

#include <string>
#include <unordered_map>

#include "parisians/city/section.hpp"

namespace parisians::city {

/// Builds the character data of a `NameTable`, storing each distinct name once.
class NamePool {
 public:
  NameId add(const std::string& name) {
    if (name.empty()) return 0;
    const auto [entry, is_new] = ids_.try_emplace(name, static_cast<NameId>(letters_.size()));
    if (is_new) letters_.append(name).push_back('\0');
    return entry->second;
  }

  [[nodiscard]] const std::string& letters() const { return letters_; }

 private:
  std::string letters_ = std::string(1, '\0');
  std::unordered_map<std::string, NameId> ids_;
};

}  // namespace parisians::city
