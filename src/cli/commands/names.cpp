#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <set>
#include <sstream>

#include "cities.hpp"
#include "commands.hpp"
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
void warn_of_few_bare_names(std::span<const config::Person> people) {
  constexpr ptrdiff_t kFew = 5;
  const auto is_bare = [](const config::Person& person) { return !person.is_particular(); };
  const ptrdiff_t bare = std::ranges::count_if(people, is_bare);
  if (bare == 0 || bare > kFew || bare == std::ssize(people)) return;
  platform::say(fmt::format(
      "all the strangers will be called {}{}. For one person of that name, give them --featured, --home or --colour.",
      std::ranges::find_if(people, is_bare)->name, bare > 1 ? " and the like" : ""));
}

/// Finds the homes of the people in a file. It opens the city only if one of them is a name or an address.
class HomeFinder {
 public:
  HomeFinder(const config::Configuration& configuration, const std::string& file)
      : configuration_(configuration), file_(file) {}

  geo::LatLon home_of(const config::Person& person) try {
    if (const auto degrees = geo::parse_lat_lon(person.home)) return *degrees;
    if (!geocoder_) geocoder_.emplace(city_.emplace(open_city(configuration_.resolve())));
    return geocoder_->locate(person.home);
  } catch (const city::PlaceError& error) {
    throw std::runtime_error(
        fmt::format("{}: the home of {}: {} For another city, give --city.", file_, person.name, error.what()));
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
  const std::vector<config::Person>& people = parsed.people();
  if (people.empty()) throw config::no_names_in(file);
  std::set<std::string_view> names;
  std::string letters;
  for (const config::Person& person : people) {
    if (names.insert(person.name).second) letters += person.name;
  }
  fmt::print("{} names, {} of them different\n", people.size(), names.size());
  constexpr size_t kMostListed = 200;
  size_t listed = 0;
  HomeFinder finder(configuration, file);
  for (const config::Person& person : people) {
    std::string home;
    if (!person.home.empty()) {
      const geo::LatLon place = finder.home_of(person);
      home = fmt::format("; home {:.5f},{:.5f}", place.lat, place.lon);
    }
    if (!person.is_particular() || ++listed > kMostListed) continue;
    fmt::print("  {}{}{}{}\n", person.name, person.featured ? "; featured" : "", home,
               person.colour ? fmt::format("; colour #{:06x}", *person.colour) : "");
  }
  const std::vector<std::string>& ids = parsed.ids();
  const auto missing = static_cast<size_t>(std::count(ids.begin(), ids.end(), ""));
  const size_t repeated = ids.size() - missing - (std::set(ids.begin(), ids.end()).size() - (missing > 0 ? 1 : 0));
  if (missing < ids.size() && missing + repeated > 0)
    platform::say(fmt::format(
        "{} ids are missing and {} are repeated, which does no harm. `parisians names reindex` numbers them afresh.",
        missing, repeated));
  warn_of_few_bare_names(people);
  if (const std::string advice = paint::advise_on_fonts(letters); !advice.empty()) platform::say(advice);
}

void reindex_names(const std::string& file) {
  const Edit edit(file);
  const std::string before = text_of(file);
  const config::NameFile names(before, file);
  if (const std::string after = names.reindexed(); after != before) edit.save(before, after);
  platform::say(names.ids().empty() ? file + " has no ids, and needs none."
                                    : fmt::format("{}: the ids run from 0 to {}.", file, names.ids().size() - 1));
}

void add_name(const config::Configuration& configuration, const std::string& file,
              const config::Particulars& newcomer) {
  config::Person added;
  try {
    added = newcomer.understood();
  } catch (const config::SettingError& error) {
    throw config::UsageError(error.what());
  }
  if (!added.home.empty()) std::ignore = HomeFinder(configuration, file).home_of(added);
  const Edit edit(file);
  std::error_code error;
  std::string before = fs::exists(file, error) ? text_of(file) : "";
  if (before.empty())
    before = file.ends_with(".json") ? "[\n]\n" : (file.ends_with(".csv") ? "name,home,colour,featured\n" : "");
  const std::string after = config::NameFile(before, file).with(newcomer);
  edit.save(before, after);
  const std::vector<config::Person> people = config::NameFile(after, file).people();
  if (added.is_particular() && std::ranges::count(people, added.name, &config::Person::name) > 1)
    platform::say(
        fmt::format("{} now has {} more than once. To change or remove someone, edit the file.", file, added.name));
  warn_of_few_bare_names(people);
}

}  // namespace parisians::cli
