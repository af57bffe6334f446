#include "parisians/net/listener.hpp"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstring>
#include <utility>

#include "sockets.hpp"

namespace parisians::net {
namespace {

/// Binds a UDP socket, and writes the port that was actually bound into `endpoint`.
int open_socket(Endpoint& endpoint) {
  const int handle = bind_socket(endpoint, SOCK_DGRAM);
  const int room_bytes = 1 << 20;
  const int yes = 1;
  setsockopt(handle, SOL_SOCKET, SO_RCVBUF, &room_bytes, sizeof room_bytes);
  setsockopt(handle, SOL_SOCKET, SO_RXQ_OVFL, &yes, sizeof yes);
  // A receive timeout, so that the thread sees `closing_` even on a kernel where `shutdown` does not wake it.
  const timeval timeout{1, 0};
  setsockopt(handle, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
  return handle;
}

}  // namespace

Listener::Listener(const Endpoint& where, Placement placement, PacketFilter::Rules rules, OnAccepted on_accepted)
    : endpoint_(where),
      placement_(std::move(placement)),
      witness_(std::move(on_accepted)),
      socket_(open_socket(endpoint_)),
      filter_(std::move(rules)),
      thread_([this] { listen(); }) {}

Listener::~Listener() {
  closing_ = true;
  // On Linux this wakes a blocked `recvmsg`, although the call itself fails with ENOTCONN.
  shutdown(socket_, SHUT_RD);
  thread_.join();
  close(socket_);
}

void Listener::listen() {
  using namespace std::chrono;
  const auto start = steady_clock::now();
  std::vector<char> bytes(kLargestDatagramBytes + 1);
  uint32_t overflowed = 0;
  for (int flags = 0; !closing_;) {
    SocketAddress sender{};
    iovec into{bytes.data(), bytes.size()};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof overflowed)> note{};
    msghdr message{.msg_name = &sender,
                   .msg_namelen = sizeof sender,
                   .msg_iov = &into,
                   .msg_iovlen = 1,
                   .msg_control = note.data(),
                   .msg_controllen = note.size()};
    const ssize_t size = recvmsg(socket_, &message, flags);
    flags = size < 0 ? 0 : MSG_DONTWAIT;
    // Sleeping once the queue is empty handles a flood in batches. Waking for each datagram would cost a whole core.
    if (size < 0) std::this_thread::sleep_for(1ms);
    if (size < 0 || closing_) continue;
    if (const cmsghdr* const head = CMSG_FIRSTHDR(&message)) {
      const uint32_t before = overflowed;
      std::memcpy(&overflowed, CMSG_DATA(head), sizeof overflowed);
      const std::lock_guard lock(mutex_);
      if (overflowed != before)
        packet_stats_ = {packet_stats_.taken, packet_stats_.dropped + (overflowed - before),
                         "they came faster than they could be read"};
    }
    hear({bytes.data(), static_cast<size_t>(size)}, endpoint_of(sender),
         duration<double>(steady_clock::now() - start).count());
  }
}

void Listener::hear(std::string_view datagram, const Endpoint& sender, double now_s) {
  // Only this thread calls `screen`, so neither that nor decoding needs the lock.
  Fault fault = filter_.screen(sender, now_s);
  if (fault.empty()) fault = decode(datagram, placement_, orders_);
  {
    const std::lock_guard lock(mutex_);
    if (fault.empty()) fault = filter_.admit(orders_, now_s);
    if (!fault.empty()) {
      packet_stats_ = {packet_stats_.taken, packet_stats_.dropped + 1, fault, sender};
      return;
    }
    ++packet_stats_.taken;
  }
  if (witness_) witness_(orders_, now_s);
}

std::vector<messages::PuppetOrder> Listener::take() {
  const std::lock_guard lock(mutex_);
  return filter_.take();
}

PacketStats Listener::packet_stats() const {
  const std::lock_guard lock(mutex_);
  return packet_stats_;
}

}  // namespace parisians::net
