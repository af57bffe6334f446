#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "parisians/config/choices.hpp"
#include "parisians/config/configuration.hpp"
#include "parisians/platform/file_watch.hpp"
#include "parisians/platform/log.hpp"
#include "remote/setting_changes.hpp"

namespace parisians::cli {

/// The owner's files that the population is made from.
inline std::vector<std::filesystem::path> population_files(const config::Settings& settings) {
  return {settings.names, settings.journeys, settings.pins, settings.occasions};
}

/// Holds the layers of the running program's settings: the last valid files, and the choices, which it saves to disk.
/// Each change is passed to an `Adopt` callback, and is kept only if that does not throw.
class LiveSettings {
 public:
  using Adopt = std::function<void(const config::Settings&)>;

  LiveSettings(config::Configuration configuration, platform::Log& log);

  /// Reads the files and adopts the first settings. A kiosk must show something, so it skips any invalid file; on a
  /// desktop an invalid file throws.
  void start(const Adopt& adopt);
  /// Call a few times a second. True when a settings file, or a file that rejected settings refer to, has finished
  /// changing.
  bool should_reload();
  /// Reads the files again. Returns false, and sets `fault`, if the last good settings stay.
  bool reload(const Adopt& adopt);
  /// Passes the current settings to `adopt` again, without reading the files.
  void offer_again(const Adopt& adopt) { offer(files_, choices_, adopt); }

  void forget_all(const Adopt& adopt) { offer(files_, {}, adopt); }
  /// Makes all of these choices, or throws and makes none. A key with no value is forgotten.
  void change(const SettingChanges& changes, const Adopt& adopt);
  /// Returns a job that writes the choices as they are now, for a thread that can wait for the disk. It throws
  /// std::runtime_error if it cannot.
  std::function<void()> storing_job();

  /// Writes the choices, if they have changed. Returns false, and sets `storage_fault`, if it could not.
  bool store_choices();
  /// Writes the choices among `keys`, which must be numeric settings, into the settings file. A kiosk that cannot write
  /// its card only calls `store_choices`. Returns a message for the user.
  std::string save_numbers(std::span<const std::string> keys);

  [[nodiscard]] bool is_chosen(const std::string& key) const { return choices_.contains(key); }
  [[nodiscard]] bool is_kiosk() const { return configuration_.kiosk; }
  /// The settings as they would be with no choices.
  [[nodiscard]] config::Settings unchosen() const { return configuration_.combine(files_, {}); }
  /// Why the settings in force are not those asked for; empty if they are.
  [[nodiscard]] const std::string& fault() const { return file_fault_.empty() ? choice_fault_ : file_fault_; }
  /// Why choices will not outlast a restart; empty if they will.
  [[nodiscard]] const std::string& storage_fault() const { return storage_fault_; }

 private:
  /// Keeps an earlier set of choices from being written after a later one.
  struct ChoiceFile {
    std::mutex mutex;
    uint64_t written = 0;
  };

  void offer(const config::FileSettings& files, const config::Choices& choices, const Adopt& adopt);
  void watch_for_fix(const config::Settings& refused);
  void refuse_emptied(const config::FileSettings& files) const;
  void report(std::string& slot, const std::string& fault);

  config::Configuration configuration_;
  platform::Log& log_;
  config::FileSettings files_;
  config::Choices choices_;
  config::Choices stored_;
  uint64_t revision_ = 0;  ///< Of `stored_`.
  std::shared_ptr<ChoiceFile> choice_file_ = std::make_shared<ChoiceFile>();
  platform::FileWatch files_watch_;
  platform::FileWatch fix_watch_;  ///< Watches the files that rejected settings refer to, to retry on a change.
  std::string file_fault_;
  std::string choice_fault_;
  std::string storage_fault_;
  bool started_ = false;
};

}  // namespace parisians::cli
