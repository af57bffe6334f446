#pragma once

#include "mqtt_device.hpp"
#include "parisians/net/mqtt_client.hpp"
#include "parisians/net/positions.hpp"
#include "parisians/net/repeating_job.hpp"
#include "wall_link.hpp"

namespace parisians::cli {

/// Keeps a connection to the broker of `mqtt.url`, on a thread of its own: it offers the wall to Home Assistant, obeys
/// its commands, and takes positions. No call but the destructor waits. docs/home-assistant.md lists the topics.
class HomeAssistant {
 public:
  explicit HomeAssistant(WallLink& link);

  /// An empty `url` ends the connection.
  void keep_connected(const std::string& url) { job_.set_url(url); }
  [[nodiscard]] bool is_connected() const { return job_.latest().is_connected; }
  /// Why there is no connection, in the wall's language; empty if there is one, or none has failed yet.
  [[nodiscard]] std::string fault() const { return job_.latest().fault; }

 private:
  struct Connection {
    bool is_connected = false;
    std::string fault;
  };
  using Job = net::RepeatingJob<Connection>;

  bool connect(const Job::Attempt& attempt);
  void converse(const Job::Attempt& attempt, MqttDevice& device, net::MqttClient& client);

  WallLink& link_;
  net::PositionTopics positions_;  ///< It outlasts a connection, to know a repeat. Only the job uses it.
  Job job_;
};

}  // namespace parisians::cli
