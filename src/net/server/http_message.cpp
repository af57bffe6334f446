#include "parisians/net/server/http_message.hpp"

#include <glib.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "parisians/base/text.hpp"

namespace parisians::net {
namespace {

std::string value_or_empty(const Parameters& all, std::string_view name) {
  const auto found = all.find(name);
  return found == all.end() ? "" : found->second;
}

std::string credentials_of(const std::string& header, std::string_view scheme) {
  return base::lower_case(header).starts_with(scheme) ? std::string(base::trim(header.substr(scheme.size()))) : "";
}

}  // namespace

std::string HttpRequest::header(std::string_view name) const { return value_or_empty(headers, name); }

std::string HttpRequest::parameter(std::string_view name) const { return value_or_empty(query, name); }

std::string HttpRequest::bearer_token() const { return credentials_of(header("authorization"), "bearer "); }

std::string HttpRequest::basic_password() const {
  gsize size = 0;
  g_autofree guchar* bytes = g_base64_decode(credentials_of(header("authorization"), "basic ").c_str(), &size);
  const std::string_view pair(reinterpret_cast<const char*>(bytes), size);
  const size_t colon = pair.find(':');
  return colon == std::string_view::npos ? "" : std::string(pair.substr(colon + 1));
}

std::string HttpRequest::host_name() const {
  std::string host = base::lower_case(header("host"));
  if (const size_t end = host.find_last_not_of("0123456789"); end != std::string::npos && host[end] == ':')
    host.resize(end);
  if (host.ends_with('.')) host.pop_back();
  return host;
}

bool HttpRequest::is_cross_site() const {
  const std::string origin = base::lower_case(header("origin"));
  const std::string host = base::lower_case(header("host"));
  return headers.contains("origin") && origin != "http://" + host && origin != "https://" + host;
}

HttpResponse HttpResponse::error(int status, const std::string& message) {
  return {.status = status,
          .body = nlohmann::json{{"error", message}}.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)};
}

std::optional<std::string> preferred_language(std::string_view header, const std::vector<std::string>& known) {
  for (const std::string_view item : base::split(header, ',')) {
    std::string wanted = base::lower_case(base::split(item, ';').front());
    std::ranges::replace(wanted, '-', '_');
    for (const std::string& code : {wanted, wanted.substr(0, wanted.find('_'))}) {
      const auto found = std::ranges::find(known, code, base::lower_case);
      if (found != known.end()) return *found;
    }
  }
  return std::nullopt;
}

}  // namespace parisians::net
