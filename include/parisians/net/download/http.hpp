#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

/// One HTTP request, through libcurl.
namespace parisians::net::http {

/// What to fetch. `from_byte` and `if_range` resume a download; `stall_s` seconds without data abort the transfer.
struct Request {
  std::string url;
  std::string query;  ///< If not empty, the request is a POST with this as the form field "data".
  uint64_t from_byte = 0;
  std::string if_range;
  int64_t stall_s = 0;
};

/// The headers of the last reply, after any redirects.
struct Head {
  long status = 0;
  std::optional<uint64_t> total_bytes;  ///< Size of the whole file, even when only a range is being sent.
  std::optional<uint64_t> first_byte;   ///< From Content-Range.
  std::string version;                  ///< A strong ETag, or else the Last-Modified date.
  bool is_html = false;
  double retry_after_s = 0;
};

/// How a transfer ended.
struct Outcome {
  Head head;
  std::string fault;      ///< Empty if the reply arrived whole, whatever its status.
  bool hopeless = false;  ///< A retry would fail in the same way, as with a bad URL or certificate.
};

/// Performs the request. `take` receives the body in chunks, and `tick` is called at least once a second. An exception
/// from either aborts the transfer and is rethrown.
Outcome send(const Request& request, const std::function<void(const Head&, std::string_view)>& take,
             const std::function<void()>& tick);

/// The host and port of `url`, without any credentials. Empty if `url` is not an http or https URL.
std::string host_of(const std::string& url);

}  // namespace parisians::net::http
