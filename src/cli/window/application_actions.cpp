// What Application does for each action of engine/actions.cpp, and how actions reach it.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "application.hpp"
#include "output/pass_times.hpp"
#include "parisians/base/check.hpp"
#include "parisians/base/text.hpp"
#include "parisians/city/geocoder.hpp"
#include "parisians/platform/clock.hpp"

namespace parisians::cli {
namespace {

std::string text_of(const nlohmann::ordered_json& status) {
  return status.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

}  // namespace

using Kind = engine::ActionEntry::Kind;

net::Reply Application::answer(const net::Request& request) {
  const auto& [verb, argument] = request;
  if (verb != "status" && (!viewer_ || opening_city_))
    return {false, "the program is still starting. Try again in a moment."};
  const engine::ActionEntry* const entry = engine::find_action(verb);
  if (entry == nullptr || entry->kind == Kind::local)
    return {false, fmt::format(R"(there is no request "{}". See `parisians ctl --help`.)", base::shortened(verb))};
  std::string result = act({verb, argument});
  if (entry->kind != Kind::choice) return {true, std::move(result)};
  live_settings_.store_choices();
  return {true, live_settings_.storage_fault()};
}

std::string Application::act(const messages::Action& action) {
  const engine::ActionEntry* const entry = engine::find_action(action.name);
  PARISIANS_CHECK(entry != nullptr, "only actions that are in the table are asked for");
  remote_.note_change();
  return entry->perform(*this, action);
}

void Application::perform(const messages::Action& action) try {
  if (const std::string notice = act(action); !notice.empty()) viewer_->notify(notice, 8);
  if (engine::find_action(action.name)->kind == Kind::choice) store_choices_s_ = platform::uptime_s() + 0.5;
} catch (const std::runtime_error& error) {
  log_.say(error.what());
  viewer_->notify(error.what(), 20);
}

std::vector<std::string> Application::visible_faults() const {
  std::vector<std::string> faults{live_settings_.fault(), city_fault_, viewer_->theme_fault()};
  std::erase(faults, "");
  return faults;
}

std::string Application::status() { return text_of(status_json()); }

std::string Application::final_status() {
  nlohmann::ordered_json figures = status_json();
  if (steady_) figures["steady"] = steady_->finish(*engine_, stats_);
  return text_of(figures);
}

nlohmann::ordered_json Application::status_json() {
  using Json = nlohmann::ordered_json;
  const char* const showing = asleep_ ? "asleep" : "awake";
  const char* const state = is_opening() || opening_city_ ? "opening the city" : showing;
  Json status{{"state", screen_ ? state : "waiting for a display"}};
  if (viewer_) {
    const auto touch = viewer_->last_touch();
    std::vector<std::string> faults = visible_faults();
    faults.insert(faults.end(), {viewer_->tile_fault(), screen_->fault(), live_settings_.storage_fault(), roster_fault_,
                                 remote_.fault()});
    std::erase(faults, "");
    status.update({{"city", engine_->city().about.name},
                   {"theme", viewer_->theme_name()},
                   {"fault", faults.empty() ? nullptr : Json(fmt::format("{}", fmt::join(faults, " ")))},
                   {"renderer", screen_->describe()},
                   {"uptime_s", platform::uptime_s()},
                   {"last_touch", touch ? Json{touch->x, touch->y} : nullptr}});
    status.update(stats_.json());
    status.update(viewer_->status());
    const engine::Engine::Status world = engine_->status();
    status.update({{"simulated_s", world.simulated_s},
                   {"world_speed", world.world_speed},
                   {"overloaded", world.is_overloaded},
                   {"pass_s", json_of(world.passes)},
                   {"walkers", world.walkers},
                   {"outdoors", world.outdoors},
                   {"puppets", world.puppets},
                   {"seed", engine_->population()->seed},
                   {"weather", engine_->weather().name()},
                   {"temperature_c", geo::round_int(engine_->weather().temperature_c)},
                   {"weather_is_live", engine_->has_live_weather()},
                   {"weather_fault", weather_fault_.empty() ? nullptr : Json(weather_fault_)}});
    status.update(puppeteer_->stats());
    status.update(remote_.status());
    remote_.deliver_fixes(*this);
    viewer_->update_trackers();
    status["tracked"] = tracked_json(trackers_.sightings(), engine_->city());
  }
  return status;
}

paint::Image Application::capture() {
  viewer_->show_pairing(remote_.invitation().url, remote_.invitation().is_reachable);
  if (asleep_) black_frame();
  return asleep_ ? screen_->capture() : viewer_->capture();
}

/// Returns "WIDTHxHEIGHT", a newline and raw pixels. The client encodes and writes the file, so that no frame waits for
/// the encoding and the file belongs to the client's user.
std::string Application::screenshot() {
  const paint::Image image = capture();
  return fmt::format("{}x{}\n", image.width, image.height)
      .append(reinterpret_cast<const char*>(image.pixels.data()), image.pixels.size() * sizeof(uint32_t));
}

std::string Application::get(const std::string& key) { return config::json_of(settings_, key); }

void Application::choose(const std::string& key, const std::string& value) { make_choices({{key, value}}); }

void Application::forget(const std::string& key) {
  key.empty() ? live_settings_.forget_all(adopter()) : make_choices({{key, std::nullopt}});
}

void Application::make_choices(const SettingChanges& changes) {
  live_settings_.change(changes, adopter());
  if (changes.contains("message.text")) message_shown_s_ = 0;
}

void Application::choose_next_theme() {
  choose("view.theme", viewer_->next_theme(live_settings_.unchosen().view.theme));
}

std::string Application::save_tuning() { return live_settings_.save_numbers(view::TuningPanel::keys()); }

void Application::reload() {
  live_settings_.reload([this](const config::Settings& settings) { renew(settings); });
}

std::string Application::follow(const std::string& name) { return viewer_->follow(name); }

void Application::look_at(const std::string& place) {
  const city::City& city = engine_->city();
  const geo::Vec2 at = city.projection.to_map(city::Geocoder(city).locate(place));
  if (!city.about.extent.contains(at))
    throw std::runtime_error(fmt::format("{} is outside {}. Give a place within it, latitude first.",
                                         base::shortened(place), city.about.name));
  steer(messages::LookAt{at});
}

std::string Application::pair() {
  std::string link = remote_.invite(settings_);
  wake();
  return link;
}

void Application::submit(const messages::Command& command) { engine_->submit(command); }

void Application::toggle_pause() {
  engine_->set_paused(!engine_->is_paused());
  viewer_->announce_pause();
}

void Application::sleep() {
  sleeper_.sleep();
  asleep_ = true;
}

void Application::wake() {
  sleeper_.wake_until(platform::uptime_s() + settings_.sleep.wake_s);
  asleep_ = false;
}

}  // namespace parisians::cli
