#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace parisians::net {

/// IPv6, or IPv4 in its mapped form.
using Address = std::array<uint8_t, 16>;

/// An IP address and a port.
struct Endpoint {
  Address address{};
  uint16_t port = 0;

  friend bool operator==(const Endpoint&, const Endpoint&) = default;
  [[nodiscard]] bool is_ipv4() const;
  [[nodiscard]] bool is_loopback() const;
  /// Whether it is 0.0.0.0 or [::], which stand for every address of the machine.
  [[nodiscard]] bool is_any() const;
  /// The address as a URL has it.
  [[nodiscard]] std::string host() const;
  [[nodiscard]] std::string text() const { return host() + ":" + std::to_string(port); }
};

/// This machine's addresses, with the one that a phone is likeliest to reach first: IPv4 on Ethernet or Wi-Fi.
std::vector<Endpoint> own_addresses();

}  // namespace parisians::net
