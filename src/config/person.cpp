#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "name_layout.hpp"
#include "parisians/base/parse.hpp"
#include "parisians/base/text.hpp"
#include "parisians/config/forms.hpp"

namespace parisians::config {
namespace {

/// `text` trimmed, with single spaces between words, and without the invisible characters that copying from a web page
/// brings along.
std::string tidied(std::string_view text) {
  std::string tidy;
  for (size_t i = 0; i < text.size(); ++i) {
    const std::string_view rest = text.substr(i);
    if (rest.starts_with("\xEF\xBB\xBF") || rest.starts_with("\xE2\x80\x8B")) {
      i += 2;
    } else if (static_cast<unsigned char>(text[i]) <= ' ' || rest.starts_with("\xC2\xA0")) {
      i += rest.starts_with('\xC2') ? 1 : 0;
      if (!tidy.empty() && tidy.back() != ' ') tidy += ' ';
    } else {
      tidy += text[i];
    }
  }
  return std::string(base::trim(tidy));
}

std::string lowered(std::string_view text) { return base::lower_case(tidied(text)); }

/// A name, an address or "48.85,2.35", which a French spreadsheet has as "48,85; 2,35".
std::string home_of(std::string text) {
  const std::string typed = base::shortened(text);
  for (size_t minus = 0; (minus = text.find("−")) != std::string::npos;) text.replace(minus, 3, "-");
  if (is_place(text)) return text;
  const size_t split = std::min(text.find_first_of("; "), text.size());
  std::string lat = text.substr(0, split - (split > 0 && text[split - 1] == ',' ? 1 : 0));
  std::string lon = text.substr(std::min(split + 1, text.size()));
  for (std::string* degrees : {&lat, &lon}) std::replace(degrees->begin(), degrees->end(), ',', '.');
  if (is_place(lat + "," + lon)) return lat + "," + lon;
  throw SettingError(
      fmt::format(R"(a home cannot be "{}". Give an address, or LAT,LON in degrees, such as 48.8571,2.3413.)", typed));
}

uint32_t colour_of(const std::string& text) {
  // Dark, ink-like shades, which are more legible on the paper background than pure RGB primaries.
  constexpr std::array<std::pair<std::string_view, uint32_t>, 10> kInks{{{"red", 0xB3261E},
                                                                         {"orange", 0xC8641B},
                                                                         {"gold", 0xA67C00},
                                                                         {"yellow", 0xB89B00},
                                                                         {"green", 0x2E7D32},
                                                                         {"blue", 0x1F5FA8},
                                                                         {"purple", 0x7B3FA0},
                                                                         {"pink", 0xC2477F},
                                                                         {"brown", 0x6D4321},
                                                                         {"black", 0x111111}}};
  for (const auto& [name, ink] : kInks) {
    if (text == name) return ink;
  }
  std::string digits = text.starts_with('#') ? text.substr(1) : "";
  if (digits.size() == 3) digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
  if (const auto rgb = base::parse<uint32_t, 16>(digits); rgb && digits.size() == 6) return *rgb;
  throw SettingError(fmt::format(
      R"(a colour cannot be "{}". Give "#rrggbb", or red, orange, gold, yellow, green, blue, purple, pink, brown or black.)",
      base::shortened(text)));
}

bool flag_of(const std::string& text) {
  if (fits_form(text, "true|yes|y|t|x|1|1.0|oui|vrai|wahr")) return true;
  if (text.empty() || fits_form(text, "false|no|n|f|0|0.0|non|faux|falsch")) return false;
  throw SettingError(fmt::format(R"(featured cannot be "{}". Give yes or no.)", base::shortened(text)));
}

}  // namespace

Field field_of(std::string_view heading) {
  constexpr std::array<std::pair<std::string_view, Field>, 9> kHeadings{{
      {"id", Field::id},
      {"name|names|fullname|nom|noms", Field::name},
      {"firstname|givenname|given|forename|prénom|prÉnom|prenom|prénoms", Field::given},
      {"lastname|surname|familyname|nomdefamille", Field::surname},
      {"home|domicile", Field::home},
      {"lat|latitude", Field::lat},
      {"lon|lng|long|longitude", Field::lon},
      {"colour|color|couleur", Field::colour},
      {"featured|vedette", Field::featured},
  }};
  std::string word = lowered(heading.substr(0, 40));
  std::erase_if(word, [](char letter) { return letter == ' ' || letter == '_' || letter == '-'; });
  for (const auto& [spellings, field] : kHeadings) {
    if (fits_form(word, spellings)) return field;
  }
  return Field::other;
}

void NameEntry::set(Field field, std::string_view value) {
  const std::array<std::string*, 10> slots{nullptr,    &id,  &said.name, &given,       &surname,
                                           &said.home, &lat, &lon,       &said.colour, &said.featured};
  if (std::string* slot = slots.at(static_cast<size_t>(field))) *slot = tidied(value);
}

Person Particulars::understood() const {
  Person person{.name = tidied(name), .featured = flag_of(lowered(featured))};
  if (person.name.empty()) throw SettingError("this entry has no name. Give it one, or remove it.");
  if (person.name.size() > kLongestNameBytes)
    throw SettingError(fmt::format(R"("{}" is over the {} bytes that a portrait holds. Shorten it.)",
                                   base::shortened(person.name), kLongestNameBytes));
  if (!tidied(home).empty()) person.home = home_of(tidied(home));
  if (!tidied(colour).empty()) person.colour = colour_of(lowered(colour));
  return person;
}

}  // namespace parisians::config
