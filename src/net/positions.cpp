#include "parisians/net/positions.hpp"

#include <glib.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "parisians/base/text.hpp"
#include "parisians/config/forms.hpp"
#include "parisians/config/roster_json.hpp"

namespace parisians::net {
namespace {

using ReportJson = nlohmann::ordered_json;

/// The member at `pointer` as text, whether it is written as text or as a number.
std::string member_text(const ReportJson& whole, const char* pointer) {
  const ReportJson::json_pointer path(pointer);
  if (!whole.contains(path) || whole[path].is_null()) return "";
  return whole[path].is_string() ? whole[path].get<std::string>() : whole[path].dump();
}

std::string first_field(const Parameters& fields, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    if (const auto found = fields.find(name); found != fields.end() && !found->second.empty()) return found->second;
  }
  return "";
}

/// Reads seconds or milliseconds since 1970, or ISO 8601, which is in UTC unless it says otherwise.
std::optional<double> parse_unix_time_s(const std::string& text) {
  constexpr double kLeastMs = 1e11;
  if (const auto number = config::parse_number(text)) return *number >= kLeastMs ? *number / 1000 : *number;
  g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
  g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(text.c_str(), utc);
  return time != nullptr ? std::optional(static_cast<double>(g_date_time_to_unix(time))) : std::nullopt;
}

bool is_on_earth(std::optional<double> lat, std::optional<double> lon) {
  return lat && lon && std::abs(*lat) <= 90 && std::abs(*lon) <= 180;
}

messages::Fix fix_of(std::string_view lat_text, std::string_view lon_text, const std::string& time,
                     std::string_view accuracy) {
  const auto lat = config::parse_number(lat_text);
  const auto lon = config::parse_number(lon_text);
  if (!is_on_earth(lat, lon)) throw NetError("A position needs lat from -90 to 90, and lon from -180 to 180.");
  const auto unix_time_s = time.empty() ? 0 : parse_unix_time_s(time);
  if (!unix_time_s || *unix_time_s < 0)
    throw NetError("The time of a position is seconds or milliseconds since 1970, or is written as in ISO 8601.");
  return {{lat.value_or(0), lon.value_or(0)}, *unix_time_s, std::max(config::parse_number(accuracy).value_or(0), 0.0)};
}

ReportJson parse_report(const std::string& text) try {
  return config::parse_json(text);
} catch (const config::SettingError&) {
  return {};
}

}  // namespace

std::optional<messages::Fix> read_owntracks(const std::string& text) {
  if (base::trim(text).empty()) return std::nullopt;
  const ReportJson message = parse_report(text);
  if (!message.is_object()) throw NetError("An OwnTracks message is one JSON object.");
  if (member_text(message, "/_type") != "location") return std::nullopt;
  return fix_of(member_text(message, "/lat"), member_text(message, "/lon"), member_text(message, "/tst"),
                member_text(message, "/acc"));
}

OsmAndReport::OsmAndReport(Parameters query, const std::string& body) : fields_(std::move(query)) {
  if (base::trim(body).starts_with('{')) {
    const ReportJson report = parse_report(body);
    for (const auto& [name, pointer] : {std::pair("id", "/device_id"),
                                        {"lat", "/location/coords/latitude"},
                                        {"lon", "/location/coords/longitude"},
                                        {"accuracy", "/location/coords/accuracy"},
                                        {"timestamp", "/location/timestamp"}})
      fields_.try_emplace(name, member_text(report, pointer));
    return;
  }
  GUriParamsIter form;
  g_uri_params_iter_init(&form, body.data(), std::ssize(body), "&", G_URI_PARAMS_WWW_FORM);
  for (;;) {
    g_autofree char* name = nullptr;
    g_autofree char* value = nullptr;
    if (g_uri_params_iter_next(&form, &name, &value, nullptr) == FALSE) return;
    fields_.try_emplace(name, value);
  }
}

std::string OsmAndReport::device_id() const { return first_field(fields_, {"id", "deviceid"}); }

messages::Fix OsmAndReport::fix() const {
  const std::string both = first_field(fields_, {"location"});
  const std::vector<std::string_view> pair = base::split(both, ',');
  const std::string lat = pair.size() == 2 ? std::string(pair[0]) : first_field(fields_, {"lat"});
  const std::string lon = pair.size() == 2 ? std::string(pair[1]) : first_field(fields_, {"lon"});
  return fix_of(lat, lon, first_field(fields_, {"timestamp"}), first_field(fields_, {"accuracy"}));
}

std::optional<NamedFix> PositionTopics::take(std::string_view topic, const std::string& payload, bool is_retained) try {
  constexpr size_t kMostPeople = 256;
  const std::vector<std::string_view> levels = base::split(topic, '/');
  if (levels.size() == 3 && levels[0] == "owntracks") {
    const auto fix = read_owntracks(payload);
    return fix ? std::optional(NamedFix{std::string(levels[1]), *fix}) : std::nullopt;
  }
  if (levels.size() != 4 || levels[1] != "person") return std::nullopt;
  if (people_.size() == kMostPeople && !people_.contains(levels[2])) people_.clear();
  Parts& parts = people_[std::string(levels[2])];
  std::string value = payload;
  std::erase(value, '"');
  if (levels[3] == "last_updated") parts.unix_time_s = parse_unix_time_s(value).value_or(0);
  if (levels[3] == "latitude") parts.lat = config::parse_number(value);
  if (levels[3] == "longitude") parts.lon = config::parse_number(value);
  if (!parts.lat || !parts.lon) return std::nullopt;
  const Parts whole = std::exchange(parts, {.last = geo::LatLon{*parts.lat, *parts.lon}});
  // After a reconnection the broker repeats the last position, which with no time would pass for a fresh one.
  const bool is_repeat = is_retained && whole.last == parts.last;
  if (is_repeat || !is_on_earth(whole.lat, whole.lon)) return std::nullopt;
  return NamedFix{std::string(levels[2]), {parts.last.value_or(geo::LatLon{}), whole.unix_time_s}};
} catch (const NetError&) {
  return std::nullopt;
}

}  // namespace parisians::net
