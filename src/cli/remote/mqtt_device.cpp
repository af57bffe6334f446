#include "mqtt_device.hpp"

#include <fmt/core.h>

#include <fstream>

#include "languages.hpp"
#include "parisians/base/text.hpp"
#include "parisians/config/exposure.hpp"
#include "parisians/platform/folders.hpp"
#include "parisians/platform/secrets.hpp"
#include "parisians/view/map/theme_library.hpp"

namespace parisians::cli {
namespace {

using DeviceJson = nlohmann::ordered_json;

constexpr const char* kFollowsNobody = "nobody";

/// The entities that are a setting and nothing more, and their keys.
const std::map<std::string, std::string>& setting_entities() {
  static const std::map<std::string, std::string> keys{{"theme", "view.theme"},
                                                       {"camera", "camera.mode"},
                                                       {"weather", "weather"},
                                                       {"pace", "pace"},
                                                       {"message", "message.text"}};
  return keys;
}

std::vector<std::string> followable(const Wall::State& state) {
  std::vector<std::string> names{kFollowsNobody};
  for (const engine::Trackable& person : state.population->trackables) names.push_back(person.name);
  return names;
}

std::map<std::string, std::string> entity_states(const Wall::State& state) {
  // Home Assistant refuses a longer state.
  constexpr size_t kLongestStateBytes = 250;
  const DeviceJson& following = state.status["following"];
  const DeviceJson& fault = state.status["fault"];
  const bool is_followable =
      following.is_string() && std::ranges::count(followable(state), following.get<std::string>()) > 0;
  std::string words = fault.is_null() ? "OK" : config::redacted(fault, state.settings);
  if (words.size() > kLongestStateBytes)
    words = words.substr(0, words.rfind(' ', kLongestStateBytes)).substr(0, kLongestStateBytes);
  std::map<std::string, std::string> states{{"awake", state.status["state"] == "asleep" ? "OFF" : "ON"},
                                            {"follow", is_followable ? following.get<std::string>() : kFollowsNobody},
                                            {"problem", fault.is_null() ? "OFF" : "ON"},
                                            {"fault", words}};
  for (const auto& [entity, key] : setting_entities()) states[entity] = config::remote_text_of(state.settings, key);
  return states;
}

}  // namespace

MqttDevice::MqttDevice(WallLink& link) : link_(link) {
  std::string machine;
  std::ifstream("/etc/machine-id") >> machine;
  id_ = "parisians_" + platform::digest_of(machine + platform::Folders::find().state.string()).substr(0, 10);
}

std::string MqttDevice::topic(std::string_view end) const { return fmt::format("parisians/{}/{}", id_, end); }

DeviceJson MqttDevice::configuration(const Wall::State& state) const {
  using base::tr;
  DeviceJson entities;
  const auto add = [&](const std::string& entity, const std::string& platform, const std::string& name,
                       const DeviceJson& more) {
    DeviceJson& added = entities[entity] = {{"p", platform}, {"unique_id", id_ + "_" + entity}, {"name", name}};
    if (platform != "button") added[platform == "image" ? "image_topic" : "state_topic"] = topic(entity);
    if (platform != "image" && !platform.ends_with("sensor")) added["command_topic"] = topic(entity + "/set");
    added.update(more);
  };
  const auto words_of = [](std::string_view key) { return base::split(config::entry_of(key).form, '|'); };
  std::vector<std::string> themes = view::ThemeLibrary().names();
  themes.insert(themes.begin(), "auto");
  // A theme that is set by its file must be an option, to be a state.
  if (const std::string own = config::remote_text_of(state.settings, "view.theme");
      std::ranges::count(themes, own) == 0)
    themes.push_back(own);
  const config::Entry& pace = config::entry_of("pace");
  add("awake", "switch", tr("Awake"), {{"icon", "mdi:power-sleep"}});
  add("theme", "select", tr("Theme"), {{"options", themes}, {"icon", "mdi:palette"}});
  add("camera", "select", tr("Camera"), {{"options", words_of("camera.mode")}, {"icon", "mdi:movie-open"}});
  add("weather", "select", tr("Weather"), {{"options", words_of("weather")}, {"icon", "mdi:weather-partly-cloudy"}});
  add("follow", "select", tr("Follow"), {{"options", followable(state)}, {"icon", "mdi:shoe-print"}});
  add("pace", "number", tr("Pace"), {{"min", pace.least}, {"max", pace.most}, {"step", 0.05}, {"mode", "box"}});
  add("message", "text", tr("Message"), {{"min", 0}, {"max", config::kLongestMessageBytes}});
  add("picture", "image", tr("Picture"), {{"content_type", "image/jpeg"}});
  add("take_picture", "button", tr("Take a picture"), {{"icon", "mdi:camera"}});
  add("outdoors", "sensor", tr("People outdoors"), {{"state_class", "measurement"}, {"icon", "mdi:walk"}});
  add("problem", "binary_sensor", tr("Problem"), {{"device_class", "problem"}, {"entity_category", "diagnostic"}});
  add("fault", "sensor", tr("Fault"), {{"entity_category", "diagnostic"}});
  return {{"dev", {{"ids", id_}, {"name", "Parisians"}, {"sw", PARISIANS_VERSION}}},
          {"o", {{"name", "Parisians"}, {"sw", PARISIANS_VERSION}}},
          {"availability_topic", will().topic},
          {"cmps", entities}};
}

void MqttDevice::take(const Message& message) {
  // A retained command would be obeyed again at every connection.
  if (message.is_retained) return;
  if (message.topic == "homeassistant/status" && message.payload == "online") {
    published_.clear();
    next_look_s_ = next_count_s_ = 0;
    picture_due_s_ = 0;
  }
  constexpr size_t kMostCommands = 32;
  if (message.topic.starts_with(topic("")) && commands_.size() < kMostCommands)
    commands_[std::string(base::split(message.topic, '/').at(2))] = message.payload;
}

void MqttDevice::obey(const std::string& entity, const std::string& payload) try {
  const auto act = [&](const messages::Action& action) { link_.call([&](Wall& wall) { return wall.act(action); }); };
  if (const auto key = setting_entities().find(entity); key != setting_entities().end()) {
    link_.change_settings({{key->second, payload}});
  } else if (entity == "awake" && (payload == "ON" || payload == "OFF")) {
    act({payload == "ON" ? "wake" : "sleep"});
  } else if (entity == "follow") {
    act(payload == kFollowsNobody ? messages::Action{"steer", "", {}, messages::ReleaseCamera{}}
                                  : messages::Action{"follow", payload});
  }
} catch (const std::runtime_error& error) {
  if (base::is_one_line(payload)) log_.say(fmt::format("a command from the MQTT broker is refused: {}", error.what()));
}

std::vector<MqttDevice::Message> MqttDevice::news() {
  constexpr double kCommandsApartS = 0.25;
  // A new theme or place has been drawn by then.
  constexpr double kSettlingS = 3;
  constexpr double kCountsApartS = 60;
  const double now_s = platform::uptime_s();
  if (now_s >= next_command_s_) {
    for (const auto& [entity, payload] : std::exchange(commands_, {})) {
      obey(entity, payload);
      next_look_s_ = 0;
      next_command_s_ = now_s + kCommandsApartS;
      picture_due_s_ = std::min(picture_due_s_.value_or(1e18), now_s + (entity == "take_picture" ? 0 : kSettlingS));
    }
  }
  std::vector<Message> news;
  if (now_s < next_look_s_) return news;
  next_look_s_ = now_s + 1;
  const auto state = link_.state();
  use_wall_language(state->settings.language);
  const auto retain = [&](const std::string& to, const std::string& payload) {
    if (const auto [known, is_new] = published_.try_emplace(to, payload);
        is_new || std::exchange(known->second, payload) != payload)
      news.push_back({to, payload, true});
  };
  retain(fmt::format("homeassistant/device/{}/config", id_),
         configuration(*state).dump(-1, ' ', false, DeviceJson::error_handler_t::replace));
  retain(will().topic, "online");
  for (const auto& [entity, payload] : entity_states(*state)) retain(topic(entity), payload);
  if (now_s >= next_count_s_) {
    retain(topic("outdoors"), state->status["outdoors"].dump());
    next_count_s_ = now_s + kCountsApartS;
  }
  const double apart_s = state->settings.mqtt.picture_s;
  const bool is_due = now_s >= picture_due_s_.value_or(1e18) || (apart_s > 0 && now_s >= picture_sent_s_ + apart_s);
  if (!is_due || state->status["state"] == "opening the city") return news;
  // Whoever may read the broker must not be able to pair a phone.
  if (const auto shot = link_.shot(); !shot->picture.shows_pairing_code) {
    news.push_back({topic("picture"), shot->jpeg, true});
    picture_sent_s_ = now_s;
    picture_due_s_.reset();
  }
  return news;
}

}  // namespace parisians::cli
