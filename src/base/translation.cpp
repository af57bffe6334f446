#include "parisians/base/translation.hpp"

#include <algorithm>

namespace parisians::base {
namespace {

thread_local const Catalogue* current_catalogue = nullptr;

std::string_view translation_of(std::string_view english) {
  if (current_catalogue == nullptr) return english;
  const auto found = current_catalogue->find(english);
  return found == current_catalogue->end() ? english : found->second;
}

}  // namespace

void use_catalogue(const Catalogue* catalogue) { current_catalogue = catalogue; }

std::string tr(std::string_view english, Fillings fillings) {
  std::string text;
  for (std::string_view rest = translation_of(english); !rest.empty();) {
    const std::string_view name = rest.starts_with('{') ? rest.substr(1, rest.find('}') - 1) : "";
    const auto* const filling = std::ranges::find(fillings, name, [](const auto& each) { return each.first; });
    const bool is_placeholder = filling != fillings.end() && rest.size() >= name.size() + 2;
    text += is_placeholder ? filling->second : rest.substr(0, 1);
    rest.remove_prefix(is_placeholder ? name.size() + 2 : 1);
  }
  return text;
}

}  // namespace parisians::base
