#include "sockets.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <map>

#include "parisians/net/error.hpp"

namespace parisians::net {
namespace {

SocketAddress address_of(const Endpoint& endpoint) {
  SocketAddress address{};
  if (endpoint.is_ipv4()) {
    address.four = {.sin_family = AF_INET, .sin_port = htons(endpoint.port)};
    std::memcpy(&address.four.sin_addr, &endpoint.address[12], 4);
  } else {
    address.six = {.sin6_family = AF_INET6, .sin6_port = htons(endpoint.port)};
    std::memcpy(&address.six.sin6_addr, endpoint.address.data(), 16);
  }
  return address;
}

std::string cure_for(int error) {
  if (error == EADDRINUSE) return "the port is in use. Stop the program that has it, or choose another port";
  if (error == EADDRNOTAVAIL) return "that is not an address of this machine. Give one that is, or 0.0.0.0 for all";
  if (error == EACCES) return "ports below 1024 are for root. Choose a higher one";
  return std::strerror(error);
}

}  // namespace

Endpoint endpoint_of(const SocketAddress& address) {
  Endpoint endpoint{.port = ntohs(address.four.sin_port)};
  if (address.any.sa_family == AF_INET) {
    endpoint.address[10] = endpoint.address[11] = 255;
    std::memcpy(&endpoint.address[12], &address.four.sin_addr, 4);
  } else {
    std::memcpy(endpoint.address.data(), &address.six.sin6_addr, 16);
  }
  return endpoint;
}

int bind_socket(Endpoint& endpoint, int type) {
  constexpr int kBacklog = 128;
  const bool is_stream = type == SOCK_STREAM;
  SocketAddress address = address_of(endpoint);
  socklen_t size = sizeof address;
  const int handle = socket(address.any.sa_family, type | SOCK_CLOEXEC | (is_stream ? SOCK_NONBLOCK : 0), 0);
  // Otherwise a restart would find the port held by the last run's closed connections.
  const int reuses = is_stream ? 1 : 0;
  setsockopt(handle, SOL_SOCKET, SO_REUSEADDR, &reuses, sizeof reuses);
  if (handle < 0 || bind(handle, &address.any, size) != 0 || (is_stream && listen(handle, kBacklog) != 0) ||
      getsockname(handle, &address.any, &size) != 0) {
    const int error = errno;
    if (handle >= 0) close(handle);
    throw NetError(fmt::format("cannot listen on {}: {}.", endpoint.text(), cure_for(error)));
  }
  endpoint = endpoint_of(address);
  return handle;
}

bool Endpoint::is_ipv4() const {
  constexpr std::array<uint8_t, 12> kMappedPrefix{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 255};
  return std::equal(kMappedPrefix.begin(), kMappedPrefix.end(), address.begin());
}

bool Endpoint::is_loopback() const { return is_ipv4() ? address[12] == 127 : host() == "[::1]"; }

bool Endpoint::is_any() const { return host() == "0.0.0.0" || host() == "[::]"; }

std::string Endpoint::host() const {
  std::array<char, INET6_ADDRSTRLEN> letters{};
  inet_ntop(is_ipv4() ? AF_INET : AF_INET6, &address[is_ipv4() ? 12 : 0], letters.data(), letters.size());
  return is_ipv4() ? letters.data() : fmt::format("[{}]", letters.data());
}

std::vector<Endpoint> own_addresses() {
  std::multimap<int, Endpoint> ranked;
  ifaddrs* first = nullptr;
  getifaddrs(&first);
  for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
    const int family = each->ifa_addr != nullptr ? each->ifa_addr->sa_family : AF_UNSPEC;
    if ((family != AF_INET && family != AF_INET6) || (each->ifa_flags & IFF_RUNNING) == 0) continue;
    SocketAddress address{};
    std::memcpy(&address, each->ifa_addr, family == AF_INET ? sizeof address.four : sizeof address.six);
    const Endpoint own = endpoint_of(address);
    const bool is_physical = each->ifa_name[0] == 'e' || std::string_view(each->ifa_name).starts_with("wl");
    ranked.emplace((own.is_ipv4() ? 0 : 4) + (own.is_loopback() ? 2 : 0) + (is_physical ? 0 : 1), own);
  }
  freeifaddrs(first);
  std::vector<Endpoint> all;
  all.reserve(ranked.size());
  for (const auto& [rank, own] : ranked) all.push_back(own);
  return all;
}

}  // namespace parisians::net
