#include "home_assistant.hpp"

#include "languages.hpp"
#include "mqtt_device.hpp"
#include "parisians/platform/priority.hpp"

namespace parisians::cli {

HomeAssistant::~HomeAssistant() {
  {
    const std::lock_guard lock(mutex_);
    is_stopping_ = true;
  }
  changed_.notify_one();
  if (thread_.joinable()) thread_.join();
}

void HomeAssistant::keep_connected(const std::string& url) {
  const std::lock_guard lock(mutex_);
  if (std::exchange(url_, url) == url) return;
  fault_.clear();
  if (!thread_.joinable()) thread_ = std::thread(&HomeAssistant::run, this);
  changed_.notify_one();
}

std::string HomeAssistant::fault() const {
  const std::lock_guard lock(mutex_);
  return fault_;
}

bool HomeAssistant::is_wanted(const std::string& url) const {
  const std::lock_guard lock(mutex_);
  return !is_stopping_ && url_ == url;
}

void HomeAssistant::run() {
  constexpr int kNiceness = 5;
  constexpr std::chrono::seconds kFirstRetry{1};
  constexpr std::chrono::seconds kLongestRetry{30};
  platform::lower_thread_priority(kNiceness);
  std::chrono::seconds retry = kFirstRetry;
  for (std::unique_lock lock(mutex_); !is_stopping_;) {
    const std::string url = url_;
    lock.unlock();
    std::string fault;
    try {
      if (!url.empty()) converse(url);
    } catch (const std::runtime_error& error) {
      fault = error.what();
    }
    lock.lock();
    if (url_ == url) fault_ = fault;
    retry = is_connected_.exchange(false) ? kFirstRetry : std::min(2 * retry, kLongestRetry);
    if (changed_.wait_for(lock, retry, [&] { return is_stopping_ || url_ != url; })) retry = kFirstRetry;
  }
}

/// Returns when `url` is no longer wanted, and throws when the connection fails.
void HomeAssistant::converse(const std::string& url) {
  constexpr double kRoundS = 0.1;
  constexpr double kLongestConnectS = 10;
  use_wall_language(link_.state()->settings.language);
  MqttDevice device(link_);
  net::MqttClient client(config::parse_broker(url).value_or(config::Broker()), device.id(), device.will());
  for (const double until_s = platform::uptime_s() + kLongestConnectS; !client.is_connected(); client.poll(kRoundS)) {
    if (!is_wanted(url)) return;
    if (platform::uptime_s() > until_s) throw net::MqttClient::no_answer();
  }
  {
    const std::lock_guard lock(mutex_);
    fault_.clear();
    is_connected_ = true;
  }
  for (const std::string& filter : device.filters()) client.subscribe(filter);
  for (const char* filter : net::PositionTopics::kFilters) client.subscribe(filter);
  while (is_wanted(url)) {
    std::shared_ptr<const Wall::State> state;
    for (const net::MqttClient::Message& message : client.poll(kRoundS)) {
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
