// Saving a backup, and restoring one.

#include "call.hpp"
#include "cities.hpp"
#include "remote/backup.hpp"

namespace parisians::cli {
namespace {

net::HttpResponse save_backup(const Call& call) {
  const config::Roster roster = call.services.roster.current();
  const auto state = call.services.link.state();
  const Call::Json backup = Backup::of(state->settings, roster, state->city.about.name).json();
  return {.body = backup.dump(2, ' ', false, Call::Json::error_handler_t::replace) + "\n"};
}

/// The lists are tried first and stored last, so that a backup that is refused changes nothing.
net::HttpResponse restore_backup(const Call& call) {
  const Backup backup = Backup::read(call.request.body);
  config::Roster trial = call.services.roster.current();
  backup.restore(trial);
  const auto state = call.services.link.state();
  SettingChanges changes = backup.changes_from(state->settings);
  // The opening view may have been in another town.
  if (const auto center = changes.find("view.center");
      center != changes.end() && center->second && lies_outside(state->city, *center->second))
    changes.erase(center);
  call.services.link.change_settings(changes);
  call.services.roster.edit([&](config::Roster& roster, const Wall::State&) { backup.restore(roster); });
  return json_response({{"town", backup.town}});
}

}  // namespace

std::vector<Route> backup_routes() {
  using enum Route::Access;
  return {{"GET", "/api/backup", phone, save_backup}, {"PUT", "/api/backup", phone, restore_backup, [](Services&) {
                                                         return Route::Admission{Backup::kLargestBytes};
                                                       }}};
}

}  // namespace parisians::cli
