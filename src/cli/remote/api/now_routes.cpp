// What the wall shows at this moment, and the camera.

#include <fmt/core.h>

#include "call.hpp"
#include "parisians/base/text.hpp"
#include "parisians/base/translation.hpp"
#include "parisians/city/geocoder.hpp"
#include "parisians/config/exposure.hpp"

namespace parisians::cli {
namespace {

net::HttpResponse remote_status(const Call& call) {
  const auto state = call.services.link.state();
  Call::Json status = state->status;
  status.erase("remote");
  status.erase("listening");
  for (const char* key : {"fault", "weather_fault"}) {
    if (status[key].is_string()) status[key] = config::redacted(status[key], state->settings);
  }
  status["theme"] = config::remote_text_of(state->settings, "view.theme");
  status["tracked"] = tracked_json(state->sightings, state->city);
  return json_response(status);
}

net::HttpResponse remote_screenshot(const Call& call) {
  const auto shot = call.services.link.shot();
  const auto [top, left] = shot->picture.top_left;
  const auto [bottom, right] = shot->picture.bottom_right;
  return {200,
          "image/jpeg",
          shot->jpeg,
          {{"Map-Corners", fmt::format("{:.7f},{:.7f},{:.7f},{:.7f}", top, left, bottom, right)}}};
}

net::HttpResponse move_camera(const Call& call) {
  static const std::map<std::string, messages::ViewCommand> moves{{"closer", messages::Zoom{2}},
                                                                  {"further", messages::Zoom{-2}},
                                                                  {"whole_city", messages::ShowWholeCity{}},
                                                                  {"home", messages::GoHome{}},
                                                                  {"release", messages::ReleaseCamera{}}};
  const Call::Json body = call.object({"at", "move"});
  const auto move = moves.find(text_in(body, "move"));
  if (move != moves.end()) {
    call.act({"steer", "", {}, move->second});
  } else if (const std::string at = text_in(body, "at"); !at.empty()) {
    // The search is made here, so that no frame waits for it.
    const auto state = call.services.link.state();
    call.act({"steer", "", {}, messages::LookAt{find_on_map(state->city, at)}});
  } else {
    throw net::HttpError(400, R"(Give "at", or a "move" of closer, further, whole_city, home or release.)");
  }
  return json_response(Call::Json::object());
}

net::HttpResponse follow_somebody(const Call& call) {
  const std::string name = text_in(call.object({"name"}), "name");
  try {
    return json_response({{"following", base::trim(call.act({"follow", name}))}});
  } catch (const config::SettingError&) {
    throw net::HttpError(400, base::tr("Nobody here is called “{name}”.", {{"name", name}}));
  }
}

/// Each match has a `value` that is sure to mean it when it is given as a place: its name, if that is enough.
net::HttpResponse complete_place(const Call& call) {
  constexpr size_t kMostOffered = 6;
  constexpr float kSamePlaceM = 30;
  const auto state = call.services.link.state();
  city::Geocoder geocoder(state->city);
  std::vector<city::Geocoder::Match> matches = geocoder.complete(call.request.parameter("q"));
  matches.resize(std::min(matches.size(), kMostOffered));
  Call::Json all = Call::Json::array();
  for (const city::Geocoder::Match& match : matches) {
    const geo::LatLon place = state->city.projection.to_globe(match.at);
    std::string value = fmt::format("{:.6f},{:.6f}", place.lat, place.lon);
    for (const std::string& words : {match.name, match.name + ", " + match.town}) {
      if (const auto found = geocoder.locate_within(words); !found || distance(*found, match.at) > kSamePlaceM)
        continue;
      value = words;
      break;
    }
    all.push_back({{"name", match.name},
                   {"near", match.town},
                   {"lat", place.lat},
                   {"lon", place.lon},
                   {"value", value},
                   {"is_whole_street", match.is_whole_street}});
  }
  return json_response(all);
}

net::HttpResponse send_message(const Call& call) {
  call.services.link.change_settings({{"message.text", text_in(call.object({"text"}), "text")}});
  return json_response(Call::Json::object());
}

Route action_route(const std::string& action) {
  return {"POST", "/api/" + action, Route::Access::phone, [action](const Call& call) {
            call.act({action});
            return json_response(Call::Json::object());
          }};
}

}  // namespace

std::vector<Route> now_routes() {
  using enum Route::Access;
  return {{"GET", "/api/status", phone, remote_status},
          {"GET", "/api/screenshot", phone, remote_screenshot},
          {"GET", "/api/find", phone, complete_place},
          {"POST", "/api/camera", phone, move_camera},
          {"POST", "/api/follow", phone, follow_somebody},
          {"POST", "/api/message", phone, send_message},
          action_route("sleep"),
          action_route("wake")};
}

}  // namespace parisians::cli
