#pragma once

#include <functional>

#include "parisians/config/choices.hpp"
#include "parisians/config/configuration.hpp"
#include "parisians/platform/file_watch.hpp"
#include "parisians/platform/log.hpp"

namespace parisians::cli {

/// Holds the layers of a running piece's settings: the last good files, and the choices, which it remembers on disk.
/// A change is offered to an `Adopt`, and is kept only if that does not throw.
class LiveSettings {
 public:
  using Adopt = std::function<void(const config::Settings&)>;

  LiveSettings(config::Configuration configuration, platform::Log& log);

  /// A kiosk must show something, so it goes without whichever of its files is wrong. On a desktop that throws.
  void start(const Adopt& adopt);
  /// Call it a few times a second. True when a settings file, or whatever a fault named, has finished changing.
  bool should_reload();
  /// Reads the files again. Returns false, and sets `fault`, if the last good settings stay.
  bool reload(const Adopt& adopt);
  /// Offers the layers as they are, without reading the files.
  void offer_again(const Adopt& adopt) { offer(files_, choices_, adopt); }

  /// `choose` and `forget` throw if the key or the value is wrong, or if `adopt` throws.
  void choose(const std::string& key, const std::string& value, const Adopt& adopt);
  /// Forgets one choice, or with no key all of them.
  void forget(const std::string& key, const Adopt& adopt);

  /// Writes the choices, if they have changed. Returns false, and sets `storage_fault`, if it could not.
  bool store_choices();
  /// Writes the choices among `keys`, which are numbers, into the user's settings file, or on a kiosk that cannot
  /// write its card, only stores them. Returns what to tell the viewer.
  std::string save_numbers(std::span<const std::string> keys);

  [[nodiscard]] bool is_kiosk() const { return configuration_.kiosk; }
  /// The settings as they would be with no choices.
  [[nodiscard]] config::Settings unchosen() const { return configuration_.combine(files_, {}); }
  /// Why the settings in force are not those asked for; empty if they are.
  [[nodiscard]] const std::string& fault() const { return file_fault_.empty() ? choice_fault_ : file_fault_; }
  /// Why choices will not outlast a restart; empty if they will.
  [[nodiscard]] const std::string& storage_fault() const { return storage_fault_; }

 private:
  void offer(const config::FileSettings& files, const config::Choices& choices, const Adopt& adopt);
  void await_cure(const config::Settings& refused);
  void refuse_emptied(const config::FileSettings& files) const;
  void report(std::string& slot, const std::string& fault);

  config::Configuration configuration_;
  platform::Log& log_;
  config::FileSettings files_;
  config::Choices choices_;
  config::Choices stored_;
  platform::FileWatch files_watch_;
  platform::FileWatch cure_watch_;  ///< The files that refused settings name.
  std::string file_fault_;
  std::string choice_fault_;
  std::string storage_fault_;
  bool started_ = false;
};

}  // namespace parisians::cli
