#pragma once

#include "parisians/net/server/http_server.hpp"
#include "parisians/platform/folders.hpp"
#include "remote/home_assistant.hpp"
#include "remote/phones.hpp"
#include "remote/poster_maker.hpp"
#include "remote/roster_keeper.hpp"
#include "remote/town_baker.hpp"

namespace parisians::cli {

/// What the routes work with. Any thread may use each.
struct Services {
  explicit Services(config::Configuration layers) : configuration(std::move(layers)) {}

  const config::Configuration configuration;
  WallLink link;
  Phones phones{platform::Folders::find().phones()};
  RosterKeeper roster{link};
  TownBaker baker{link};
  PosterMaker posters{link};
  HomeAssistant home_assistant{link};
};

/// One request that has been let in.
struct Call {
  using Json = nlohmann::ordered_json;

  Services& services;
  const net::HttpRequest& request;
  std::string segment;            ///< What stands in the path for the route's *.
  std::optional<uint32_t> phone;  ///< The one whose token it bears.
  std::string language;

  /// The body, which must be a JSON object with no keys but `keys`, if any are given. These throw net::HttpError.
  [[nodiscard]] Json object(std::initializer_list<std::string_view> keys = {}) const;
  /// `segment` as the id of something.
  [[nodiscard]] uint32_t id() const;
  /// Performs an action on the wall.
  std::string act(const messages::Action& action) const;
};

/// A member that must be one line of text, and may be absent or null for none. Throws net::HttpError.
std::string text_in(const Call::Json& object, const std::string& key);
net::HttpResponse json_response(const Call::Json& json);
net::HttpError not_found();
/// Where LAT,LON, a name or an address is. Throws net::HttpError, in plain words, if that is not on the map.
geo::Vec2 find_on_map(const city::City& city, const std::string& place);

/// One row of the table of routes.
struct Route {
  enum class Access : uint8_t {
    anyone,
    tracker,  ///< The handler checks the token, which may be in the body.
    phone,
  };
  using Admission = net::HttpServer::Admission;

  std::string_view method;
  std::string path;  ///< A * stands for one segment.
  Access access = Access::phone;
  std::function<net::HttpResponse(const Call&)> answer;
  /// For a body that may be larger than usual.
  std::function<Admission(Services&)> admit = [](Services&) { return Admission(); };
};

/// Each is in the file of its name. docs/remote-api.md describes the routes.
std::vector<Route> page_routes();
std::vector<Route> phone_routes();
std::vector<Route> now_routes();
std::vector<Route> settings_routes();
std::vector<Route> roster_routes();
std::vector<Route> tracker_routes();
std::vector<Route> town_routes();
std::vector<Route> poster_routes();
std::vector<Route> health_routes();
std::vector<Route> backup_routes();

}  // namespace parisians::cli
