#pragma once

#include <functional>
#include <memory>

#include "parisians/net/server/http_message.hpp"

namespace parisians::net {

/// An HTTP server on libmicrohttpd. One thread does all the input and output, and never waits for a client; a few
/// workers answer whole requests. All run below the frame's priority. docs/remote.md lists the limits.
class HttpServer {
 public:
  static constexpr size_t kMostConnections = 128;
  static constexpr size_t kUsualBodyBytes = 16U << 10U;
  /// For a request to arrive whole, and for a response to be taken.
  static constexpr double kPatienceS = 15;
  /// A body that is spooled to a file may take longer, while it keeps up this rate.
  static constexpr double kSlowestUploadBytesPerS = 10000;
  /// From one address.
  static constexpr double kMostRequestsPerS = 500;

  /// What a request's body may be.
  struct Admission {
    uint64_t most_bytes = kUsualBodyBytes;
    /// If set, the body goes to this file, which is removed unless `answer` moves it. One such is taken at a time.
    std::filesystem::path spool;
  };
  /// Both may throw HttpError.
  struct Handler {
    /// Sees the request before its body is read. It holds up every client, so it must be quick.
    std::function<Admission(const HttpRequest&)> admit;
    /// Runs on any worker.
    std::function<HttpResponse(const HttpRequest&)> answer;
  };

  explicit HttpServer(Handler handler);
  /// Waits for the calls of `answer` that are under way.
  ~HttpServer();
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;

  /// Closes any port, and opens `where`. Returns it with the port that was bound. Throws NetError.
  Endpoint listen(Endpoint where);
  /// Closes the port, and each connection once its request is answered.
  void stop_listening();

 private:
  class Daemon;
  std::unique_ptr<Daemon> daemon_;
};

}  // namespace parisians::net
