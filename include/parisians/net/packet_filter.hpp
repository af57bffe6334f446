#pragma once

#include <array>
#include <map>

#include "parisians/net/datagrams.hpp"

namespace parisians::net {

/// IPv6, or IPv4 in its mapped form.
using Address = std::array<uint8_t, 16>;

struct Endpoint {
  Address address{};
  uint16_t port = 0;

  [[nodiscard]] bool is_ipv4() const;
  [[nodiscard]] std::string text() const;
};

struct PacketStats {
  uint64_t taken = 0;
  uint64_t dropped = 0;
  Fault last_fault;
  std::optional<Endpoint> last_at_fault;
};

/// Decides which datagrams get in, and keeps their orders for the next frame. Only the latest for each puppet is kept,
/// so a frame's work and the memory are bounded by the number of puppets, whatever arrives.
class PacketFilter {
 public:
  static constexpr double kMostPerS = 10000;

  struct Rules {
    std::vector<std::pair<Address, int>> senders;  ///< Each with the number of its bits that count. None lets all in.
    size_t most_puppets = 0;
    double stay_s = 0;  ///< 0 for ever.
  };

  explicit PacketFilter(Rules rules) : rules_(std::move(rules)) {}

  /// Before any work is spent on decoding.
  Fault screen(const Endpoint& sender, double now_s);
  Fault admit(const std::vector<messages::PuppetOrder>& orders, double now_s);
  std::vector<messages::PuppetOrder> take();

 private:
  struct Allowance {
    double datagrams = kMostPerS / 10;
    double at_s = 0;
  };

  Rules rules_;
  /// Senders share these by chance, so that one's flood seldom shuts out another, and new ports cost no memory.
  std::array<Allowance, 251> allowances_;
  std::map<std::string, double> heard_s_;
  double swept_s_ = 0;
  std::map<std::string, messages::PuppetOrder> waiting_;
};

}  // namespace parisians::net
