#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cities.hpp"
#include "commands.hpp"
#include "languages.hpp"
#include "output/diary_json.hpp"
#include "parisians/base/parse.hpp"
#include "parisians/base/text.hpp"
#include "parisians/config/usage_error.hpp"
#include "parisians/engine/population.hpp"
#include "parisians/platform/log.hpp"
#include "stored_roster.hpp"

namespace parisians::cli {

void diary(const config::Configuration& configuration, const std::string& name) {
  const config::Settings settings = configuration.resolve();
  if (!settings.life.routines)
    throw config::UsageError("nobody has a day while life.routines is false. Add --set life.routines=true.");
  const auto population = engine::Population::of(open_city(settings), settings, stored_roster());
  const people::Names& names = *population.names;
  const people::Census& census = *population.residents.census;
  for (const std::string& warning : names.warnings()) platform::say(warning);
  if (const auto remark = engine::first_lost_place(names, census.sites().city())) platform::say(*remark);
  auto id = base::parse<uint32_t>(name);
  if (!id) id = names.find(name, census.population());
  if (!id || (*id >= census.population() && !census.household_of(*id)))
    throw std::runtime_error(
        fmt::format(R"(nobody here is called "{}". Try a given name alone.)", base::shortened(name)));
  if (!census.household_of(*id))
    throw std::runtime_error(
        fmt::format("{} is on a journey in {}, and has no day of their own.", names.of(*id), settings.journeys));

  use_wall_language(settings.language);
  const auto all = diary_json(census, names, *id, config::time_after(settings, 0));
  fmt::print("{}\n", all.dump(2, ' ', false, nlohmann::json::error_handler_t::replace));
}

}  // namespace parisians::cli
