// Choosing another town.

#include <fmt/format.h>

#include "call.hpp"
#include "download/download.hpp"
#include "known_places.hpp"
#include "parisians/bake/bake.hpp"
#include "parisians/base/text.hpp"
#include "parisians/base/translation.hpp"
#include "parisians/config/exposure.hpp"
#include "parisians/config/usage_error.hpp"

namespace parisians::cli {
namespace {

std::filesystem::path table_of_places() { return platform::Folders::find().assets / "places.txt"; }

net::HttpResponse read_town(const Call& call) {
  constexpr std::array kStages{"idle", "baking", "done", "failed"};
  const BackgroundJob::Progress progress = call.services.baker.job().progress();
  const auto state = call.services.link.state();
  const city::About& about = state->city.about;
  return json_response({{"name", about.name},
                        {"lat", about.centre.lat},
                        {"lon", about.centre.lon},
                        {"radius_m", std::round(std::max(about.extent.half_m.x, about.extent.half_m.y))},
                        {"is_sketch", !about.recipe.empty()},
                        {"bake", kStages.at(static_cast<size_t>(progress.stage))},
                        {"percent", progress.percent},
                        {"doing", config::redacted(base::tr(progress.doing), state->settings)}});
}

net::HttpResponse list_places(const Call& /*call*/) {
  Call::Json all = Call::Json::array();
  for (const KnownPlace& place : known_places(table_of_places()))
    all.push_back(
        {{"name", place.name}, {"lat", place.centre.lat}, {"lon", place.centre.lon}, {"radius_m", place.radius_m}});
  return json_response(all);
}

/// The flags of `bake` for a centre and a radius, either of which may be empty. They are written anew from the numbers.
std::vector<std::string> framing_flags(const std::string& centre, const std::string& radius, float greatest_m) {
  std::vector<std::string> flags;
  const auto place = geo::parse_lat_lon(centre);
  if (!centre.empty() && !place)
    throw net::HttpError(400, base::tr("Give the centre as a latitude and a longitude, such as 48.8566, 2.3522."));
  if (place) flags.push_back(fmt::format("--center={:.7f},{:.7f}", place->lat, place->lon));
  if (radius.empty()) return flags;
  const double metres = config::parse_number(radius).value_or(0);
  if (metres < bake::kLeastRadiusM || metres > greatest_m) {
    throw net::HttpError(
        400, base::tr("Give a radius from {least} to {most} metres.",
                      {{"least", fmt::to_string(bake::kLeastRadiusM)}, {"most", fmt::to_string(greatest_m)}}));
  }
  flags.push_back(fmt::format("--radius={}", metres));
  return flags;
}

net::HttpResponse choose_town(const Call& call) {
  const Call::Json body = call.object({"place", "center", "radius_m"});
  const std::string place = text_in(body, "place");
  const std::string centre = text_in(body, "center");
  if (place.empty() && centre.empty()) throw net::HttpError(400, base::tr("Choose a town, or give a centre."));
  const Call::Json radius = body.value("radius_m", Call::Json());
  const bool is_paris = place == "sketch" || base::folded_letters(place) == "paris";
  std::vector<std::string> flags = framing_flags(centre, radius.is_null() ? "" : radius.dump(),
                                                 is_paris ? bake::kGreatestRadiusM : kGreatestOverpassRadiusM);
  if (place != "sketch") flags.emplace_back("--download");
  try {
    if (!place.empty())
      flags.push_back("--place=" + (place == "sketch" ? place : find_place(table_of_places(), place).name));
  } catch (const config::UsageError&) {
    throw net::HttpError(400,
                         base::tr("“{name}” is not in the list of towns. Give its centre instead.", {{"name", place}}));
  }
  call.services.baker.start(std::move(flags));
  return read_town(call);
}

/// Half of the free space is left for the town itself.
Route::Admission admit_map(Services& services) {
  constexpr uint64_t kLargestMapBytes = uint64_t{2000} << 20U;
  const std::filesystem::path file = services.baker.upload_file();
  std::error_code error;
  return {std::min(kLargestMapBytes, uint64_t{space(file.parent_path(), error).available} / 2), file};
}

net::HttpResponse upload_map(const Call& call) {
  std::string name = call.request.parameter("name").substr(0, 100);
  std::ranges::replace_if(
      name, [](char byte) { return (byte & 0x80) == 0 && std::isalnum(byte) == 0 && byte != '.'; }, '-');
  if (!base::is_one_line(name) || name.find_first_not_of('.') == std::string::npos) name = "map";
  call.services.baker.start(
      framing_flags(call.request.parameter("center"), call.request.parameter("radius_m"), bake::kGreatestRadiusM),
      name);
  return read_town(call);
}

net::HttpResponse cancel_bake(const Call& call) {
  call.services.baker.job().cancel();
  return read_town(call);
}

}  // namespace

std::vector<Route> town_routes() {
  using enum Route::Access;
  return {{"GET", "/api/town", phone, read_town},
          {"GET", "/api/town/places", phone, list_places},
          {"POST", "/api/town", phone, choose_town},
          {"PUT", "/api/town/map", phone, upload_map, admit_map},
          {"DELETE", "/api/town/bake", phone, cancel_bake}};
}

}  // namespace parisians::cli
