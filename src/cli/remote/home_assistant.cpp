#include "home_assistant.hpp"

#include "languages.hpp"
#include "parisians/platform/priority.hpp"

namespace parisians::cli {

namespace {

constexpr double kMqttRoundS = 0.1;
constexpr net::Backoff kBrokerBackoff{std::chrono::seconds(1), std::chrono::seconds(2), std::chrono::seconds(30)};

}  // namespace

HomeAssistant::HomeAssistant(WallLink& link)
    : link_(link), job_(kBrokerBackoff, [this](const Job::Attempt& attempt) { return connect(attempt); }) {}

/// Lasts as long as the connection, and returns whether there was one.
bool HomeAssistant::connect(const Job::Attempt& attempt) {
  constexpr int kNiceness = 5;
  constexpr double kLongestConnectS = 10;
  platform::lower_thread_priority(kNiceness);
  bool has_connected = false;
  try {
    use_wall_language(link_.state()->settings.language);
    MqttDevice device(link_);
    net::MqttClient client(config::parse_broker(attempt.url()).value_or(config::Broker()), device.id(), device.will());
    const double until_s = platform::uptime_s() + kLongestConnectS;
    for (; !client.is_connected(); client.poll(kMqttRoundS)) {
      if (!attempt.is_wanted()) return false;
      if (platform::uptime_s() > until_s) throw net::MqttClient::no_answer();
    }
    has_connected = true;
    attempt.report({.is_connected = true});
    converse(attempt, device, client);
  } catch (const std::runtime_error& error) {
    attempt.report({.fault = error.what()});
  }
  return has_connected;
}

/// Returns when the connection is no longer wanted, and throws when it fails.
void HomeAssistant::converse(const Job::Attempt& attempt, MqttDevice& device, net::MqttClient& client) {
  for (const std::string& filter : device.filters()) client.subscribe(filter);
  for (const char* filter : net::PositionTopics::kFilters) client.subscribe(filter);
  while (attempt.is_wanted()) {
    std::shared_ptr<const Wall::State> state;
    for (const net::MqttClient::Message& message : client.poll(kMqttRoundS)) {
      device.take(message);
      const auto report = positions_.take(message.topic, message.payload, message.is_retained);
      if (!report) continue;
      if (!state) state = link_.state();
      if (const auto* person = engine::find_trackable(state->population->trackables, report->name))
        link_.report_fix(person->name, report->fix);
    }
    if (client.is_backed_up()) continue;
    for (const net::MqttClient::Message& message : device.news()) client.publish(message);
  }
}

}  // namespace parisians::cli
