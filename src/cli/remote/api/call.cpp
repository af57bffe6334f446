#include "call.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "parisians/base/parse.hpp"
#include "parisians/base/text.hpp"
#include "parisians/base/translation.hpp"
#include "parisians/city/geocoder.hpp"
#include "parisians/config/roster_json.hpp"

namespace parisians::cli {

Call::Json Call::object(std::initializer_list<std::string_view> keys) const {
  if (!base::lower_case(request.header("content-type")).starts_with("application/json"))
    throw net::HttpError(415, "Send JSON, with the header Content-Type: application/json.");
  Json body = config::parse_json(request.body);
  if (!body.is_object()) throw net::HttpError(400, "Send one JSON object.");
  for (const auto& [key, value] : body.items()) {
    if (keys.size() > 0 && std::ranges::count(keys, key) == 0)
      throw net::HttpError(400, fmt::format(R"("{}" is not a known key. The keys are: {}.)", base::shortened(key),
                                            fmt::join(keys, ", ")));
  }
  return body;
}

uint32_t Call::id() const {
  if (const auto number = base::parse<uint32_t>(segment)) return *number;
  throw not_found();
}

std::string Call::act(const messages::Action& action) const {
  return services.link.call([&](Wall& wall) { return wall.act(action); });
}

std::string text_in(const Call::Json& object, const std::string& key) {
  constexpr size_t kLongestBytes = 300;
  const Call::Json value = object.value(key, Call::Json());
  if (value.is_null()) return "";
  const auto* const text = value.get_ptr<const std::string*>();
  if (text == nullptr || text->size() > kLongestBytes || !base::is_one_line(*text))
    throw net::HttpError(400, fmt::format("{} must be one line of text, of at most {} bytes.", key, kLongestBytes));
  return std::string(base::trim(*text));
}

net::HttpResponse json_response(const Call::Json& json) {
  return {.body = json.dump(-1, ' ', false, Call::Json::error_handler_t::replace)};
}

geo::Vec2 find_on_map(const city::City& city, const std::string& place) {
  if (const auto at = city::Geocoder(city).locate_within(place)) return *at;
  throw net::HttpError(
      400, base::tr("“{place}” is not one clear place on the map of {town}. Type part of it, and choose from the list.",
                    {{"place", place}, {"town", city.about.name}}));
}

net::HttpError not_found() { return {404, base::tr("That is not there, or is there no longer.")}; }

}  // namespace parisians::cli
