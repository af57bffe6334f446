#include "parisians/engine/actions.hpp"

#include <algorithm>
#include <array>

#include "parisians/base/translation.hpp"

namespace parisians::engine {
namespace {

using messages::Action;
using messages::Toggle;
using enum ActionEntry::Kind;

constexpr size_t kAnyNumber = SIZE_MAX;

/// An action that calls one member, and has no result.
template <auto kMember>
std::string call(ActionTarget& target, const Action& /*action*/) {
  (target.*kMember)();
  return {};
}

/// An action that gives the viewer one fixed ViewCommand.
template <auto kCommand>
std::string steer(ActionTarget& target, const Action& /*action*/) {
  target.steer(kCommand);
  return {};
}

/// An action whose result is that of one member.
template <auto kMember>
std::string report(ActionTarget& target, const Action& /*action*/) {
  return (target.*kMember)();
}

std::string get_setting(ActionTarget& target, const Action& action) { return target.get(action.argument) + "\n"; }

std::string set_setting(ActionTarget& target, const Action& action) {
  const size_t space = std::min(action.argument.find(' '), action.argument.size());
  target.choose(action.argument.substr(0, space), action.argument.substr(space));
  return {};
}

std::string reset_setting(ActionTarget& target, const Action& action) {
  target.forget(action.argument);
  return {};
}

std::string restore_defaults(ActionTarget& target, const Action& /*action*/) {
  target.forget("");
  return base::tr("Back to the defaults.");
}

std::string set_theme(ActionTarget& target, const Action& action) {
  target.choose("view.theme", action.argument);
  return {};
}

std::string follow_person(ActionTarget& target, const Action& action) { return target.follow(action.argument) + "\n"; }

std::string look_at_place(ActionTarget& target, const Action& action) {
  target.look_at(action.argument);
  return {};
}

std::string show_message(ActionTarget& target, const Action& action) {
  target.choose("message.text", action.argument);
  return {};
}

std::string print_pairing_link(ActionTarget& target, const Action& /*action*/) { return target.pair() + "\n"; }

std::string submit_command(ActionTarget& target, const Action& action) {
  if (action.command) target.submit(*action.command);
  return {};
}

std::string steer_view(ActionTarget& target, const Action& action) {
  if (action.view_command) target.steer(*action.view_command);
  return {};
}

std::string close_or_quit(ActionTarget& target, const Action& /*action*/) {
  if (!target.close_panel()) target.quit();
  return {};
}

constexpr auto kActions = std::to_array<ActionEntry>({
    {"status", request, {}, report<&ActionTarget::status>},
    {"sleep", request, {}, call<&ActionTarget::sleep>},
    {"wake", request, {}, call<&ActionTarget::wake>},
    {"theme", choice, {"NAME", 1, kAnyNumber, "a NAME"}, set_theme},
    {"follow", request, {"NAME", 1, kAnyNumber, "a NAME"}, follow_person},
    {"look", request, {"PLACE", 1, kAnyNumber, "a PLACE: LAT,LON, a name or an address"}, look_at_place},
    {"message", choice, {"[TEXT]", 0, kAnyNumber}, show_message},
    {"pair", request, {}, print_pairing_link},
    {"screenshot", request, {"FILE", 1, kAnyNumber, "a FILE.png"}, report<&ActionTarget::screenshot>},
    {"get", request, {"KEY", 1, 1, "a KEY. `parisians settings` lists them"}, get_setting},
    {"set", choice, {"KEY VALUE", 2, kAnyNumber, "a KEY and a VALUE, such as: ctl set view.theme night"}, set_setting},
    {"reset", choice, {"[KEY]", 0, 1, "one KEY, or nothing for every key"}, reset_setting},
    {"restore_defaults", local, {}, restore_defaults},
    {"show_pairing", local, {}, call<&ActionTarget::pair>},
    {"next_theme", local, {}, call<&ActionTarget::choose_next_theme>},
    {"save_tuning", local, {}, report<&ActionTarget::save_tuning>},
    {"reload", local, {}, call<&ActionTarget::reload>},
    {"pause", local, {}, call<&ActionTarget::toggle_pause>},
    {"fullscreen", local, {}, call<&ActionTarget::toggle_fullscreen>},
    {"home", local, {}, steer<messages::GoHome{}>},
    {"whole_city", local, {}, steer<messages::ShowWholeCity{}>},
    {"help", local, {}, steer<Toggle::help>},
    {"tuning", local, {}, steer<Toggle::tuning>},
    {"vision", local, {}, steer<Toggle::vision>},
    {"routes", local, {}, steer<Toggle::routes>},
    {"stats", local, {}, steer<Toggle::stats>},
    {"steer", local, {}, steer_view},
    {"close_panel", local, {}, call<&ActionTarget::close_panel>},
    {"close_or_quit", local, {}, close_or_quit},
    {"command", local, {}, submit_command},
    {"quit", local, {}, call<&ActionTarget::quit>},
});

}  // namespace

std::span<const ActionEntry> actions() { return kActions; }

const ActionEntry* find_action(std::string_view name) {
  const auto* const found = std::ranges::find(kActions, name, &ActionEntry::name);
  return found == kActions.end() ? nullptr : found;
}

}  // namespace parisians::engine
