#include "api.hpp"

#include <glib.h>

#include "languages.hpp"
#include "parisians/base/text.hpp"
#include "parisians/config/exposure.hpp"

namespace parisians::cli {
namespace {

/// A name that an outsider controls could be pointed at this machine, so only those that none can are taken: its
/// addresses, its own name in the local domains, and what the owner lists.
bool is_own_host(const std::string& host, const config::Settings& settings) {
  const std::string name = base::lower_case(base::split(g_get_host_name(), '.').front());
  if (host == "localhost" || host == "127.0.0.1") return true;
  for (const char* domain : {"", ".local", ".lan", ".home", ".home.arpa", ".internal", ".localdomain"}) {
    if (host == name + domain) return true;
  }
  const std::string listed = base::lower_case(settings.pairing.hosts);
  if (!host.empty() && std::ranges::count(base::split(listed, ','), host) > 0) return true;
  if (const auto bound = config::parse_listen(settings.remote);
      bound && net::Endpoint{bound->first.bytes}.host() == host)
    return !net::Endpoint{bound->first.bytes}.is_any();
  return std::ranges::count(net::own_addresses(), host, &net::Endpoint::host) > 0;
}

/// What the * of `pattern` stands for in `path`, if that matches.
std::optional<std::string> match_path(std::string_view pattern, std::string_view path) {
  const size_t star = pattern.find('*');
  if (star == std::string_view::npos) return pattern == path ? std::optional("") : std::nullopt;
  if (path.size() < pattern.size() || !path.starts_with(pattern.substr(0, star)) ||
      !path.ends_with(pattern.substr(star + 1)))
    return std::nullopt;
  const std::string segment(path.substr(star, path.size() - pattern.size() + 1));
  return segment.find('/') == std::string::npos ? std::optional(segment) : std::nullopt;
}

/// A phone's language is no reason to refuse it, so a PO file that is wrong gives English.
void use_language(const std::string& code) try {
  base::use_catalogue(&catalogue_of(code));
} catch (const config::SettingError&) {
  base::use_catalogue(nullptr);
}

}  // namespace

Api::Api(Services& services) : services_(services) {
  for (const auto routes : {page_routes, phone_routes, now_routes, settings_routes, roster_routes, tracker_routes,
                            town_routes, poster_routes, health_routes, backup_routes})
    std::ranges::move(routes(), std::back_inserter(routes_));
}

net::HttpServer::Handler Api::handler() {
  return {[this](const net::HttpRequest& request) { return admit(request); },
          [this](const net::HttpRequest& request) { return answer(request); }};
}

void Api::configure(const config::Settings& settings) {
  const std::lock_guard lock(mutex_);
  settings_ = std::make_shared<const config::Settings>(settings);
}

std::shared_ptr<const config::Settings> Api::settings() const {
  const std::lock_guard lock(mutex_);
  return settings_;
}

Api::Entrance Api::enter(const net::HttpRequest& request) {
  const auto in_force = settings();
  const std::string language =
      in_force->language != "auto"
          ? in_force->language
          : net::preferred_language(request.header("accept-language"), languages_).value_or("en");
  use_language(language);
  if (!is_own_host(request.host_name(), *in_force))
    throw net::HttpError(403, "This map is not known by that name. Use its address, or add the name to pairing.hosts.");
  if (request.is_cross_site()) throw net::HttpError(403, "Pages of other sites may not use this map.");

  const std::string_view method = request.method == "HEAD" ? std::string_view("GET") : request.method;
  const auto has_path = [&](const Route& route) { return match_path(route.path, request.path).has_value(); };
  const auto route =
      std::ranges::find_if(routes_, [&](const Route& each) { return each.method == method && has_path(each); });
  const auto phone = services_.phones.owner_of(request.bearer_token());
  // A stranger is not even told which routes there are.
  if (!phone && (route == routes_.end() ? request.path.starts_with("/api") : route->access == Route::Access::phone))
    throw net::HttpError(401,
                         base::tr("This phone is not paired. Choose “Phone” in the map’s menu, and scan the code."));
  if (route != routes_.end())
    return {*route, {services_, request, match_path(route->path, request.path).value_or(""), phone, language}};
  throw std::ranges::any_of(routes_, has_path) ? net::HttpError(405, "That method is not for this route.")
                                               : not_found();
}

net::HttpServer::Admission Api::admit(const net::HttpRequest& request) {
  const Route& route = enter(request).route;
  if (route.access == Route::Access::phone && route.method != "GET" && !changes_.allows(platform::uptime_s()))
    throw net::HttpError(429, base::tr("That is too many changes at once. Wait a second."));
  return route.admit(services_);
}

/// The token is checked again, as it may have been revoked while the body came in.
net::HttpResponse Api::answer(const net::HttpRequest& request) {
  const auto refusal = [&](int status, const std::exception& error) {
    return net::HttpResponse::error(status, config::redacted(error.what(), *settings()));
  };
  try {
    const Entrance entrance = enter(request);
    return entrance.route.answer(entrance.call);
  } catch (const net::HttpError& error) {
    return net::HttpResponse::error(error.status, error.what());
  } catch (const WallLink::Busy& error) {
    return refusal(503, error);
  } catch (const config::SettingError& error) {
    return refusal(400, error);
  } catch (const net::NetError& error) {
    return refusal(400, error);
  } catch (const std::exception& error) {
    return refusal(500, error);
  }
}

}  // namespace parisians::cli
