#include "parisians/config/people.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "name_layout.hpp"
#include "parisians/base/text.hpp"
#include "parisians/config/forms.hpp"
#include "parisians/config/user_file.hpp"
#include "parisians/geo/projection.hpp"

namespace parisians::config {
namespace {

NameLayout lay_out(const std::string& text, const std::filesystem::path& file) {
  std::string head = text.substr(0, 1U << 16U);
  tidy_json(head);
  if (base::trim(head).starts_with('[') || base::trim(head).starts_with('{')) return lay_out_json(text);
  if (base::trim(text).starts_with("<?xml") || base::trim(text).starts_with("<!") ||
      base::trim(text).starts_with("<html"))
    throw Mistake(0, "this is a web page, and not a list of names. Download the raw file, or save it as CSV.");
  return lay_out_table(text, file.extension() == ".csv" || file.extension() == ".CSV");
}

Person person_of(const NameEntry& entry) try {
  Particulars said = entry.said;
  // Beside "Prénom", "Nom" is the surname; beside "Surname", "Name" is the given name.
  const bool name_is_whole = said.name.starts_with(entry.given) && said.name.ends_with(entry.surname);
  if (!name_is_whole)
    said.name = fmt::format("{} {} {}", entry.given, entry.given.empty() || entry.surname.empty() ? said.name : "",
                            entry.surname);
  if (said.home.empty() && !(entry.lat + entry.lon).empty()) said.home = entry.lat + " " + entry.lon;
  return said.understood();
} catch (const SettingError& error) {
  throw Mistake(entry.place, error.what());
}

}  // namespace

NameFile::NameFile(std::string text, std::filesystem::path file) : text_(std::move(text)), file_(std::move(file)) {
  try {
    size_t featured = 0;
    size_t addresses = 0;
    for (const NameEntry& entry : lay_out(text_, file_).entries) {
      people_.push_back(person_of(entry));
      if (entry.id_span) ids_.push_back(entry.id);
      if (people_.back().featured && ++featured > kMostFeatured)
        throw Mistake(entry.place, fmt::format("at most {} people can be featured. Feature fewer.", kMostFeatured));
      const std::string& home = people_.back().home;
      if (!home.empty() && !geo::parse_lat_lon(home) && ++addresses > kMostAddresses) {
        throw Mistake(entry.place,
                      fmt::format("at most {} homes can be addresses. Give the rest as LAT,LON.", kMostAddresses));
      }
    }
  } catch (const Mistake& mistake) {
    throw mistake.in(file_, text_);
  }
}

std::string NameFile::reindexed() const {
  std::string text;
  size_t copied = 0;
  size_t id = 0;
  for (const NameEntry& entry : lay_out(text_, file_).entries) {
    if (!entry.id_span) continue;
    text +=
        fmt::format("{}{}{}{}", Span{copied, entry.id_span->start}.of(text_), entry.before_id, id++, entry.after_id);
    copied = entry.id_span->end;
  }
  return text + text_.substr(copied);
}

std::string NameFile::with(const Particulars& newcomer) const {
  std::vector<Person> expected = people_;
  expected.push_back(newcomer.understood());
  double next_id = 0;
  for (const std::string& id : ids_) next_id = std::max(next_id, std::min(parse_number(id).value_or(-1), 1e15) + 1);
  Particulars tidy = newcomer;
  tidy.name = expected.back().name;
  std::string text = text_;
  try {
    const std::vector<Insertion> insertions = lay_out(text_, file_).add(tidy, static_cast<int64_t>(next_id));
    for (auto last = insertions.rbegin(); last != insertions.rend(); ++last) text.insert(last->place, last->text);
  } catch (const Mistake& mistake) {
    throw SettingError(fmt::format("{}: {}", file_.string(), mistake.what()));
  }
  if (NameFile(text, file_).people() != expected)
    throw SettingError(fmt::format(R"({}: "{}" would be taken for a heading there. Use a .json file.)", file_.string(),
                                   base::shortened(newcomer.name)));
  return text;
}

SettingError no_names_in(const std::filesystem::path& file) {
  return SettingError{file.string() + ": it has no names. Write one to a line."};
}

std::vector<Person> read_people(const std::filesystem::path& file) {
  std::vector<Person> people = NameFile(read_text_file(file, kLargestNameFileBytes), file).people();
  if (people.empty()) throw no_names_in(file);
  return people;
}

}  // namespace parisians::config
