// Positions from trackers, and the links that set a tracker up.

#include <glib.h>

#include "call.hpp"
#include "parisians/net/positions.hpp"
#include "parisians/paint/sprites/qr_code.hpp"
#include "remote/roster_edits.hpp"

namespace parisians::cli {
namespace {

/// The token alone says whose position it is, whatever else the request claims.
std::string bearer_of(const Call& call, const std::string& token) {
  if (auto name = call.services.roster.tracked_by(token)) return std::move(*name);
  throw net::HttpError(401, "That is no tracker's token. Set the tracker up again from the person's page.");
}

net::HttpResponse take_owntracks(const Call& call) {
  const std::string name = bearer_of(call, call.request.basic_password());
  if (const auto fix = net::read_owntracks(call.request.body)) call.services.link.report_fix(name, *fix);
  return json_response(Call::Json::array());
}

net::HttpResponse take_osmand(const Call& call) {
  const net::OsmAndReport report(call.request.query, call.request.body);
  const std::string name = bearer_of(call, report.device_id());
  call.services.link.report_fix(name, report.fix());
  return json_response(Call::Json::object());
}

/// The links name the wall as the phone that asks has named it.
net::HttpResponse setup_of(const Call& call, config::Roster roster) {
  constexpr int kHttpMode = 3;
  const auto* record = find_record(roster.people, call.id());
  if (record == nullptr) throw not_found();
  const std::string& token = record->item.tracker_token;
  const std::string site = "http://" + call.request.header("host");
  const std::string owntracks = Call::Json{
      {"_type", "configuration"},
      {"mode", kHttpMode},
      {"url", site + "/api/location"},
      {"auth", true},
      {"username", "parisians"},
      {"password", token},
      {"deviceId", "phone"}}.dump();
  g_autofree char* encoded = g_base64_encode(reinterpret_cast<const guchar*>(owntracks.data()), owntracks.size());
  g_autofree char* escaped = g_uri_escape_string(encoded, nullptr, FALSE);
  const std::string link = std::string("owntracks:///config?inline=") + escaped;
  return json_response({{"tracker_token", token},
                        {"owntracks_link", link},
                        {"owntracks_qr", paint::qr_rows(link)},
                        {"traccar_url", site + "/api/osmand"},
                        {"osmand_url", site + "/api/osmand?id=" + token + "&lat={0}&lon={1}&timestamp={2}"}});
}

net::HttpResponse renew_token(const Call& call) {
  return setup_of(call, call.services.roster.edit([&](config::Roster& roster, const Wall::State&) {
    auto* record = find_record(roster.people, call.id());
    if (record == nullptr) throw not_found();
    record->item.tracker_token.clear();
  }));
}

}  // namespace

std::vector<Route> tracker_routes() {
  using enum Route::Access;
  return {{"POST", "/api/location", tracker, take_owntracks},
          {"GET", "/api/osmand", tracker, take_osmand},
          {"POST", "/api/osmand", tracker, take_osmand},
          {"GET", "/api/people/*/tracker", phone,
           [](const Call& call) { return setup_of(call, call.services.roster.current()); }},
          {"POST", "/api/people/*/tracker", phone, renew_token}};
}

}  // namespace parisians::cli
