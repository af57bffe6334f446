#include "roster_keeper.hpp"

#include "parisians/base/translation.hpp"
#include "parisians/platform/folders.hpp"
#include "parisians/platform/secrets.hpp"

namespace parisians::cli {

void RosterKeeper::commit(const config::Roster& roster, const Wall::State& basis) {
  auto population = std::make_shared<const engine::Population>(
      engine::Population::of(basis.city, basis.settings, roster, basis.population.get()));
  const size_t featured = population->names->featured().size();
  if (featured > config::kMostFeatured && featured > basis.population->names->featured().size())
    throw config::SettingError(
        base::tr("At most {number} people can be featured.", {{"number", std::to_string(config::kMostFeatured)}}));
  const std::filesystem::path file = platform::Folders::find().roster();
  config::write_roster(file, roster);
  try {
    link_.call(
        [&](Wall& wall) { wall.take_roster(std::make_shared<const config::Roster>(roster), population, basis); });
  } catch (const std::runtime_error&) {
    config::write_roster(file, *basis.roster);
    throw;
  }
}

config::Roster RosterKeeper::current() {
  const std::lock_guard lock(editing_);
  const auto basis = link_.state();
  config::Roster roster = *basis->roster;
  if (roster.enrol(basis->settings)) commit(roster, *basis);
  return roster;
}

config::Roster RosterKeeper::edit(const Edit& change) {
  const std::lock_guard lock(editing_);
  const auto basis = link_.state();
  config::Roster roster = *basis->roster;
  roster.enrol(basis->settings);
  change(roster, *basis);
  roster.issue_tokens();
  commit(roster, *basis);
  return roster;
}

void RosterKeeper::learn_tokens(const config::Roster& roster) {
  const std::lock_guard lock(tokens_mutex_);
  names_by_token_.clear();
  for (const auto& record : roster.people.records) {
    if (!record.is_removed && !record.item.tracker_token.empty())
      names_by_token_.emplace_back(record.item.tracker_token, record.item.name);
  }
}

std::optional<std::string> RosterKeeper::tracked_by(const std::string& token) const {
  const std::lock_guard lock(tokens_mutex_);
  std::optional<std::string> found;
  for (const auto& [known, name] : names_by_token_) {
    if (platform::is_same_secret(token, known)) found = name;
  }
  return found;
}

}  // namespace parisians::cli
