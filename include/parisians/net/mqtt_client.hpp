#pragma once

#include <memory>
#include <string>
#include <vector>

#include "parisians/config/forms.hpp"
#include "parisians/net/error.hpp"

struct mosquitto;

namespace parisians::net {

/// One connection to an MQTT broker, through libmosquitto. Its calls may wait, so it needs a thread of its own. It
/// never says goodbye, so however it ends, the broker sends its will. No error names the broker, which is a secret.
class MqttClient {
 public:
  /// Longer messages are dropped.
  static constexpr size_t kLargestPayloadBytes = 16U << 10U;

  struct Message {
    std::string topic;
    std::string payload;
    bool is_retained = false;
  };

  static NetError no_answer();

  /// Begins to connect. Throws NetError.
  MqttClient(const config::Broker& broker, const std::string& client_id, const Message& will);

  /// Sends and receives for about `wait_s`. Throws NetError once the connection is refused or lost.
  std::vector<Message> poll(double wait_s);
  [[nodiscard]] bool is_connected() const { return is_connected_; }
  /// Whether something is still to be sent, so that more would only pile up.
  [[nodiscard]] bool is_backed_up() const;

  void subscribe(const std::string& filter);
  void publish(const Message& message);

 private:
  void check(int result) const;

  std::unique_ptr<mosquitto, void (*)(mosquitto*)> client_;
  std::vector<Message> received_;
  int refusal_ = 0;
  bool is_connected_ = false;
  bool has_tls_failed_ = false;
};

}  // namespace parisians::net
