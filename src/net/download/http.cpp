#include "parisians/net/download/http.hpp"

#include <curl/curl.h>
#include <fmt/core.h>

#include <array>
#include <exception>
#include <memory>
#include "parisians/base/parse.hpp"

namespace parisians::net::http {
namespace {

using Text = std::unique_ptr<char, void (*)(void*)>;

std::string header(CURL* curl, const char* name) {
  curl_header* found = nullptr;
  return curl_easy_header(curl, name, 0, CURLH_HEADER, -1, &found) == CURLHE_OK ? found->value : "";
}

std::optional<uint64_t> number_after(std::string_view text, char mark) {
  const size_t at = text.find(mark);
  return at == std::string_view::npos ? std::nullopt : base::parse_prefix<uint64_t>(text.substr(at + 1));
}

Head head_of(CURL* curl) {
  Head head;
  curl_off_t length = -1;
  curl_off_t retry_after_s = 0;
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &head.status);
  curl_easy_getinfo(curl, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &length);
  curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &retry_after_s);
  head.retry_after_s = static_cast<double>(retry_after_s);
  if (head.status == 206) {
    const std::string range = header(curl, "Content-Range");  // bytes FIRST-LAST/TOTAL
    head.first_byte = number_after(range, ' ');
    head.total_bytes = number_after(range, '/');
  } else if (length >= 0 && header(curl, "Content-Encoding").empty()) {
    head.total_bytes = length;
  }
  head.version = header(curl, "ETag");
  // If-Range does not accept a weak ETag.
  if (head.version.empty() || head.version.starts_with("W/")) head.version = header(curl, "Last-Modified");
  head.is_html = header(curl, "Content-Type").find("html") != std::string::npos;
  return head;
}

/// State for libcurl's callbacks. It stores any exception for `send` to rethrow, as none may unwind through C code.
struct Transfer {
  CURL* curl;
  const std::function<void(const Head&, std::string_view)>& take;
  const std::function<void()>& tick;
  std::optional<Head> head;
  std::exception_ptr thrown;

  template <class Call>
  bool survives(Call call) {
    try {
      call();
    } catch (...) {
      thrown = std::current_exception();
    }
    return !thrown;
  }

  static size_t on_body(char* bytes, size_t /*one*/, size_t count, void* pointer) {
    Transfer& self = *static_cast<Transfer*>(pointer);
    const auto pass_on = [&] {
      if (!self.head) self.head = head_of(self.curl);
      self.take(*self.head, {bytes, count});
    };
    return count == 0 || self.survives(pass_on) ? count : 0;
  }

  static int on_progress(void* pointer, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
    Transfer& self = *static_cast<Transfer*>(pointer);
    return self.survives([&] { self.tick(); }) ? 0 : 1;
  }
};

bool is_hopeless(CURLcode code) {
  return code == CURLE_UNSUPPORTED_PROTOCOL || code == CURLE_URL_MALFORMAT || code == CURLE_TOO_MANY_REDIRECTS ||
         code == CURLE_PEER_FAILED_VERIFICATION || code == CURLE_SSL_CACERT_BADFILE;
}

}  // namespace

Outcome send(const Request& request, const std::function<void(const Head&, std::string_view)>& take,
             const std::function<void()>& tick) {
  std::array<char, CURL_ERROR_SIZE> fault{};
  const std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(
      request.if_range.empty() ? nullptr : curl_slist_append(nullptr, ("If-Range: " + request.if_range).c_str()),
      curl_slist_free_all);
  const std::unique_ptr<CURL, void (*)(CURL*)> handle(curl_easy_init(), curl_easy_cleanup);
  CURL* const curl = handle.get();
  if (curl == nullptr) throw std::bad_alloc();
  Transfer transfer{curl, take, tick};
  curl_easy_setopt(curl, CURLOPT_URL, request.url.c_str());
  // Overpass refuses a missing or default User-Agent with 406.
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "Parisians/" PARISIANS_VERSION);
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS_STR, request.url.starts_with("https") ? "https" : "http,https");
  curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
  curl_easy_setopt(curl, CURLOPT_MAXREDIRS, 8L);
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, static_cast<long>(std::min<int64_t>(request.stall_s, 30)));
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, static_cast<long>(request.stall_s));
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, fault.data());
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, Transfer::on_body);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, Transfer::on_progress);
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  // Not CURLOPT_RESUME_FROM, which fails if the server answers with the whole file. The caller can use that too.
  if (request.from_byte > 0) curl_easy_setopt(curl, CURLOPT_RANGE, fmt::format("{}-", request.from_byte).c_str());
  if (!request.query.empty()) {
    const Text escaped(curl_easy_escape(curl, request.query.c_str(), 0), curl_free);
    if (!escaped) throw std::bad_alloc();
    curl_easy_setopt(curl, CURLOPT_COPYPOSTFIELDS, fmt::format("data={}", escaped.get()).c_str());
    curl_easy_setopt(curl, CURLOPT_POSTREDIR, static_cast<long>(CURL_REDIR_POST_301 | CURL_REDIR_POST_302));
    curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");
  }
  const CURLcode code = curl_easy_perform(curl);
  if (transfer.thrown) std::rethrow_exception(transfer.thrown);
  if (code == CURLE_OK) return {head_of(curl)};
  return {head_of(curl), fault.front() != '\0' ? fault.data() : curl_easy_strerror(code), is_hopeless(code)};
}

std::string host_of(const std::string& url) {
  const std::unique_ptr<CURLU, void (*)(CURLU*)> parts(curl_url(), curl_url_cleanup);
  if (!url.starts_with("http://") && !url.starts_with("https://")) return "";
  if (!parts || curl_url_set(parts.get(), CURLUPART_URL, url.c_str(), 0) != CURLUE_OK) return "";
  const auto part = [&](CURLUPart which) {
    char* text = nullptr;
    curl_url_get(parts.get(), which, &text, 0);
    const Text owned(text, curl_free);
    return std::string(text != nullptr ? text : "");
  };
  const std::string port = part(CURLUPART_PORT);
  return part(CURLUPART_HOST) + (port.empty() ? "" : ":" + port);
}

}  // namespace parisians::net::http
