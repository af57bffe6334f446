#pragma once

#include "parisians/net/mqtt_client.hpp"
#include "parisians/platform/log.hpp"
#include "wall_link.hpp"

namespace parisians::cli {

/// The wall as a device of Home Assistant's MQTT discovery, for the length of one connection: its entities, their
/// states and their commands.
class MqttDevice {
 public:
  using Message = net::MqttClient::Message;

  explicit MqttDevice(WallLink& link);

  /// The same at every start, and different for each machine and folder of state.
  [[nodiscard]] const std::string& id() const { return id_; }
  [[nodiscard]] Message will() const { return {topic("availability"), "offline", true}; }
  [[nodiscard]] std::vector<std::string> filters() const { return {"homeassistant/status", topic("+/set")}; }

  /// Notes a command, of which only the last for each entity is kept. Other messages are ignored.
  void take(const Message& message);
  /// Obeys the commands, and gives what has to be published.
  std::vector<Message> news();

 private:
  [[nodiscard]] std::string topic(std::string_view end) const;
  [[nodiscard]] nlohmann::ordered_json configuration(const Wall::State& state) const;
  void obey(const std::string& entity, const std::string& payload);

  WallLink& link_;
  platform::Log log_;
  std::string id_;
  std::map<std::string, std::string> commands_;   ///< By entity.
  std::map<std::string, std::string> published_;  ///< The retained payloads, by topic.
  double next_look_s_ = 0;
  double next_count_s_ = 0;
  double next_command_s_ = 0;
  double picture_sent_s_ = 0;
  std::optional<double> picture_due_s_ = 0;  ///< For one outside the usual round.
};

}  // namespace parisians::cli
