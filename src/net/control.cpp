#include "parisians/net/control.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <cstring>
#include <list>
#include <utility>
#include <vector>

namespace parisians::net {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr size_t kMostClients = 16;
/// The limit on reply bytes queued for all clients together. A 4K screenshot is 33 MB.
constexpr size_t kMostUnsentBytes = size_t{128} << 20U;

/// Appends one read from `socket` to `bytes`. Returns false at the end of the stream, on an error or on a timeout.
bool receive(int socket, std::string& bytes) {
  std::array<char, 16384> chunk{};
  const ssize_t got = recv(socket, chunk.data(), chunk.size(), 0);
  if (got > 0) bytes.append(chunk.data(), static_cast<size_t>(got));
  return got > 0;
}

/// A new socket, bound or connected to a file by `call`; or -1, with errno set.
int open_socket(const fs::path& file, int (*call)(int, const sockaddr*, socklen_t)) {
  sockaddr_un address{.sun_family = AF_UNIX};
  errno = ENAMETOOLONG;
  if (file.native().size() >= sizeof address.sun_path) return -1;
  file.native().copy(address.sun_path, sizeof address.sun_path);
  const int number = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (number < 0 || call(number, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0) return number;
  const int error = errno;
  close(number);
  errno = error;
  return -1;
}

}  // namespace

/// One connection, which never blocks: it reads a request, waits for the reply, and writes that.
class ControlServer::Client {
 public:
  explicit Client(int socket) : socket_(socket) {}
  ~Client() { close(socket_); }
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;

  [[nodiscard]] pollfd awaited() const {
    return {reply_.valid() ? -1 : socket_, static_cast<int16_t>(writing_ ? POLLOUT : POLLIN), 0};
  }
  /// Time since the client last made progress; zero while it is waiting for the server's reply.
  [[nodiscard]] Clock::duration stalled() const { return reply_.valid() ? 0s : Clock::now() - last_progress_; }
  [[nodiscard]] size_t unsent_bytes() const { return writing_ ? bytes_.size() - sent_ : 0; }

  /// `is_ready` says whether poll found what `awaited` asked for. Returns false when the conversation is over.
  bool advance(bool is_ready, ControlServer& server) {
    if (reply_.valid() && reply_.wait_for(0s) == std::future_status::ready) begin_writing(reply_.get());
    if (!is_ready) return stalled() < (writing_ ? 10s : 2s);
    return writing_ ? write_some() : read_some(server);
  }

 private:
  bool read_some(ControlServer& server) {
    const bool has_more = receive(socket_, bytes_);
    if (has_more && bytes_.find('\n') == std::string::npos && bytes_.size() <= kLongestRequestBytes) return true;
    const std::string line = bytes_.substr(0, bytes_.find_first_of("\r\n"));
    const size_t space = std::min(line.find(' '), line.size());
    if (line.size() > kLongestRequestBytes) {
      begin_writing({false, fmt::format("a request is at most {} bytes.", kLongestRequestBytes)});
    } else if (!line.empty()) {
      reply_ = server.submit({line.substr(0, space), line.substr(std::min(space + 1, line.size()))});
    }
    return !line.empty();
  }

  void begin_writing(const Reply& reply) {
    bytes_ = (reply.ok ? "ok\n" : "error\n") + reply.body;
    writing_ = true;
    last_progress_ = Clock::now();
  }

  bool write_some() {
    const ssize_t sent = send(socket_, &bytes_[sent_], unsent_bytes(), MSG_NOSIGNAL);
    if (sent < 0) return errno == EAGAIN;
    sent_ += static_cast<size_t>(sent);
    last_progress_ = Clock::now();
    return unsent_bytes() > 0;
  }

  int socket_;
  std::string bytes_;  ///< The request so far, and later the reply.
  size_t sent_ = 0;
  std::future<Reply> reply_;  ///< Valid while the request waits for `serve`.
  bool writing_ = false;
  Clock::time_point last_progress_ = Clock::now();
};

ControlServer::ControlServer(fs::path socket_file) : file_(std::move(socket_file)) {
  if (const int other = open_socket(file_, connect); other >= 0) {
    close(other);
    throw NetError(fmt::format("{}: another copy of Parisians is listening there", file_.string()));
  }
  std::error_code error;
  if (errno == ECONNREFUSED && fs::is_socket(file_, error)) unlink(file_.c_str());  // Stale, from a killed process.
  fs::create_directories(file_.parent_path(), error);
  listener_ = open_socket(file_, bind);
  // Nobody can connect before `listen`, so there is no moment when the socket is open to all.
  if (listener_ < 0 || chmod(file_.c_str(), 0660) != 0 || listen(listener_, 16) != 0) {
    const std::string why = std::strerror(errno);
    if (listener_ >= 0) close(listener_);
    throw NetError(fmt::format("{}: cannot listen there ({})", file_.string(), why));
  }
  wake_event_ = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  thread_ = std::thread([this] { talk(); });
}

ControlServer::~ControlServer() {
  closing_ = true;
  wake();
  thread_.join();
  close(wake_event_);
  close(listener_);
  unlink(file_.c_str());
}

void ControlServer::wake() const { eventfd_write(wake_event_, 1); }

void ControlServer::talk() {
  std::list<Client> clients;
  while (!closing_) {
    size_t unsent_bytes = 0;
    for (const Client& client : clients) unsent_bytes += client.unsent_bytes();
    const bool is_full = clients.size() >= kMostClients || unsent_bytes > kMostUnsentBytes;
    // When full, it drops the client that has stalled longest, so that clients who never read cannot shut others out.
    if (const auto worst = std::ranges::max_element(clients, {}, &Client::stalled);
        is_full && worst->stalled() > 500ms) {
      clients.erase(worst);
      continue;
    }
    std::vector<pollfd> awaited{{wake_event_, POLLIN, 0}, {is_full ? -1 : listener_, POLLIN, 0}};
    for (const Client& client : clients) awaited.push_back(client.awaited());
    poll(awaited.data(), awaited.size(), clients.empty() ? -1 : 100);

    eventfd_t wakes = 0;
    eventfd_read(wake_event_, &wakes);
    auto found = awaited.begin() + 2;
    clients.remove_if([&](Client& client) { return !client.advance((found++)->revents != 0, *this); });
    if (awaited[1].revents == 0) continue;
    if (const int socket = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK); socket >= 0) {
      clients.emplace_back(socket);
    } else {
      std::this_thread::sleep_for(100ms);
    }
  }
}

std::future<Reply> ControlServer::submit(Request request) {
  const std::lock_guard lock(mutex_);
  return waiting_.emplace_back(std::move(request), std::promise<Reply>()).second.get_future();
}

void ControlServer::serve(const std::function<Reply(const Request&)>& answer) {
  std::unique_lock lock(mutex_);
  if (waiting_.empty()) return;
  auto [request, reply] = std::move(waiting_.front());
  waiting_.pop_front();
  lock.unlock();
  try {
    reply.set_value(answer(request));
  } catch (const std::runtime_error& error) {
    reply.set_value({false, error.what()});
  } catch (...) {
    reply.set_value({false, "the program is stopping."});
    throw;
  }
  wake();
}

std::optional<Reply> ask(const fs::path& socket_file, const Request& request) {
  const int server = open_socket(socket_file, connect);
  if (server < 0 && errno == EACCES) {
    throw NetError(
        fmt::format("{}: only the program's own user and group may use it. Join its group, and log in again: sudo "
                    "adduser $USER parisians",
                    socket_file.string()));
  }
  if (server < 0) return std::nullopt;
  // A receive timeout also makes a signal interrupt `recv` instead of restarting it.
  const timeval timeout{.tv_sec = 30};
  setsockopt(server, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
  const std::string line = request.verb + " " + request.argument + "\n";
  send(server, line.data(), line.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
  std::string text;
  while (receive(server, text)) continue;
  close(server);
  const size_t end = text.find('\n');
  if (end == std::string::npos)
    throw NetError(
        fmt::format("{}: the program did not answer. See its log, or start it again.", socket_file.string()));
  return Reply{text.starts_with("ok\n"), text.substr(end + 1)};
}

}  // namespace parisians::net
