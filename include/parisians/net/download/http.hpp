#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

/// One HTTP request, through libcurl.
namespace parisians::net::http {

struct Request {
  std::string url;
  std::string query;  ///< If there is one, it is posted as the form field "data".
  uint64_t from_byte = 0;
  std::string if_range;
  int64_t stall_s = 0;
};

/// The headers of the last reply, after any redirects.
struct Head {
  long status = 0;
  std::optional<uint64_t> total_bytes;  ///< Of the whole file, however much of it is being sent.
  std::optional<uint64_t> first_byte;   ///< From Content-Range.
  std::string version;                  ///< A strong ETag, or else the date of the last change.
  bool is_html = false;
  double retry_after_s = 0;
};

struct Outcome {
  Head head;
  std::string fault;      ///< Empty if the reply arrived whole, whatever its status.
  bool hopeless = false;  ///< Another try would meet the same fault.
};

/// `take` gets the body in pieces, and `tick` is called at least every second. What they throw is passed on.
Outcome send(const Request& request, const std::function<void(const Head&, std::string_view)>& take,
             const std::function<void()>& tick);

/// The host and port, without any password in the address. Empty if it is not an http or https address.
std::string host_of(const std::string& url);

}  // namespace parisians::net::http
