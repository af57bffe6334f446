#pragma once

#include <array>
#include <map>

#include "parisians/net/datagrams.hpp"
#include "parisians/net/endpoint.hpp"

namespace parisians::net {

/// Counts of accepted and dropped datagrams, with the reason and the sender of the last drop.
struct PacketStats {
  uint64_t taken = 0;
  uint64_t dropped = 0;
  Fault last_fault;
  std::optional<Endpoint> last_at_fault;
};

/// Decides which datagrams are accepted, and holds their orders until the next frame. Only the latest order for each
/// puppet is kept, so a frame's work and the memory are bounded by the number of puppets, whatever arrives.
class PacketFilter {
 public:
  static constexpr double kMostPerS = 10000;

  /// The limits from the settings puppet.allow, puppet.most and puppet.stay_s.
  struct Rules {
    /// Allowed address ranges, each with its prefix length in bits. Empty allows every sender.
    std::vector<std::pair<Address, int>> senders;
    size_t most_puppets = 0;
    double stay_s = 0;  ///< Seconds of silence before a puppet fades; 0 for never.
  };

  explicit PacketFilter(Rules rules) : rules_(std::move(rules)) {}

  /// Checks the sender against the allowed ranges and its rate limit. Call it before decoding, which costs more.
  Fault screen(const Endpoint& sender, double now_s);
  Fault admit(const std::vector<messages::PuppetOrder>& orders, double now_s);
  std::vector<messages::PuppetOrder> take();

 private:
  /// A token bucket: the datagrams that a sender may still send, as of time `at_s`.
  struct Allowance {
    double datagrams = kMostPerS / 10;
    double at_s = 0;
  };

  Rules rules_;
  /// Token buckets, indexed by a hash of the sender's address and port. One sender's flood seldom shuts out another,
  /// and new ports cost no memory.
  std::array<Allowance, 251> allowances_;
  std::map<std::string, double> heard_s_;
  double swept_s_ = 0;
  std::map<std::string, messages::PuppetOrder> waiting_;
};

}  // namespace parisians::net
