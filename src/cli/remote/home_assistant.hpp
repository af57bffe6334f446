#pragma once

#include <thread>

#include "parisians/net/mqtt_client.hpp"
#include "parisians/net/positions.hpp"
#include "wall_link.hpp"

namespace parisians::cli {

/// Keeps a connection to the broker of `mqtt.url`, on a thread of its own: it offers the wall to Home Assistant, obeys
/// its commands, and takes positions. No call but the destructor waits. docs/home-assistant.md lists the topics.
class HomeAssistant {
 public:
  explicit HomeAssistant(WallLink& link) : link_(link) {}
  ~HomeAssistant();
  HomeAssistant(const HomeAssistant&) = delete;
  HomeAssistant& operator=(const HomeAssistant&) = delete;

  /// An empty `url` ends the connection.
  void keep_connected(const std::string& url);
  [[nodiscard]] bool is_connected() const { return is_connected_; }
  /// Why there is no connection, in the wall's language; empty if there is one, or none has failed yet.
  [[nodiscard]] std::string fault() const;

 private:
  void run();
  void converse(const std::string& url);
  [[nodiscard]] bool is_wanted(const std::string& url) const;

  WallLink& link_;
  net::PositionTopics positions_;  ///< It outlasts a connection, to know a repeat. Only the thread uses it.
  std::atomic<bool> is_connected_ = false;
  mutable std::mutex mutex_;  // Guards the members from here to `thread_`.
  std::condition_variable changed_;
  std::string url_;
  std::string fault_;
  bool is_stopping_ = false;
  std::thread thread_;  ///< Started by the first URL.
};

}  // namespace parisians::cli
