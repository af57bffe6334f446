// Application as the Wall of phones and Home Assistant.

#include "application.hpp"
#include "parisians/view/ui/tracked_words.hpp"

namespace parisians::cli {

nlohmann::ordered_json tracked_json(std::span<const engine::Trackers::Sighting> sightings, const city::City& city) {
  auto all = nlohmann::ordered_json::array();
  for (const auto& [name, view, place, shown_at] : sightings) {
    all.push_back({{"name", name},
                   {"lat", nullptr},
                   {"lon", nullptr},
                   {"age_s", std::round(10 * std::max(view.age_s, 0.0)) / 10},
                   {"is_stale", view.is_stale},
                   {"is_at_home", view.kind == messages::TrackedView::Kind::at_home},
                   {"where", view::whereabouts_of(view)},
                   {"when", view::freshness_of(view)}});
    if (!place) continue;
    const geo::LatLon shown = city.projection.to_globe(shown_at);
    all.back().update({{"lat", place->lat}, {"lon", place->lon}, {"shown", {{"lat", shown.lat}, {"lon", shown.lon}}}});
  }
  return all;
}

Wall::State Application::state() {
  nlohmann::ordered_json status = status_json();
  return {settings_,
          engine_->city(),
          engine_->population(),
          roster_,
          engine_->civil_time(),
          std::move(status),
          trackers_.sightings(),
          {screen_->describe(), screen_->fault()}};
}

Wall::Picture Application::picture() {
  const view::Viewport& viewport = viewer_->viewport();
  const geo::Projection& projection = engine_->city().projection;
  return {capture(), projection.to_globe(viewport.to_map({})), projection.to_globe(viewport.to_map(viewport.size)),
          !remote_.invitation().url.empty()};
}

std::function<void()> Application::change(const SettingChanges& changes) {
  make_choices(changes);
  return live_settings_.storing_job();
}

void Application::take_roster(std::shared_ptr<const config::Roster> roster,
                              std::shared_ptr<const engine::Population> population, const State& basis) {
  const auto earlier = std::exchange(roster_, std::move(roster));
  try {
    if (basis.population == engine_->population() && population->can_replace(*basis.population)) {
      engine_->repopulate(std::move(population));
    } else {
      live_settings_.offer_again([this](const config::Settings& settings) { adopt(settings, {.population = true}); });
    }
  } catch (const std::runtime_error&) {
    roster_ = earlier;
    throw;
  }
  roster_fault_.clear();
  remote_.note_roster(*roster_);
  remote_.note_change();
}

void Application::take_baked_city(const city::City& city) {
  SettingChanges changes;
  if (!settings_.city.empty()) changes["city"] = "";
  if (lies_outside(city, settings_.view.center)) changes["view.center"] = "home";
  live_settings_.change(changes, [&](const config::Settings& settings) { adopt(settings, {.city = city}); });
  live_settings_.store_choices();
}

void Application::take_fix(const std::string& name, const messages::Fix& fix) {
  const double age_s = fix.unix_time_s > 0 ? std::max(platform::unix_time_s() - fix.unix_time_s, 0.0) : 0;
  trackers_.report(name, fix, age_s, platform::uptime_s());
}

}  // namespace parisians::cli
