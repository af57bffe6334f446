#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <thread>

#include "parisians/net/error.hpp"
#include "parisians/net/packet_filter.hpp"

namespace parisians::net {

/// Receives puppet datagrams on a UDP port, on its own thread, so that a flood of them cannot delay a frame.
class Listener {
 public:
  /// Called on the listener's thread with the orders of each accepted datagram, and the seconds since listening began.
  using OnAccepted = std::function<void(const std::vector<messages::PuppetOrder>& orders, double time_s)>;

  /// Port 0 picks any free port. Throws NetError if the port cannot be bound.
  Listener(const Endpoint& where, Placement placement, PacketFilter::Rules rules, OnAccepted on_accepted = {});
  ~Listener();
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;

  [[nodiscard]] const Endpoint& endpoint() const { return endpoint_; }
  /// The latest order for each puppet that has had any since the last call.
  std::vector<messages::PuppetOrder> take();
  [[nodiscard]] PacketStats packet_stats() const;

 private:
  void listen();
  void hear(std::string_view datagram, const Endpoint& sender, double now_s);

  Endpoint endpoint_;
  Placement placement_;
  OnAccepted witness_;
  int socket_;
  std::vector<messages::PuppetOrder> orders_;
  mutable std::mutex mutex_;
  PacketFilter filter_;
  PacketStats packet_stats_;
  std::atomic<bool> closing_ = false;
  std::thread thread_;
};

}  // namespace parisians::net
