#include "live_settings.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "cities.hpp"
#include "parisians/base/translation.hpp"
#include "parisians/config/choices.hpp"
#include "parisians/config/forms.hpp"
#include "parisians/config/saving.hpp"
#include "parisians/platform/folders.hpp"
#include "parisians/platform/output_file.hpp"

namespace parisians::cli {

using config::SettingError;
using config::Settings;

namespace {

/// Whether a key's value names something that may have gone since it was chosen: a file, a place or a port.
bool can_go_stale(const std::string& key) {
  return key.starts_with("puppet.") || config::fits_form(key,
                                                         "city|names|journeys|pins|occasions|listen|remote|language|"
                                                         "view.center|view.theme|view.day_theme|view.night_theme");
}

std::string emptied(const std::filesystem::path& file) {
  return fmt::format("{}: it is empty or gone. Save it again, or write {{}} in it for the defaults.", file.string());
}

}  // namespace

LiveSettings::LiveSettings(config::Configuration configuration, platform::Log& log)
    : configuration_(std::move(configuration)), log_(log), files_watch_(configuration_.files()) {
  try {
    choices_ = stored_ = config::read_choices(platform::Folders::find().choices());
  } catch (const SettingError& error) {
    report(storage_fault_, error.what());
  }
}

void LiveSettings::report(std::string& slot, const std::string& fault) {
  if (!fault.empty() && fault != slot) log_.say(fault);
  slot = fault;
}

void LiveSettings::start(const Adopt& adopt) {
  using Layers = config::Configuration::Layers;
  std::string fault;
  for (const Layers layers : {Layers{true, true}, Layers{true, false}, Layers{false, true}, Layers{false, false}}) {
    try {
      const config::FileSettings files = configuration_.read_files(layers);
      offer(files, files.unedited(choices_), adopt);
      started_ = true;
      // A kiosk often starts after a power cut, which may have come in the middle of a save.
      if (configuration_.kiosk && fault.empty() && !files.blank.empty()) fault = emptied(files.blank);
      return report(file_fault_, fault.empty() ? "" : fault + " The defaults stand in.");
    } catch (const SettingError& error) {
      if (!configuration_.kiosk || (!layers.file && !layers.card)) throw;
      if (fault.empty()) fault = error.what();
    }
  }
}

/// Adopts `files` combined with `choices`, and keeps both on success. If that fails at startup, it retries without
/// remembered choices that may be stale: one must never keep the program from starting, as only the running program can
/// forget it.
void LiveSettings::offer(const config::FileSettings& files, const config::Choices& choices, const Adopt& adopt) {
  const Settings wanted = configuration_.combine(files, choices);
  try {
    adopt(wanted);
    choice_fault_.clear();
  } catch (const std::runtime_error& error) {
    watch_for_fix(wanted);
    config::Choices sound = choices;
    std::erase_if(sound, [](const auto& each) { return !each.second.made_in_this_run && can_go_stale(each.first); });
    if (sound == choices || (started_ && choice_fault_.empty())) throw;
    adopt(configuration_.combine(files, sound));
    report(choice_fault_,
           fmt::format(R"({} That remembered choice is set aside. Choose again, or "Back to the defaults".)",
                       error.what()));
  }
  files_ = files;
  choices_ = choices;
}

void LiveSettings::watch_for_fix(const Settings& refused) {
  std::vector<std::filesystem::path> files = population_files(refused);
  files.insert(files.end(), {city_folder(refused), refused.view.theme, refused.view.day_theme, refused.view.night_theme,
                             platform::Folders::find().themes()});
  fix_watch_ = platform::FileWatch(std::move(files));
}

bool LiveSettings::should_reload() {
  const bool may_be_fixed = !fault().empty() && fix_watch_.settled();
  return files_watch_.settled() || may_be_fixed;
}

void LiveSettings::refuse_emptied(const config::FileSettings& files) const {
  for (size_t layer = 0; layer < files.sources.size(); ++layer) {
    if (files_.sources[layer].empty() || !files.sources[layer].empty()) continue;
    throw SettingError(emptied(files_.sources[layer]));
  }
}

bool LiveSettings::reload(const Adopt& adopt) try {
  const config::FileSettings files = configuration_.read_files({});
  refuse_emptied(files);
  offer(files, files.unedited(choices_), adopt);
  file_fault_.clear();
  log_.say("the settings are reloaded.");
  return true;
} catch (const std::runtime_error& error) {
  report(file_fault_, fmt::format("{} The last good settings stay in force.", error.what()));
  return false;
}

void LiveSettings::change(const SettingChanges& changes, const Adopt& adopt) {
  config::Choices choices = choices_;
  Settings trial = files_.settings;
  for (const auto& [key, value] : changes) {
    choices.erase(std::string(config::entry_of(key).key));
    if (!value) continue;
    config::set(trial, key, *value);
    choices[key] = {config::text_of(trial, key), files_.given_for(key), true};
  }
  offer(files_, choices, adopt);
}

std::function<void()> LiveSettings::storing_job() {
  if (std::exchange(stored_, choices_) != choices_) ++revision_;
  return [file = choice_file_, choices = choices_, revision = revision_] {
    const std::lock_guard lock(file->mutex);
    if (revision <= file->written) return;
    try {
      config::write_choices(platform::Folders::find().choices(), choices);
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(fmt::format("{} {}", base::tr("Choices last only until the next start."), error.what()));
    }
    file->written = revision;
  };
}

bool LiveSettings::store_choices() {
  // A failure is not tried again until the next change, so that a read-only disk is asked only once.
  if (stored_ == choices_) return true;
  try {
    storing_job()();
    storage_fault_.clear();
  } catch (const std::runtime_error& error) {
    report(storage_fault_, error.what());
  }
  return storage_fault_.empty();
}

std::string LiveSettings::save_numbers(std::span<const std::string> keys) try {
  std::map<std::string, double> numbers;
  for (const auto& [key, choice] : choices_) {
    if (choice.value != choice.file_value && std::ranges::find(keys, key) != keys.end())
      numbers[key] = config::parse_number(choice.value).value_or(0);
  }
  if (numbers.empty()) return base::tr("Nothing has changed since the last save.");
  // Resolve symbolic links, so that saving replaces the link's target and not the link.
  const std::filesystem::path file =
      std::filesystem::weakly_canonical(std::filesystem::absolute(configuration_.last_file()));
  if (configuration_.kiosk && access(file.parent_path().c_str(), W_OK) != 0) {
    store_choices();
    return storage_fault_.empty() ? base::tr("Saved.") : storage_fault_;
  }
  const std::string text = config::with_numbers(file, numbers);
  std::error_code error;
  std::filesystem::create_directories(file.parent_path(), error);
  platform::OutputFile out(file);
  out.write(text);
  out.commit();
  return base::tr("Saved in {file}", {{"file", configuration_.last_file().string()}});
} catch (const std::runtime_error& error) {
  log_.say(error.what());
  return base::tr("Not saved.") + " " + error.what();
}

}  // namespace parisians::cli
