#include "parisians/net/server/http_server.hpp"

#include <fcntl.h>
#include <microhttpd.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>

#include "exchange.hpp"
#include "parisians/base/random.hpp"
#include "parisians/base/text.hpp"
#include "parisians/base/translation.hpp"
#include "parisians/net/error.hpp"
#include "parisians/net/server/rate_limit.hpp"
#include "parisians/platform/clock.hpp"
#include "parisians/platform/descriptor.hpp"
#include "parisians/platform/priority.hpp"
#include "sockets.hpp"

namespace parisians::net {
namespace {

constexpr int kServerNiceness = 5;
constexpr size_t kWorkers = 4;
constexpr double kLongestDownloadS = 600;

/// Sent with every response. The page loads nothing from elsewhere, runs no inline script and is framed by nobody.
constexpr auto kSafetyHeaders = std::to_array<std::pair<const char*, const char*>>(
    {{"Content-Security-Policy",
      "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
     {"X-Content-Type-Options", "nosniff"},
     {"Referrer-Policy", "no-referrer"},
     {"Cross-Origin-Resource-Policy", "same-origin"}});

Parameters values_of(MHD_Connection* connection, MHD_ValueKind kind) {
  Parameters all;
  const auto take = [](void* into, MHD_ValueKind of, const char* key, const char* value) {
    std::string name = of == MHD_HEADER_KIND ? base::lower_case(key) : key;
    static_cast<Parameters*>(into)->try_emplace(std::move(name), value != nullptr ? value : "");
    return MHD_YES;
  };
  MHD_get_connection_values(connection, kind, take, &all);
  return all;
}

MHD_Result send_response(MHD_Connection* connection, HttpResponse response) {
  const int file = response.file.empty() ? -1 : open(response.file.c_str(), O_RDONLY | O_CLOEXEC);
  if (!response.file.empty() && file < 0)
    response = HttpResponse::error(404, "That is not there, or is there no longer.");
  MHD_Response* sent =
      file >= 0 ? MHD_create_response_from_fd64(static_cast<uint64_t>(lseek(file, 0, SEEK_END)), file)
                : MHD_create_response_from_buffer(response.body.size(), response.body.data(), MHD_RESPMEM_MUST_COPY);
  response.headers.try_emplace("Content-Type", response.type);
  response.headers.try_emplace("Cache-Control", "no-store");
  if (response.status == 401) response.headers.try_emplace("WWW-Authenticate", "Bearer");
  if (response.status == 429) response.headers.try_emplace("Retry-After", "1");
  for (const auto& [name, value] : response.headers) MHD_add_response_header(sent, name.c_str(), value.c_str());
  for (const auto& [name, value] : kSafetyHeaders) MHD_add_response_header(sent, name, value);
  const MHD_Result result = MHD_queue_response(connection, static_cast<unsigned>(response.status), sent);
  MHD_destroy_response(sent);
  return result;
}

}  // namespace

/// It accepts and times the connections itself. libmicrohttpd's own timeout starts again at every byte, and when it is
/// full it turns the newcomer away, so a few slow clients could shut the owner out.
class HttpServer::Daemon {
 public:
  explicit Daemon(Handler handler) : handler_(std::move(handler)) {
    constexpr size_t kConnectionMemoryBytes = 32U << 10U;
    daemon_ = MHD_start_daemon(MHD_USE_EPOLL | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_SUSPEND_RESUME, 0, nullptr, nullptr,
                               &Daemon::on_request, this, MHD_OPTION_CONNECTION_LIMIT, unsigned{2 * kMostConnections},
                               MHD_OPTION_CONNECTION_MEMORY_LIMIT, kConnectionMemoryBytes, MHD_OPTION_NOTIFY_CONNECTION,
                               &Daemon::on_connection, this, MHD_OPTION_NOTIFY_COMPLETED, &Daemon::on_completed, this,
                               MHD_OPTION_END);
    if (daemon_ == nullptr) throw NetError("cannot start the page's server. Too many files may be open.");
    threads_.emplace_back(&Daemon::run, this);
    while (threads_.size() <= kWorkers) threads_.emplace_back(&Daemon::work, this);
  }

  ~Daemon() {
    change([this] { is_stopping_ = true; });
    has_work_.notify_all();
    for (std::thread& thread : threads_) thread.join();
    for (auto& [connection, client] : clients_) {
      if (client.is_suspended) MHD_resume_connection(connection);
    }
    MHD_stop_daemon(daemon_);
  }
  Daemon(const Daemon&) = delete;
  Daemon& operator=(const Daemon&) = delete;

  void set_listener(platform::Descriptor socket) {
    change([&] {
      // The port is then free at once, though the thread may still be polling the socket.
      shutdown(listener_->number(), SHUT_RDWR);
      listener_ = std::make_shared<platform::Descriptor>(std::move(socket));
    });
  }

 private:
  struct Client {
    int socket = -1;
    double deadline_s = 0;
    bool is_suspended = false;  ///< A worker has its exchange.
    bool is_dropped = false;
    std::unique_ptr<Exchange> exchange;
  };

  template <class Change>
  void change(Change&& make) {
    const std::lock_guard lock(mutex_);
    make();
    eventfd_write(wake_.number(), 1);
  }

  void run() {
    platform::lower_thread_priority(kServerNiceness);
    const int events = MHD_get_daemon_info(daemon_, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    for (std::unique_lock lock(mutex_); !is_stopping_; lock.lock()) {
      const std::shared_ptr<platform::Descriptor> listener = listener_;
      const std::vector<MHD_Connection*> answered = std::exchange(answered_, {});
      lock.unlock();
      for (MHD_Connection* connection : answered) {
        Client& client = clients_[connection];
        const bool sends_file = client.exchange->response && !client.exchange->response->file.empty();
        client.is_suspended = false;
        client.deadline_s = platform::uptime_s() + (sends_file ? kLongestDownloadS : kPatienceS);
        MHD_resume_connection(connection);
      }
      accept_from(*listener);
      MHD_run(daemon_);
      for (auto& [connection, client] : clients_) {
        if (platform::uptime_s() > client.deadline_s || (!*listener && !client.exchange)) drop(client);
      }
      MHD_UNSIGNED_LONG_LONG wait_ms = 1000;
      MHD_get_timeout(daemon_, &wait_ms);
      std::array<pollfd, 3> awaited{
          {{events, POLLIN, 0}, {wake_.number(), POLLIN, 0}, {listener->number(), POLLIN, 0}}};
      poll(awaited.data(), awaited.size(), clients_.empty() ? -1 : static_cast<int>(std::min(wait_ms, 1000ULL)));
      eventfd_t wakes = 0;
      eventfd_read(wake_.number(), &wakes);
    }
  }

  static void drop(Client& client) {
    if (!client.is_suspended && !std::exchange(client.is_dropped, true)) shutdown(client.socket, SHUT_RDWR);
  }

  /// When it is full, the client that is nearest its deadline makes room.
  void accept_from(const platform::Descriptor& listener) {
    constexpr int kMostAtOnce = 16;
    for (int taken = 0; taken < kMostAtOnce && listener; ++taken) {
      SocketAddress address{};
      socklen_t size = sizeof address;
      const int socket = accept4(listener.number(), &address.any, &size, SOCK_CLOEXEC | SOCK_NONBLOCK);
      // With no descriptor to be had, the listener stays ready, and the thread must not spin.
      if (socket < 0 && errno == EMFILE) platform::sleep_until(platform::uptime_s() + 0.1);
      if (socket < 0) return;
      if (clients_.size() >= kMostConnections) {
        drop(std::ranges::min_element(clients_, {}, [](const auto& entry) {
               return std::pair(entry.second.is_suspended || entry.second.is_dropped, entry.second.deadline_s);
             })->second);
      }
      MHD_add_connection(daemon_, socket, &address.any, size);
    }
  }

  static void on_connection(void* self, MHD_Connection* connection, void** /*context*/,
                            MHD_ConnectionNotificationCode what) {
    auto& clients = static_cast<Daemon*>(self)->clients_;
    if (what == MHD_CONNECTION_NOTIFY_CLOSED) return void(clients.erase(connection));
    clients[connection] = {MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd,
                           platform::uptime_s() + kPatienceS};
  }

  static void on_completed(void* self, MHD_Connection* connection, void** /*context*/,
                           MHD_RequestTerminationCode /*how*/) {
    Client& client = static_cast<Daemon*>(self)->clients_[connection];
    client.exchange.reset();
    client.deadline_s = platform::uptime_s() + kPatienceS;
  }

  /// Called for a request's head, then for each part of its body, then for its end, and once more after a resume.
  static MHD_Result on_request(void* self, MHD_Connection* connection, const char* path, const char* method,
                               const char* /*version*/, const char* bytes, size_t* size, void** context) {
    Daemon& daemon = *static_cast<Daemon*>(self);
    Client& client = daemon.clients_[connection];
    if (std::exchange(*context, self) == nullptr) {
      daemon.begin(connection, client, method, path);
      const Exchange& exchange = *client.exchange;
      const bool is_told_now =
          exchange.declared_bytes() > Exchange::kMostDroppedBytes || exchange.request.headers.contains("expect");
      return exchange.response && is_told_now ? send_response(connection, *exchange.response) : MHD_YES;
    }
    Exchange& exchange = *client.exchange;
    if (*size > 0) {
      if (exchange.is_spooled() && !exchange.response)
        client.deadline_s = std::min(client.deadline_s + static_cast<double>(*size) / kSlowestUploadBytesPerS,
                                     platform::uptime_s() + 2 * kPatienceS);
      return exchange.take({bytes, std::exchange(*size, 0)}) ? MHD_YES : MHD_NO;
    }
    exchange.finish_body();
    if (exchange.response) return send_response(connection, std::move(*exchange.response));
    client.is_suspended = true;
    MHD_suspend_connection(connection);
    daemon.change([&] { daemon.waiting_.emplace_back(connection, &exchange); });
    daemon.has_work_.notify_one();
    return MHD_YES;
  }

  void begin(MHD_Connection* connection, Client& client, const char* method, const char* path) {
    SocketAddress address{};
    socklen_t size = sizeof address;
    getpeername(client.socket, &address.any, &size);
    auto exchange =
        std::make_unique<Exchange>(HttpRequest{method, path, values_of(connection, MHD_HEADER_KIND),
                                               values_of(connection, MHD_GET_ARGUMENT_KIND), "", endpoint_of(address)});
    try {
      if (!rates_[base::hash_text(exchange->request.client.host()) % rates_.size()].allows(platform::uptime_s()))
        throw HttpError(429, "Too many requests. Wait a second.");
      Admission admission = handler_.admit(exchange->request);
      const auto is_uploading = [](const auto& entry) {
        return entry.second.exchange && entry.second.exchange->is_spooled();
      };
      if (!admission.spool.empty() && std::ranges::any_of(clients_, is_uploading))
        throw HttpError(409, base::tr("Another file is being sent. Wait for it to finish."));
      exchange->admit(std::move(admission));
    } catch (const HttpError& error) {
      exchange->response = HttpResponse::error(error.status, error.what());
    }
    client.exchange = std::move(exchange);
  }

  void work() {
    platform::lower_thread_priority(kServerNiceness);
    for (;;) {
      std::unique_lock lock(mutex_);
      has_work_.wait(lock, [this] { return is_stopping_ || !waiting_.empty(); });
      if (is_stopping_) return;
      const std::pair<MHD_Connection*, Exchange*> job = waiting_.front();
      waiting_.pop_front();
      lock.unlock();
      try {
        job.second->response = handler_.answer(job.second->request);
      } catch (const HttpError& error) {
        job.second->response = HttpResponse::error(error.status, error.what());
      }
      change([&] { answered_.push_back(job.first); });
    }
  }

  const Handler handler_;
  const platform::Descriptor wake_{eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)};
  MHD_Daemon* daemon_ = nullptr;

  // Only the thread of `run` uses these.
  std::map<MHD_Connection*, Client> clients_;
  /// By a hash of the client's address, so that new addresses cost no memory.
  std::vector<RateLimit> rates_{251, {kMostRequestsPerS, 2 * kMostRequestsPerS}};

  std::mutex mutex_;  // Guards the members from here to `threads_`.
  std::condition_variable has_work_;
  std::shared_ptr<platform::Descriptor> listener_ = std::make_shared<platform::Descriptor>();
  std::deque<std::pair<MHD_Connection*, Exchange*>> waiting_;
  std::vector<MHD_Connection*> answered_;
  bool is_stopping_ = false;

  std::vector<std::thread> threads_;
};

HttpServer::HttpServer(Handler handler) : daemon_(std::make_unique<Daemon>(std::move(handler))) {}

HttpServer::~HttpServer() = default;

Endpoint HttpServer::listen(Endpoint where) {
  stop_listening();
  daemon_->set_listener(platform::Descriptor(bind_socket(where, SOCK_STREAM)));
  return where;
}

void HttpServer::stop_listening() { daemon_->set_listener(platform::Descriptor()); }

}  // namespace parisians::net
