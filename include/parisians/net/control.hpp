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

/// Requests to the running piece, over a Unix socket. The client sends one line, "VERB ARGUMENT"; the piece answers
/// "ok" or "error" on a line, then the body, and hangs up.
namespace parisians::net {

inline constexpr size_t kLongestRequestBytes = 4096;

struct Request {
  std::string verb;
  std::string argument;
};

struct Reply {
  bool ok = true;
  std::string body;
};

/// Talks to all its clients at once, on a thread of its own, so that a slow one holds up neither a frame nor another
/// client.
class ControlServer {
 public:
  /// Only the socket's owner and group can connect. Throws NetError if it cannot be made, or another piece has it.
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
  int wake_event_ = -1;  ///< An eventfd that ends the thread's wait, when there is a reply or it should close.
  std::atomic<bool> closing_ = false;
  std::mutex mutex_;
  std::deque<std::pair<Request, std::promise<Reply>>> waiting_;  ///< Guarded by `mutex_`.
  std::thread thread_;
};

/// Nothing if no piece is listening there. Throws NetError if one is, and cannot be reached or does not answer.
std::optional<Reply> ask(const std::filesystem::path& socket_file, const Request& request);

}  // namespace parisians::net
