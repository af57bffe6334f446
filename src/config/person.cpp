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
std::string place_of(std::string text, std::string_view what) {
  const std::string typed = base::shortened(text);
  for (size_t minus = 0; (minus = text.find("−")) != std::string::npos;) text.replace(minus, 3, "-");
  if (is_place(text)) return text;
  const size_t split = std::min(text.find_first_of("; "), text.size());
  std::string lat = text.substr(0, split - (split > 0 && text[split - 1] == ',' ? 1 : 0));
  std::string lon = text.substr(std::min(split + 1, text.size()));
  for (std::string* degrees : {&lat, &lon}) std::replace(degrees->begin(), degrees->end(), ',', '.');
  if (is_place(lat + "," + lon)) return lat + "," + lon;
  throw SettingError(fmt::format(
      R"({} cannot be "{}". Give an address, or LAT,LON in degrees, such as 48.8571,2.3413.)", what, typed));
}

uint32_t colour_of(const std::string& text) {
  // Dark, ink-like shades, which are more legible on the paper background than pure RGB primaries.
  constexpr std::array<std::pair<std::string_view, uint32_t>, 11> kInks{
      {{"red|rouge", 0xB3261E},
       {"orange", 0xC8641B},
       {"gold|or|dore|doree", 0xA67C00},
       {"yellow|jaune", 0xB89B00},
       {"green|vert|verte", 0x2E7D32},
       {"blue|bleu|bleue", 0x1F5FA8},
       {"purple|violet|violette|mauve|pourpre", 0x7B3FA0},
       {"pink|rose", 0xC2477F},
       {"brown|marron|brun|brune", 0x6D4321},
       {"grey|gray|gris|grise", 0x5C6066},
       {"black|noir|noire", 0x111111}}};
  const std::string word = text.find_first_of("\xC3\xCC") == std::string::npos ? text : base::folded(text);
  for (const auto& [spellings, ink] : kInks) {
    if (fits_form(word, spellings)) return ink;
  }
  std::string digits = text.starts_with('#') ? text.substr(1) : "";
  if (digits.size() == 3) digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
  if (const auto rgb = base::parse<uint32_t, 16>(digits); rgb && digits.size() == 6) return *rgb;
  throw SettingError(fmt::format(
      R"(a colour cannot be "{}". Give "#rrggbb", or red, orange, gold, yellow, green, blue, purple, pink, brown, grey or black.)",
      base::shortened(text)));
}

bool flag_of(const std::string& text) {
  if (fits_form(text, "true|yes|y|t|x|1|1.0|oui|vrai|wahr")) return true;
  if (text.empty() || fits_form(text, "false|no|n|f|0|0.0|non|faux|falsch")) return false;
  throw SettingError(fmt::format(R"(featured cannot be "{}". Give yes or no.)", base::shortened(text)));
}

uint8_t age_of(const std::string& text) {
  // A spreadsheet may write 7 as "7.0" or "7,0", and a person as "7 ans".
  const auto years = base::parse_prefix<float>(text);
  const bool is_date = text.find_first_of("/-") != std::string::npos;
  if (years && *years >= 0 && *years <= kGreatestAge && !is_date)
    return text.ends_with("months") || text.ends_with("mois") ? static_cast<uint8_t>(*years / 12)
                                                              : static_cast<uint8_t>(*years);
  throw SettingError(
      fmt::format(R"(an age cannot be "{}". Give years, from 0 to {}.)", base::shortened(text), kGreatestAge));
}

bool is_dog(const std::string& kind) {
  if (fits_form(kind, "dog|chien|chienne")) return true;
  if (fits_form(kind, "person|personne")) return false;
  throw SettingError(fmt::format(R"(a kind cannot be "{}". Give person or dog.)", base::shortened(kind)));
}

constexpr std::array<std::pair<std::string_view, Field>, 13> kHeadings{{
    {"id", Field::id},
    {"name|names|fullname|nom|noms", Field::name},
    {"firstname|givenname|given|forename|prénom|prÉnom|prenom|prénoms", Field::given},
    {"lastname|surname|familyname|nomdefamille", Field::surname},
    {"home|domicile", Field::home},
    {"lat|latitude", Field::lat},
    {"lon|lng|long|longitude", Field::lon},
    {"colour|color|couleur", Field::colour},
    {"featured|vedette", Field::featured},
    {"work|school|travail|école|École|ecole", Field::work},
    {"household|foyer", Field::household},
    {"age|âge|Âge", Field::age},
    {"kind|espèce|espÈce|espece", Field::kind},
}};

}  // namespace

std::optional<std::string> nearest_heading(std::string_view heading) {
  std::vector<std::string> all;
  for (const auto& [spellings, field] : kHeadings) {
    for (const std::string_view spelling : base::split(spellings, '|')) all.emplace_back(spelling);
  }
  const std::string word = lowered(base::shortened(heading));
  const std::string nearest = base::nearest_spelling(word, all);
  return 2 * base::edit_distance(word, nearest) <= word.size() ? std::optional(nearest) : std::nullopt;
}

Field field_of(std::string_view heading) {
  std::string word = lowered(heading.substr(0, 40));
  std::erase_if(word, [](char letter) { return letter == ' ' || letter == '_' || letter == '-'; });
  for (const auto& [spellings, field] : kHeadings) {
    if (fits_form(word, spellings)) return field;
  }
  return Field::other;
}

void NameEntry::set(Field field, std::string_view value) {
  const std::array<std::string*, 14> slots{
      nullptr, &id,          &said.name,     &given,     &surname,        &said.home, &lat,
      &lon,    &said.colour, &said.featured, &said.work, &said.household, &said.age,  &said.kind};
  // A table may have both a column for work and one for school.
  if (field == Field::work && value.empty()) return;
  if (std::string* slot = slots.at(static_cast<size_t>(field))) *slot = tidied(value);
}

Person Particulars::understood(const Warn& warn) const {
  Person person{.name = tidied(name), .household = tidied(household), .featured = flag_of(lowered(featured))};
  if (person.name.empty()) throw SettingError("this entry has no name. Give it one, or remove it.");
  if (person.name.size() > kLongestNameBytes)
    throw SettingError(fmt::format(R"("{}" is over the {} bytes that a portrait holds. Shorten it.)",
                                   base::shortened(person.name), kLongestNameBytes));
  if (!tidied(home).empty()) person.home = place_of(tidied(home), "a home");
  if (!tidied(colour).empty()) person.colour = colour_of(lowered(colour));
  const auto read = [&](const std::string& text, auto&& take) {
    try {
      if (!tidied(text).empty()) take(tidied(text));
    } catch (const SettingError& error) {
      if (!warn) throw;
      warn(error.what());
    }
  };
  read(work, [&](const std::string& text) { person.work = place_of(text, "a place of work"); });
  read(age, [&](const std::string& text) { person.age = age_of(text); });
  read(kind, [&](const std::string& text) { person.is_dog = is_dog(lowered(text)); });
  return person;
}

People::People(std::initializer_list<Person> people) {
  for (const Person& person : people) add(person);
}

void People::add(const Person& person) {
  records_.push_back({static_cast<uint32_t>(text_.size()), person.colour.value_or(0), person.age,
                      person.colour.has_value(), person.featured, person.is_dog, person.is_particular()});
  text_.append(person.name).push_back('\0');
  if (!person.is_particular()) return;
  for (const std::string* field : {&person.home, &person.work, &person.household}) text_.append(*field).push_back('\0');
}

Person People::operator[](size_t index) const {
  const Record& record = records_[index];
  Person person{.name = std::string(name(index)),
                .colour = record.has_colour ? std::optional(record.colour) : std::nullopt,
                .age = record.age,
                .featured = record.featured,
                .is_dog = record.is_dog};
  if (!record.is_particular) return person;
  size_t at = record.text + person.name.size() + 1;
  for (std::string* field : {&person.home, &person.work, &person.household}) {
    *field = &text_[at];
    at += field->size() + 1;
  }
  return person;
}

}  // namespace parisians::config
