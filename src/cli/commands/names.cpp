#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <sstream>

#include "cities.hpp"
#include "commands.hpp"
#include "parisians/base/random.hpp"
#include "parisians/base/text.hpp"
#include "parisians/city/geocoder.hpp"
#include "parisians/config/usage_error.hpp"
#include "parisians/config/user_file.hpp"
#include "parisians/paint/text/typesetter.hpp"
#include "parisians/platform/descriptor.hpp"
#include "parisians/platform/log.hpp"
#include "parisians/platform/output_file.hpp"

namespace parisians::cli {
namespace {

namespace fs = std::filesystem;

/// One atomic edit of a names file. It locks the file's folder, so that two edits cannot overlap.
class Edit {
 public:
  explicit Edit(const std::string& path)
      : file_(fs::weakly_canonical(fs::absolute(path))),
        lock_(open(file_.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
    flock(lock_.number(), LOCK_EX);
  }

  /// Saves `after` as UTF-8, keeping the file's line ends. It adds a byte-order mark unless the file was plain UTF-8:
  /// without one, a spreadsheet would misread the accents.
  void save(const std::string& before, const std::string& after) const {
    std::ostringstream old;
    old << std::ifstream(file_, std::ios::binary).rdbuf();
    std::string bytes = old.str();
    const bool windows = std::erase(bytes, '\r') > 0;
    std::string text = (bytes.empty() ? file_.extension() != ".csv" : bytes == before) ? "" : "\xEF\xBB\xBF";
    for (const char letter : after) text += letter == '\n' && windows ? "\r\n" : std::string(1, letter);
    platform::OutputFile output(file_);
    output.write(text);
    if (struct stat status{}; stat(file_.c_str(), &status) == 0) {
      std::ignore = chown(output.draft().c_str(), status.st_uid, status.st_gid);
      chmod(output.draft().c_str(), status.st_mode);
    }
    output.commit();
  }

 private:
  fs::path file_;
  platform::Descriptor lock_;
};

std::string text_of(const std::string& file) { return config::read_text_file(file, config::kLargestNameFileBytes); }

/// Bare names are shared among all other parisians, so a family list that leaves --featured off one member would give
/// that name to every stranger.
void warn_of_few_bare_names(const config::People& people) {
  constexpr size_t kFew = 5;
  std::vector<std::string_view> bare;
  for (size_t i = 0; i < people.size() && bare.size() <= kFew; ++i) {
    if (!people.is_particular(i)) bare.push_back(people.name(i));
  }
  if (bare.empty() || bare.size() > kFew || bare.size() == people.size()) return;
  platform::say(fmt::format(
      "all the strangers will be called {}{}. For one person of that name, give them --featured, --home or --colour.",
      bare.front(), bare.size() > 1 ? " and the like" : ""));
}

size_t count_called(const config::People& people, std::string_view name) {
  size_t count = 0;
  for (size_t i = 0; i < people.size(); ++i) count += people.name(i) == name ? 1 : 0;
  return count;
}

size_t count_different(const config::People& people) {
  std::vector<uint64_t> hashes(people.size());
  for (size_t i = 0; i < people.size(); ++i) hashes[i] = base::hash_text(people.name(i));
  std::ranges::sort(hashes);
  return people.size() - std::ranges::unique(hashes).size();
}

/// Finds the places of the people in a file. It opens the city only if one of them is a name or an address.
class PlaceFinder {
 public:
  PlaceFinder(const config::Configuration& configuration, const std::string& file)
      : configuration_(configuration), file_(file) {}

  /// Such as "; home 48.85710,2.34130", or nothing if `place` is empty.
  std::string describe(const config::Person& person, std::string_view what, const std::string& place) try {
    if (place.empty()) return "";
    auto degrees = geo::parse_lat_lon(place);
    if (!degrees && !geocoder_) geocoder_.emplace(city_.emplace(open_city(configuration_.resolve())));
    if (!degrees && geocoder_) degrees = geocoder_->locate(place);
    return degrees ? fmt::format("; {} {:.5f},{:.5f}", what, degrees->lat, degrees->lon) : "";
  } catch (const city::PlaceError& error) {
    throw std::runtime_error(
        fmt::format("{}: the {} of {}: {} For another city, give --city.", file_, what, person.name, error.what()));
  }

 private:
  const config::Configuration& configuration_;
  const std::string& file_;
  std::optional<city::City> city_;
  std::optional<city::Geocoder> geocoder_;
};

}  // namespace

void check_names(const config::Configuration& configuration, const std::string& file) {
  const config::NameFile parsed(text_of(file), file);
  const config::People& people = parsed.people();
  for (const std::string& warning : people.warnings) platform::say(warning);
  if (people.empty()) throw config::no_names_in(file);
  fmt::print("{} names, {} of them different\n", people.size(), count_different(people));
  constexpr size_t kMostListed = 200;
  size_t listed = 0;
  PlaceFinder finder(configuration, file);
  std::string letters;
  for (size_t i = 0; i < people.size(); ++i) {
    letters += people.name(i);
    if (!people.is_particular(i)) continue;
    const config::Person person = people[i];
    std::string places = finder.describe(person, "home", person.home);
    try {
      places += finder.describe(person, "work", person.work);
    } catch (const std::runtime_error& error) {
      platform::say(error.what());
    }
    if (++listed > kMostListed) continue;
    fmt::print("  {}{}{}{}{}{}{}\n", person.name, person.featured ? "; featured" : "", places,
               person.colour ? fmt::format("; colour #{:06x}", *person.colour) : "", person.is_dog ? "; dog" : "",
               person.age ? fmt::format("; age {}", *person.age) : "",
               person.household.empty() ? "" : "; household " + base::shortened(person.household));
  }
  if (const config::NameFile::Ids& ids = parsed.ids(); ids.missing < ids.count && ids.missing + ids.repeated > 0)
    platform::say(fmt::format(
        "{} ids are missing and {} are repeated, which does no harm. `parisians names reindex` numbers them afresh.",
        ids.missing, ids.repeated));
  warn_of_few_bare_names(people);
  if (const std::string advice = paint::advise_on_fonts(letters); !advice.empty()) platform::say(advice);
}

void reindex_names(const std::string& file) {
  const Edit edit(file);
  const std::string before = text_of(file);
  const config::NameFile names(before, file);
  if (const std::string after = names.reindexed(); after != before) edit.save(before, after);
  platform::say(names.ids().count == 0 ? file + " has no ids, and needs none."
                                       : fmt::format("{}: the ids run from 0 to {}.", file, names.ids().count - 1));
}

void add_name(const config::Configuration& configuration, const std::string& file,
              const config::Particulars& newcomer) {
  config::Person added;
  try {
    added = newcomer.understood();
  } catch (const config::SettingError& error) {
    throw config::UsageError(error.what());
  }
  PlaceFinder finder(configuration, file);
  finder.describe(added, "home", added.home);
  finder.describe(added, "work", added.work);
  const Edit edit(file);
  std::error_code error;
  std::string before = fs::exists(file, error) ? text_of(file) : "";
  if (before.empty())
    before = file.ends_with(".json")
                 ? "[\n]\n"
                 : (file.ends_with(".csv") ? "name,home,colour,featured,household,age,kind,work\n" : "");
  const std::string after = config::NameFile(before, file).with(newcomer);
  edit.save(before, after);
  const config::People people = config::NameFile(after, file).people();
  if (added.is_particular() && count_called(people, added.name) > 1)
    platform::say(
        fmt::format("{} now has {} more than once. `parisians names remove` takes one out.", file, added.name));
  warn_of_few_bare_names(people);
}

void remove_name(const std::string& file, const std::string& name) {
  const Edit edit(file);
  const std::string before = text_of(file);
  const std::string after = config::NameFile(before, file).without(name);
  const config::People people = config::NameFile(after, file).people();
  edit.save(before, after);
  if (const size_t left = count_called(people, name); left > 0)
    platform::say(fmt::format("{} still has {} more called {}.", file, left, name));
  if (people.empty()) platform::say(fmt::format("{} now has no names. Add one before you use it.", file));
  warn_of_few_bare_names(people);
}

}  // namespace parisians::cli
