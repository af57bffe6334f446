#include "journey_stages.hpp"

#include <fmt/core.h>

#include "parisians/config/forms.hpp"
#include "parisians/geo/projection.hpp"

namespace parisians::config {
namespace {

using Kind = JourneyFile::Kind;
using Stage = JourneyFile::Stage;

constexpr int kMostSlots = JourneyFile::kMostPoints;

std::string spot_of(const JsonValue& value) {
  if (value.is_text() && is_place(value.text())) return value.text();
  if (value.is_list()) {
    const std::vector<JsonValue> pair = value.items(JourneyFile::kMostPoints);
    if (pair.size() == 2) return fmt::format("{},{}", pair[0].number(-90, 90), pair[1].number(-180, 180));
  }
  value.must_be("a name, an address, or in degrees, as [latitude, longitude]");
}

double bearing_of(const JsonValue& value) {
  static const std::vector<std::string> winds{"north", "north_east", "east", "south_east",
                                              "south", "south_west", "west", "north_west"};
  return value.as_number() ? value.number(0, 360) : 45 * static_cast<double>(value.one_of(winds));
}

JourneyFile::Release release_of(const JsonValue& value, Kind kind) {
  const JsonFields fields(value);
  fields.allow({"every", kind == Kind::queue ? "count" : "for", "hours"});
  JourneyFile::Release release;
  if (const JsonValue* hours = fields.find("hours")) {
    release.hours = parse_hours(hours->text());
    if (!release.hours) hours->must_be(kHoursForm);
  }
  if (const JsonValue* count = fields.find("count")) release.count = count->whole(1, kMostSlots);
  if (release.hours && fields.find("every") == nullptr && fields.find("for") == nullptr) {
    release.every_s = kind == Kind::queue ? 1 : 0;
    return release;
  }
  release.every_s = fields.need("every", "30").number(0.5, kLongestWaitS);
  release.for_s = std::min(10.0, release.every_s / 2);
  if (const JsonValue* open = fields.find("for")) release.for_s = open->number(0.1, release.every_s);
  return release;
}

void read_position(const JsonFields& fields, Stage& stage) {
  const JsonValue& at = fields.need("at", R"([48.8655, 2.3212] or "at": "Place Vendôme")");
  const JsonValue* near = fields.find("near");
  // A café may be called "404".
  stage.at = at.is_text() && !at.text().empty() ? at.text() : spot_of(at);
  if (near == nullptr) return;
  if (geo::parse_lat_lon(stage.at))
    throw Mistake(near->place(), R"("near" chooses among places of one name. Remove it, or give "at" a name.)");
  stage.near = spot_of(*near);
}

/// The keys allowed in a stage of `kind`. If its points are listed explicitly, the keys that generate them are refused.
std::vector<std::string> keys_of(Kind kind, bool is_listed) {
  if (kind == Kind::waypoint) return {"kind", "at", "near", "distance"};
  if (kind == Kind::exit && is_listed) return {"kind", "corners"};
  if (kind == Kind::exit) return {"kind", "at", "near", "size", "corners"};
  if (is_listed) return {"kind", "slots", "release"};
  std::vector<std::string> keys{"kind", "at", "near", "count", "spacing", "slots", "release"};
  if (kind == Kind::queue) keys.emplace_back("direction");
  return keys;
}

}  // namespace

void read_stage(const JsonValue& value, Stage& stage) {
  static const std::vector<std::string> kinds{"waypoint", "exit", "queue", "waiting_set"};
  const JsonFields fields(value);
  stage.kind = static_cast<Kind>(fields.need("kind", R"("waypoint")").one_of(kinds));
  const JsonValue* listed = fields.find(stage.kind == Kind::exit ? "corners" : "slots");
  fields.allow(keys_of(stage.kind, listed != nullptr));
  if (listed != nullptr) {
    const std::vector<JsonValue> points = listed->items(JourneyFile::kMostPoints);
    stage.points.reserve(points.size());
    for (const JsonValue& point : points) stage.points.push_back(spot_of(point));
  } else {
    read_position(fields, stage);
  }
  if (const JsonValue* distance = fields.find("distance")) stage.distance_m = distance->number(0.5, 500);
  if (const JsonValue* size = fields.find("size")) stage.size_m = size->number(1, 100);
  if (const JsonValue* spacing = fields.find("spacing")) stage.spacing_m = spacing->number(0.5, 10);
  if (const JsonValue* count = fields.find("count")) stage.count = count->whole(1, kMostSlots);
  if (const JsonValue* direction = fields.find("direction")) stage.bearing = bearing_of(*direction);
  if (stage.kind == Kind::queue || stage.kind == Kind::waiting_set)
    stage.release = release_of(fields.need("release", R"({ "every": 30 })"), stage.kind);
}

}  // namespace parisians::config
