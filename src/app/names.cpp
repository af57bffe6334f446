#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <set>
#include <sstream>

#include "commands.hpp"
#include "parisians/city/section.hpp"
#include "parisians/paint/typesetter.hpp"
#include "parisians/settings/user_file.hpp"
#include "system.hpp"

namespace parisians::app {
namespace {

namespace fs = std::filesystem;

/// One change to a file of names, which no other can overlap, and which is whole or not at all.
class Edit {
 public:
  explicit Edit(const std::string& path)
      : file_(fs::weakly_canonical(fs::absolute(path))),
        lock_(open(file_.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
    flock(lock_.number(), LOCK_EX);
  }

  /// As UTF-8, with the line ends that it had, and with a byte-order mark unless it was plain UTF-8: without one, a
  /// spreadsheet would misread the accents.
  void save(const std::string& before, const std::string& after) const {
    std::ostringstream old;
    old << std::ifstream(file_, std::ios::binary).rdbuf();
    std::string bytes = old.str();
    const bool windows = std::erase(bytes, '\r') > 0;
    std::string text = (bytes.empty() ? file_.extension() != ".csv" : bytes == before) ? "" : "\xEF\xBB\xBF";
    for (const char letter : after) text += letter == '\n' && windows ? "\r\n" : std::string(1, letter);
    OutputFile output(file_);
    output.write(text);
    if (struct stat status{}; stat(file_.c_str(), &status) == 0) {
      std::ignore = chown(output.draft().c_str(), status.st_uid, status.st_gid);
      chmod(output.draft().c_str(), status.st_mode);
    }
    output.commit();
  }

 private:
  fs::path file_;
  city::Descriptor lock_;
};

std::string text_of(const std::string& file) { return settings::read_text_file(file, settings::kLargestNameFileBytes); }

/// A family that leaves --featured off one of its own would meet that name on every stranger.
void warn_of_few_bare_names(std::span<const settings::Person> people) {
  constexpr ptrdiff_t kFew = 5;
  const auto is_bare = [](const settings::Person& person) { return !person.is_particular(); };
  const ptrdiff_t bare = std::ranges::count_if(people, is_bare);
  if (bare == 0 || bare > kFew || bare == std::ssize(people)) return;
  say(fmt::format(
      "all the strangers will be called {}{}. For one person of that name, give them --featured, --home or --colour.",
      std::ranges::find_if(people, is_bare)->name, bare > 1 ? " and the like" : ""));
}

}  // namespace

void check_names(const std::string& file) {
  const std::vector<settings::Person> people = settings::read_people(file);
  std::set<std::string_view> names;
  std::string letters;
  for (const settings::Person& person : people) {
    if (names.insert(person.name).second) letters += person.name;
  }
  fmt::print("{} names, {} of them different\n", people.size(), names.size());
  constexpr size_t kMostListed = 200;
  size_t listed = 0;
  for (const settings::Person& person : people) {
    if (!person.is_particular() || ++listed > kMostListed) continue;
    fmt::print("  {}{}{}{}\n", person.name, person.featured ? "; featured" : "",
               person.home ? fmt::format("; home {:.5f},{:.5f}", person.home->first, person.home->second) : "",
               person.colour ? fmt::format("; colour #{:06x}", *person.colour) : "");
  }
  const std::vector<std::string> ids = settings::NameFile(text_of(file), file).ids();
  const auto missing = static_cast<size_t>(std::count(ids.begin(), ids.end(), ""));
  const size_t repeated = ids.size() - missing - (std::set(ids.begin(), ids.end()).size() - (missing > 0 ? 1 : 0));
  if (missing < ids.size() && missing + repeated > 0)
    say(fmt::format(
        "{} ids are missing and {} are repeated, which does no harm. `parisians names reindex` numbers them afresh.",
        missing, repeated));
  warn_of_few_bare_names(people);
  if (const std::string advice = paint::advise_on_fonts(letters); !advice.empty()) say(advice);
}

void reindex_names(const std::string& file) {
  const Edit edit(file);
  const std::string before = text_of(file);
  const settings::NameFile names(before, file);
  if (const std::string after = names.reindexed(); after != before) edit.save(before, after);
  say(names.ids().empty() ? file + " has no ids, and needs none."
                          : fmt::format("{}: the ids run from 0 to {}.", file, names.ids().size() - 1));
}

void add_name(const std::string& file, const settings::Particulars& newcomer) {
  try {
    std::ignore = newcomer.understood();
  } catch (const settings::SettingError& error) {
    throw UsageError(error.what());
  }
  const Edit edit(file);
  std::error_code error;
  std::string before = fs::exists(file, error) ? text_of(file) : "";
  if (before.empty())
    before = file.ends_with(".json") ? "[\n]\n" : (file.ends_with(".csv") ? "name,home,colour,featured\n" : "");
  const std::string after = settings::NameFile(before, file).with(newcomer);
  edit.save(before, after);
  const std::vector<settings::Person> people = settings::NameFile(after, file).people();
  const settings::Person added = newcomer.understood();
  if (added.is_particular() && std::ranges::count(people, added.name, &settings::Person::name) > 1)
    say(fmt::format("{} now has {} more than once. To change or remove someone, edit the file.", file, added.name));
  warn_of_few_bare_names(people);
}

}  // namespace parisians::app
