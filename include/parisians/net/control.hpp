#pragma once

#include <atomic>
#include <deque>
#include <filesystem>
#include <functional>
#include <future>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "parisians/net/error.hpp"

/// The control protocol between `parisians ctl` and the running program, over a Unix socket. The client sends one line,
/// "VERB ARGUMENT"; the server answers with a line "ok" or "error", then the body, and closes the connection.
namespace parisians::net {

inline constexpr size_t kLongestRequestBytes = 4096;

/// One request line, split at its first space.
struct Request {
  std::string verb;
  std::string argument;
};

/// The answer to a Request. If `ok` is false, `body` is the error message.
struct Reply {
  bool ok = true;
  std::string body;
};

/// The server end of the control socket. It does all client I/O without blocking, on its own thread, so that a slow
/// client delays neither a frame nor another client. Requests queue until the main loop calls `serve`.
class ControlServer {
 public:
  /// Only the socket's owner and group can connect. Throws NetError if the socket cannot be created, or another
  /// instance is listening on it.
  explicit ControlServer(std::filesystem::path socket_file);
  ~ControlServer();
  ControlServer(const ControlServer&) = delete;
  ControlServer& operator=(const ControlServer&) = delete;

  /// Answers the oldest request that is waiting, if there is one. An exception from `answer` goes to the client as an
  /// error. `answer` may itself call `serve`.
  void serve(const std::function<Reply(const Request&)>& answer);

 private:
  class Client;

  void talk();
  std::future<Reply> submit(Request request);
  void wake() const;

  std::filesystem::path file_;
  int listener_ = -1;
  int wake_event_ = -1;  ///< An eventfd that wakes the I/O thread when a reply is ready or the server is closing.
  std::atomic<bool> closing_ = false;
  std::mutex mutex_;
  std::deque<std::pair<Request, std::promise<Reply>>> waiting_;  ///< Guarded by `mutex_`.
  std::thread thread_;
};

/// Sends one request and waits for the reply. Returns nullopt if no server is listening at `socket_file`. Throws
/// NetError if permission is denied or the server does not answer.
std::optional<Reply> ask(const std::filesystem::path& socket_file, const Request& request);

}  // namespace parisians::net
