#pragma once

#include "call.hpp"
#include "parisians/net/server/rate_limit.hpp"

namespace parisians::cli {

/// The gate before the routes. It checks Host, Origin and the token before a body is read, picks the language, and
/// takes paths and servers out of every error.
class Api {
 public:
  /// Of requests from phones that change something.
  static constexpr double kMostChangesPerS = 20;

  explicit Api(Services& services);

  net::HttpServer::Handler handler();
  void configure(const config::Settings& settings);

 private:
  /// A request's route, and what it has been let in as.
  struct Entrance {
    const Route& route;
    Call call;
  };

  Entrance enter(const net::HttpRequest& request);
  net::HttpServer::Admission admit(const net::HttpRequest& request);
  net::HttpResponse answer(const net::HttpRequest& request);
  [[nodiscard]] std::shared_ptr<const config::Settings> settings() const;

  Services& services_;
  std::vector<Route> routes_;
  const std::vector<std::string> languages_ = config::languages();
  net::RateLimit changes_{kMostChangesPerS, 10 * kMostChangesPerS};  ///< Only `admit` uses it.
  mutable std::mutex mutex_;
  std::shared_ptr<const config::Settings> settings_;
};

}  // namespace parisians::cli
