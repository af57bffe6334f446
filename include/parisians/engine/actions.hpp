#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "parisians/messages/action.hpp"

namespace parisians::engine {

/// All that an action can do to the running program. Each member throws std::runtime_error, with a message for the
/// user, if it cannot be done.
class ActionTarget {
 public:
  ActionTarget() = default;
  virtual ~ActionTarget() = default;
  ActionTarget(const ActionTarget&) = delete;
  ActionTarget& operator=(const ActionTarget&) = delete;

  /// As JSON.
  virtual std::string status() = 0;
  /// A line with the size, such as "640x480", and then the pixels.
  virtual std::string screenshot() = 0;
  /// A setting's value in force, as JSON.
  virtual std::string get(const std::string& key) = 0;

  /// Overrides a setting of the files, and remembers that as a choice.
  virtual void choose(const std::string& key, const std::string& value) = 0;
  /// Forgets one choice, or with an empty key all of them.
  virtual void forget(const std::string& key) = 0;
  virtual void choose_next_theme() = 0;
  /// Writes the sliders' values into the settings file, and returns how that went.
  virtual std::string save_tuning() = 0;
  /// Reads the user's files again.
  virtual void reload() = 0;

  /// Sends the camera after somebody, and returns their full name.
  virtual std::string follow(const std::string& name) = 0;
  /// Sends the camera to LAT,LON, a name or an address.
  virtual void look_at(const std::string& place) = 0;
  /// Shows a code for pairing a phone, opening the port if need be, and returns its link.
  virtual std::string pair() = 0;
  virtual void submit(const messages::Command& command) = 0;
  virtual void steer(const messages::ViewCommand& command) = 0;
  /// Closes the topmost open panel. Returns false if none is open.
  virtual bool close_panel() = 0;
  virtual void toggle_pause() = 0;
  virtual void toggle_fullscreen() = 0;
  virtual void sleep() = 0;
  virtual void wake() = 0;
  virtual void quit() = 0;
};

/// A named operation that a key, a touch, the command `parisians ctl` or a changed file can trigger: who may ask for
/// it, its arguments and its handler.
struct ActionEntry {
  enum class Kind : uint8_t {
    request,  ///< `ctl` may ask for it, and prints the result.
    choice,   ///< `ctl` may ask for it. It changes the remembered choices, and the reply warns if they were not stored.
    local,    ///< Only keys, touch and the program itself may ask for it. The result is a notice on the screen.
  };
  /// What follows the name in `ctl`.
  struct Arguments {
    std::string_view usage;  ///< For the help, such as "KEY VALUE".
    size_t least_words = 0;
    size_t most_words = 0;
    std::string_view described = "nothing more";  ///< Ends the error "ctl NAME takes ...".
  };

  std::string_view name;
  Kind kind = Kind::local;
  Arguments arguments;
  std::string (*perform)(ActionTarget&, const messages::Action&) = nullptr;
};

/// The one list behind keys, touch, `ctl` and reloading.
std::span<const ActionEntry> actions();

/// Null if there is no action of that name.
const ActionEntry* find_action(std::string_view name);

}  // namespace parisians::engine
