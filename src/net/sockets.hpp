#pragma once

#include <netinet/in.h>
#include <sys/socket.h>

#include "parisians/net/endpoint.hpp"

namespace parisians::net {

union SocketAddress {
  sockaddr_in6 six;
  sockaddr_in four;
  sockaddr any;
};

Endpoint endpoint_of(const SocketAddress& address);

/// Binds a socket of `type`, listens on it if that is SOCK_STREAM, and writes the port that was really bound into
/// `endpoint`. Throws NetError, with the cure.
int bind_socket(Endpoint& endpoint, int type);

}  // namespace parisians::net
