#pragma once

#include <fstream>
#include <optional>

#include "parisians/net/server/http_server.hpp"

namespace parisians::net {

/// One request on its way in, and then its response.
class Exchange {
 public:
  /// A refused body is read and dropped, or the client would see a reset in place of the answer. Past this size it
  /// does.
  static constexpr uint64_t kMostDroppedBytes = 32U << 20U;

  explicit Exchange(HttpRequest head) : request(std::move(head)) {}
  ~Exchange();
  Exchange(const Exchange&) = delete;
  Exchange& operator=(const Exchange&) = delete;

  /// Throws HttpError if the declared length is too great.
  void admit(HttpServer::Admission admission);
  /// Keeps a part of the body, or sets `response` to a refusal. Returns false if the connection should be dropped.
  bool take(std::string_view bytes);
  void finish_body();

  [[nodiscard]] uint64_t declared_bytes() const;
  [[nodiscard]] bool is_spooled() const { return !admission_.spool.empty(); }

  HttpRequest request;
  std::optional<HttpResponse> response;

 private:
  [[nodiscard]] HttpError too_large() const;

  HttpServer::Admission admission_;
  std::ofstream spool_;
  uint64_t taken_bytes_ = 0;
  uint64_t dropped_bytes_ = 0;
};

}  // namespace parisians::net
