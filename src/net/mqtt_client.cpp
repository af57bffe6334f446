#include "parisians/net/mqtt_client.hpp"

#include <mosquitto.h>

#include <string_view>
#include <utility>

#include "parisians/base/translation.hpp"
#include "parisians/platform/clock.hpp"

namespace parisians::net {
namespace {

mosquitto* new_client(const std::string& client_id, void* owner) {
  static const int initialised = mosquitto_lib_init();
  return initialised == MOSQ_ERR_SUCCESS ? mosquitto_new(client_id.c_str(), true, owner) : nullptr;
}

}  // namespace

MqttClient::MqttClient(const config::Broker& broker, const std::string& client_id, const Message& will)
    : client_(new_client(client_id, this), mosquitto_destroy) {
  constexpr int kKeepAliveS = 20;
  mosquitto* const client = client_.get();
  if (client == nullptr) check(MOSQ_ERR_NOMEM);
  mosquitto_connect_callback_set(client, [](mosquitto* /*client*/, void* self, int refusal) {
    static_cast<MqttClient*>(self)->refusal_ = refusal;
    static_cast<MqttClient*>(self)->is_connected_ = refusal == 0;
  });
  mosquitto_message_callback_set(client, [](mosquitto* /*client*/, void* self, const mosquitto_message* message) {
    const auto size = static_cast<size_t>(message->payloadlen);
    if (size > kLargestPayloadBytes) return;
    static_cast<MqttClient*>(self)->received_.push_back(
        {message->topic, size > 0 ? std::string(static_cast<const char*>(message->payload), size) : "",
         message->retain});
  });
  // Only the log tells a failed handshake from an absent broker, as libmosquitto's results for the two overlap.
  mosquitto_log_callback_set(client, [](mosquitto* /*client*/, void* self, int level, const char* line) {
    if (level == MOSQ_LOG_ERR && std::string_view(line).find("SSL routines") != std::string_view::npos)
      static_cast<MqttClient*>(self)->has_tls_failed_ = true;
  });
  check(mosquitto_will_set(client, will.topic.c_str(), static_cast<int>(will.payload.size()), will.payload.data(), 1,
                           will.is_retained));
  if (!broker.user.empty())
    check(mosquitto_username_pw_set(client, broker.user.c_str(),
                                    broker.password.empty() ? nullptr : broker.password.c_str()));
  if (broker.uses_tls) check(mosquitto_int_option(client, MOSQ_OPT_TLS_USE_OS_CERTS, 1));
  check(mosquitto_connect_async(client, broker.host.c_str(), broker.port, kKeepAliveS));
}

void MqttClient::check(int result) const {
  if (refusal_ != 0)
    throw NetError(base::tr("The MQTT broker refused to log in. Check the user name and the password."));
  if (has_tls_failed_ && !is_connected_)
    throw NetError(
        base::tr("The MQTT broker’s certificate is not trusted, or the broker does not use TLS on that port."));
  if (result != MOSQ_ERR_SUCCESS) throw no_answer();
}

NetError MqttClient::no_answer() {
  return NetError(base::tr("The MQTT broker does not answer. Check its address, and that it is running."));
}

std::vector<MqttClient::Message> MqttClient::poll(double wait_s) {
  // A flood is taken in rounds, and the rest waits at the broker.
  constexpr size_t kMostInRound = 200;
  const double until_s = platform::uptime_s() + wait_s;
  while (received_.size() < kMostInRound && platform::uptime_s() < until_s) {
    check(mosquitto_loop(client_.get(), 1 + static_cast<int>(1000 * (until_s - platform::uptime_s())), 1));
    // A handshake takes one step a round, because libmosquitto 2.0.11 never waits when a TLS broker is absent.
    if (!is_connected_) break;
  }
  platform::sleep_until(until_s);
  return std::exchange(received_, {});
}

bool MqttClient::is_backed_up() const { return mosquitto_want_write(client_.get()); }

void MqttClient::subscribe(const std::string& filter) {
  check(mosquitto_subscribe(client_.get(), nullptr, filter.c_str(), 0));
}

void MqttClient::publish(const Message& message) {
  check(mosquitto_publish(client_.get(), nullptr, message.topic.c_str(), static_cast<int>(message.payload.size()),
                          message.payload.data(), 0, message.is_retained));
}

}  // namespace parisians::net
