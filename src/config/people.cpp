#include "parisians/config/people.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "name_layout.hpp"
#include "parisians/base/random.hpp"
#include "parisians/base/text.hpp"
#include "parisians/config/forms.hpp"
#include "parisians/config/user_file.hpp"
#include "parisians/geo/projection.hpp"

namespace parisians::config {
namespace {

NameLayout lay_out(const std::string& text, const std::filesystem::path& file, const NameVisitor& visit = {}) {
  std::string head = text.substr(0, 1U << 16U);
  tidy_json(head);
  if (base::trim(head).starts_with('[') || base::trim(head).starts_with('{')) return lay_out_json(text, visit);
  if (base::trim(text).starts_with("<?xml") || base::trim(text).starts_with("<!") ||
      base::trim(text).starts_with("<html"))
    throw Mistake(0, "this is a web page, and not a list of names. Download the raw file, or save it as CSV.");
  return lay_out_table(text, file.extension() == ".csv" || file.extension() == ".CSV", visit);
}

std::string edited(std::string text, const std::vector<TextEdit>& edits) {
  for (auto last = edits.rbegin(); last != edits.rend(); ++last)
    text.replace(last->span.start, last->span.end - last->span.start, last->text);
  return text;
}

/// Validates a file's entries one at a time, and keeps the people, the warnings and the count of ids.
class PeopleReader {
 public:
  PeopleReader(const std::string& text, const std::filesystem::path& file) : text_(text), file_(file) {}

  std::pair<People, NameFile::Ids> read() {
    lay_out(text_, file_,
            {[this](const NameEntry& entry) { take(entry); },
             [this](size_t place, std::string_view key) { take_unknown(place, key); }});
    if (warned_ > kMostWarnings)
      people_.warnings.push_back(
          fmt::format("{}: and {} more such warnings.", file_.string(), warned_ - kMostWarnings));
    std::ranges::sort(id_hashes_);
    ids_.repeated = std::ranges::unique(id_hashes_).size();
    return {std::move(people_), ids_};
  }

 private:
  static constexpr size_t kMostWarnings = 8;

  void warn(size_t place, const std::string& what) {
    if (++warned_ <= kMostWarnings) people_.warnings.emplace_back(Mistake(place, what).in(file_, text_).what());
  }

  void take_unknown(size_t place, std::string_view key) {
    constexpr size_t kMostKeys = 1000;
    if (unknown_keys_.size() == kMostKeys || !unknown_keys_.insert(base::hash_text(key)).second) return;
    warn(place, unknown_key_remark(key, ", and is ignored"));
  }

  void count_id(const std::string& id) {
    ++ids_.count;
    ids_.missing += id.empty() ? 1 : 0;
    if (!id.empty()) id_hashes_.push_back(base::hash_text(id));
    ids_.next = std::max(ids_.next, static_cast<int64_t>(std::clamp(parse_number(id).value_or(-1), -1.0, 1e15)) + 1);
  }

  void take(const NameEntry& entry) try {
    const size_t place = entry.span.start;
    if (entry.id_span) count_id(entry.id);
    const Particulars said = entry.particulars();
    if (said.name.empty()) return warn(place, "this entry has no name, and is skipped. Give it one, or remove it.");
    Person person = said.understood([&](const std::string& what) { warn(place, what + " It is ignored."); });
    if (person.featured && ++featured_ > kMostFeatured)
      throw SettingError(fmt::format("at most {} people can be featured. Feature fewer.", kMostFeatured));
    const auto is_address = [](const std::string& text) { return !text.empty() && !geo::parse_lat_lon(text); };
    if (is_address(person.home) && ++home_addresses_ > kMostAddresses)
      throw SettingError(fmt::format("at most {} homes can be addresses. Give the rest as LAT,LON.", kMostAddresses));
    if (is_address(person.work) && ++work_addresses_ > kMostAddresses) {
      warn(place, fmt::format("at most {} places of work can be addresses, so this one is ignored. Give it as LAT,LON.",
                              kMostAddresses));
      person.work.clear();
    }
    people_.add(person);
  } catch (const SettingError& error) {
    throw Mistake(entry.span.start, error.what());
  }

  const std::string& text_;
  const std::filesystem::path& file_;
  People people_;
  NameFile::Ids ids_;
  std::vector<uint64_t> id_hashes_;
  std::set<uint64_t> unknown_keys_;
  size_t warned_ = 0;
  size_t featured_ = 0;
  size_t home_addresses_ = 0;
  size_t work_addresses_ = 0;
};

}  // namespace

Particulars NameEntry::particulars() const {
  Particulars whole = said;
  // Beside "Prénom", "Nom" is the surname; beside "Surname", "Name" is the given name.
  const bool name_is_whole = whole.name.starts_with(given) && whole.name.ends_with(surname);
  if (!name_is_whole) {
    const std::string_view middle = given.empty() || surname.empty() ? whole.name : std::string_view();
    whole.name = std::string(base::trim(fmt::format("{} {} {}", given, middle, surname)));
  }
  if (whole.home.empty() && !(lat + lon).empty()) whole.home = lat + " " + lon;
  return whole;
}

std::string unknown_key_remark(std::string_view key, std::string_view outcome) {
  const auto nearest = nearest_heading(key);
  return fmt::format(R"("{}" is not a known key{}. {})", base::shortened(key), outcome,
                     nearest ? fmt::format(R"(Did you mean "{}"?)", *nearest)
                             : "The keys are name, home, work, household, age, kind, colour and featured.");
}

NameFile::NameFile(std::string text, std::filesystem::path file) : text_(std::move(text)), file_(std::move(file)) {
  try {
    std::tie(people_, ids_) = PeopleReader(text_, file_).read();
  } catch (const Mistake& mistake) {
    throw mistake.in(file_, text_);
  }
}

std::string NameFile::reindexed() const {
  const std::string id_key = lay_out(text_, file_).id_key;
  std::string text;
  size_t copied = 0;
  size_t id = 0;
  lay_out(text_, file_, {[&](const NameEntry& entry) {
            if (!entry.id_span) return;
            text += Span{copied, entry.id_span->start}.of(text_);
            text += entry.lacks_id_key ? fmt::format("{}: {}, ", id_key, id++) : std::to_string(id++);
            copied = entry.id_span->end;
          }});
  return text + text_.substr(copied);
}

std::string NameFile::with(const Particulars& newcomer) const {
  const Person added = newcomer.understood();
  Particulars tidy = newcomer;
  tidy.name = added.name;
  tidy.household = added.household;
  std::string text;
  try {
    text = edited(text_, lay_out(text_, file_).add(tidy, ids_.next));
  } catch (const Mistake& mistake) {
    throw SettingError(fmt::format("{}: {}", file_.string(), mistake.what()));
  }
  if (const People after = NameFile(text, file_).people();
      after.size() != people_.size() + 1 || after[people_.size()] != added)
    throw SettingError(fmt::format(R"({}: "{}" would be taken for a heading there. Use a .json file.)", file_.string(),
                                   base::shortened(newcomer.name)));
  return text;
}

std::string NameFile::without(const std::string& name) const {
  constexpr size_t kMostCompared = 20000;
  const std::vector<std::string> wanted = base::folded_words(name);
  // A name that is spelt exactly so comes before one that differs in its accents.
  std::optional<Span> exact;
  std::optional<Span> alike;
  const NameLayout layout = lay_out(text_, file_, {[&](const NameEntry& entry) {
                                      const std::string known = entry.particulars().name;
                                      if (known == base::trim(name)) exact = entry.span;
                                      if (!wanted.empty() && base::folded_words(known) == wanted) alike = entry.span;
                                    }});
  if (exact || alike) return edited(text_, layout.remove(exact.value_or(alike.value_or(Span{}))));
  if (people_.empty()) throw no_names_in(file_);
  std::vector<std::string> names;
  for (size_t i = 0; i < std::min(people_.size(), kMostCompared); ++i) names.emplace_back(people_.name(i));
  const std::string sought = base::shortened(base::trim(name));
  throw SettingError(fmt::format(R"({}: nobody in it is called "{}". Did you mean "{}"?)", file_.string(), sought,
                                 base::nearest_spelling(sought, names)));
}

SettingError no_names_in(const std::filesystem::path& file) {
  return SettingError{file.string() + ": it has no names. Write one to a line."};
}

People read_people(const std::filesystem::path& file) {
  People people = NameFile(read_text_file(file, kLargestNameFileBytes), file).people();
  if (people.empty()) throw no_names_in(file);
  return people;
}

}  // namespace parisians::config
