#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "parisians/net/endpoint.hpp"

/// Requests and responses of the page's server, and the readers of their headers.
namespace parisians::net {

using Parameters = std::map<std::string, std::string, std::less<>>;

struct HttpRequest {
  std::string method;
  std::string path;
  Parameters headers;  ///< By name, in lower case.
  Parameters query;
  std::string body;
  Endpoint client;

  /// These are empty if there is none.
  [[nodiscard]] std::string header(std::string_view name) const;
  [[nodiscard]] std::string parameter(std::string_view name) const;
  /// The token of "Authorization: Bearer", and the password of "Authorization: Basic".
  [[nodiscard]] std::string bearer_token() const;
  [[nodiscard]] std::string basic_password() const;
  /// The Host header in lower case, without its port or a final dot.
  [[nodiscard]] std::string host_name() const;
  /// Whether a page of another site sent it. Only a browser says so, and only a browser needs to be told apart.
  [[nodiscard]] bool is_cross_site() const;
};

struct HttpResponse {
  int status = 200;
  std::string type = "application/json";
  std::string body;
  Parameters headers;
  /// If it is not empty, this is sent from the disk in place of `body`, or else a 404.
  std::filesystem::path file;

  /// With the body {"error": `message`}.
  static HttpResponse error(int status, const std::string& message);
};

/// Thrown by a handler, to answer with HttpResponse::error.
struct HttpError : std::runtime_error {
  HttpError(int code, const std::string& message) : std::runtime_error(message), status(code) {}
  int status;
};

/// The first of the languages in an Accept-Language header that is among `known`, whole or without its region.
std::optional<std::string> preferred_language(std::string_view header, const std::vector<std::string>& known);

}  // namespace parisians::net
