// Wall's answers to `parisians ctl`.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "application.hpp"
#include "parisians/config/user_file.hpp"
#include "parisians/platform/clock.hpp"

namespace parisians::cli {

std::vector<std::string> Application::visible_faults() const {
  std::vector<std::string> faults{live_settings_.fault(), city_fault_, show_->theme_fault()};
  std::erase(faults, "");
  return faults;
}

std::string Application::status() const {
  using Json = nlohmann::ordered_json;
  const char* const showing = asleep_ ? "asleep" : "awake";
  const char* const state = is_opening() || opening_city_ ? "opening the city" : showing;
  Json status{{"state", screen_ ? state : "waiting for a display"}};
  if (show_) {
    const auto touch = show_->last_touch();
    std::vector<std::string> faults = visible_faults();
    faults.insert(faults.end(), {screen_->fault(), live_settings_.storage_fault()});
    std::erase(faults, "");
    status.update({{"city", show_->city.about.name},
                   {"theme", show_->theme_name()},
                   {"fault", faults.empty() ? nullptr : Json(fmt::format("{}", fmt::join(faults, " ")))},
                   {"renderer", screen_->describe()},
                   {"uptime_s", platform::uptime_s()},
                   {"last_touch", touch ? Json{touch->x, touch->y} : nullptr}});
    status.update(stats_.json(show_->piece(), show_->city));
    status.update(puppeteer_->stats());
  }
  return status.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

/// Bare pixels: the client encodes them, so that no frame waits for that and the file is the caller's own.
net::Reply Application::screenshot() {
  if (asleep_) black_frame();
  const paint::Image image = asleep_ ? screen_->capture() : show_->capture();
  return {true,
          fmt::format("{}x{}\n", image.width, image.height)
              .append(reinterpret_cast<const char*>(image.pixels.data()), image.pixels.size() * sizeof(uint32_t))};
}

net::Reply Application::answer(const net::Request& request) {
  const auto& [verb, argument] = request;
  if (verb == "status") return {true, status()};
  if (!show_ || opening_city_) return {false, "the piece is still starting. Try again in a moment."};
  if (verb == "screenshot") return screenshot();
  if (verb == "follow") return {true, show_->follow(argument) + "\n"};
  if (verb == "get") return {true, config::json_of(settings_, argument) + "\n"};
  if (verb == "sleep") {
    sleeper_.sleep();
    return {};
  }
  if (verb == "wake") {
    sleeper_.wake_until(platform::uptime_s() + settings_.sleep_wake_s);
    return {};
  }
  if (verb == "theme") {
    live_settings_.choose({{"view.theme", argument}}, adopter());
  } else if (verb == "set") {
    const size_t space = std::min(argument.find(' '), argument.size());
    live_settings_.choose({{argument.substr(0, space), argument.substr(space)}}, adopter());
  } else if (verb == "reset") {
    live_settings_.forget(argument, adopter());
  } else {
    return {false, fmt::format(R"(there is no request "{}". See `parisians ctl --help`.)", config::shortened(verb))};
  }
  live_settings_.store_choices();
  return {true, live_settings_.storage_fault()};
}

}  // namespace parisians::cli
