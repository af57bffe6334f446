#include "traffic_tags.hpp"

#include <unordered_set>

#include "foot_tags.hpp"
#include "parisians/base/parse.hpp"
#include "parisians/base/text.hpp"

namespace parisians::bake {

using city::StreetEdge;
using city::StreetNode;

namespace {

constexpr float kKmhInMph = 1.609F;

struct Mode {
  std::string_view key;
  uint8_t vehicles;
};
/// OSM access keys, from general to specific. A later key overrides an earlier one.
constexpr std::array<Mode, 7> kModes{{{"access", kAllVehicles},
                                      {"vehicle", kAllVehicles},
                                      {"motor_vehicle", kCars | kBuses},
                                      {"motorcar", kCars},
                                      {"psv", kBuses},
                                      {"bus", kBuses},
                                      {"bicycle", kBicycles}}};

uint8_t with(uint8_t vehicles, uint8_t some, bool present) {
  return static_cast<uint8_t>(present ? vehicles | some : vehicles & ~some);
}

/// The mask of vehicles that the access tags admit. `usual` is the mask when there are no such tags. A general key such
/// as access=yes restores only `usual`, so it does not admit bicycles to a motorway.
uint8_t admitted(const Tags& tags, uint8_t usual) {
  uint8_t vehicles = usual;
  for (const auto& [key, some] : kModes) {
    if (tags.is(key, {"yes", "designated", "permissive", "destination", "official"})) {
      vehicles |= some == kAllVehicles ? usual : some;
    } else if (tags.is(key, {"no", "private", "permit", "customers", "delivery", "emergency", "agricultural",
                             "forestry", "military", "dismount", "use_sidepath"})) {
      vehicles = with(vehicles, some, false);
    }
  }
  return vehicles;
}

uint8_t usual_vehicles(const Tags& tags, const StreetEdge& edge) {
  if (tags["highway"] == "busway" || tags["service"] == "bus") return kBuses;
  if (tags.is("service", {"driveway", "parking_aisle", "emergency_access", "drive-through"})) return 0;
  return edge.kind == city::StreetClass::motorway ? kCars | kBuses : kAllVehicles;
}

uint8_t contraflow(const Tags& tags) {
  const bool bicycles = tags["oneway:bicycle"] == "no" || tags["cycleway"].starts_with("opposite");
  const bool buses = tags["oneway:bus"] == "no" || tags["oneway:psv"] == "no" || tags["busway"] == "opposite_lane";
  return with(with(0, kBicycles, bicycles), kBuses, buses);
}

/// The forward and backward lane counts. Forward is the direction of travel on a one-way street, and otherwise the
/// order of the way's nodes.
std::array<float, 2> lane_counts(const Tags& tags) {
  const float all = tags.number("lanes").value_or(0) - tags.number("lanes:both_ways").value_or(0);
  const std::string_view forward = is_reversed(tags) ? "lanes:backward" : "lanes:forward";
  const std::string_view backward = is_reversed(tags) ? "lanes:forward" : "lanes:backward";
  const float usual = is_one_way(tags) ? all : std::ceil(all / 2);
  const float back = tags.number(backward).value_or(all - tags.number(forward).value_or(usual));
  return {tags.number(forward).value_or(all - back), back};
}

/// The speed of an implicit limit such as "FR:urban" or "DE:zone:30"; 0 if `name` is unknown.
float named_limit_kmh(std::string_view name) {
  const bool in_miles = name.starts_with("GB:") || name.starts_with("UK:") || name.starts_with("US:");
  if (const size_t digits = name.find_first_of("123456789"); digits != std::string_view::npos) {
    const uint8_t limit = base::parse_prefix<uint8_t>(name.substr(digits)).value_or(0);
    return static_cast<float>(limit) * (in_miles ? kKmhInMph : 1);
  }
  constexpr std::array<std::pair<std::string_view, float>, 9> kNamed{{{"walk", 6},
                                                                      {"living_street", 20},
                                                                      {"bicycle_road", 30},
                                                                      {"urban", 50},
                                                                      {"nsl_restricted", 48},
                                                                      {"rural", 80},
                                                                      {"nsl_single", 97},
                                                                      {"nsl_dual", 113},
                                                                      {"motorway", 120}}};
  for (const auto& [ending, limit_kmh] : kNamed) {
    if (name.ends_with(ending)) return limit_kmh;
  }
  return 0;
}

uint32_t sign_flags(const Tags& tags) {
  const std::string_view highway = tags["highway"];
  if (highway == "crossing")
    return StreetNode::kCrossing | (tags["crossing"] == "traffic_signals" ? kCrossingLights : 0U);
  const std::string_view way = tags[tags.has("traffic_signals:direction") ? "traffic_signals:direction" : "direction"];
  const uint32_t facing = (way == "forward" ? kForwardOnly : 0U) | (way == "backward" ? kBackwardOnly : 0U);
  if (highway == "traffic_signals") return StreetNode::kSignals | facing;
  if (highway == "stop") return StreetNode::kStop | facing;
  return highway == "give_way" ? StreetNode::kGiveWay | facing : 0;
}

uint32_t barrier_flags(const Tags& tags) {
  if (!tags.has("barrier")) return 0;
  const bool fixed = tags.is("barrier", {"bollard", "block", "cycle_barrier", "chain", "planter", "jersey_barrier"});
  const uint8_t usual = tags["barrier"] == "bus_trap" ? kBuses | kBicycles : (fixed ? kBicycles : kAllVehicles);
  const bool is_solid = tags.has("locked") || tags.is("barrier", {"wall", "fence", "hedge"});
  return with(kAllVehicles, admitted(tags, is_solid ? 0 : usual), false) * kBarsCars |
         (bars_walkers(tags) ? kBarsWalkers : 0U);
}

/// The turn restriction under `key`, or else one under `key`:conditional that holds at certain hours. Lanes do not
/// change with the clock, so that is obeyed all day. A condition on weight or size is for lorries, and is passed over.
std::string_view restriction_under(const Tags& tags, const std::string& key) {
  if (tags.has(key)) return tags[key];
  const std::string_view rule = tags[key + ":conditional"];
  return rule.find_first_of("<>=") == std::string_view::npos ? base::split(rule, '@').front() : "";
}

}  // namespace

bool is_traffic_key(std::string_view key) {
  static const std::unordered_set<std::string_view> keys{
      "barrier",       "bicycle",       "bus",           "busway",          "crossing",
      "direction",     "driving_side",  "except",        "lanes:backward",  "lanes:both_ways",
      "lanes:forward", "maxspeed:type", "motor_vehicle", "motorcar",        "oneway:bicycle",
      "oneway:bus",    "oneway:psv",    "psv",           "source:maxspeed", "traffic_signals:direction",
      "vehicle",       "zone:maxspeed"};
  return keys.contains(key) || key.starts_with("restriction");
}

bool is_reversed(const Tags& tags) { return tags.is("oneway", {"-1", "reverse"}); }

bool is_one_way(const Tags& tags) {
  const bool implied = tags.is("junction", {"roundabout", "circular"}) || tags["highway"] == "motorway";
  return tags.is("oneway", {"yes", "true", "1"}) || is_reversed(tags) || (implied && tags["oneway"] != "no");
}

float speed_limit_kmh(const Tags& tags) {
  if (const auto limit = tags.number("maxspeed"))
    return std::clamp(*limit * (tags["maxspeed"].ends_with("mph") ? kKmhInMph : 1), 0.0F, 200.0F);
  for (const std::string_view key : {"maxspeed", "maxspeed:type", "zone:maxspeed", "source:maxspeed"}) {
    const bool is_law = key == "maxspeed" || tags[key].find(':') == 2;
    if (const float limit = is_law ? named_limit_kmh(tags[key]) : 0; limit > 0) return std::min(limit, 200.0F);
  }
  return tags["highway"] == "living_street" ? named_limit_kmh("living_street") : 0;
}

std::array<Passage, 2> passages_of(const Tags& tags, const StreetEdge& edge) {
  // The hours at which a reversible road changes its direction are seldom mapped.
  if (!has_carriageway(edge.kind) || tags["oneway"] == "reversible") return {};
  if (tags.has("cut_short")) return {};  // The way leaves the map data, so where it leads is unknown.
  const uint8_t access = admitted(tags, usual_vehicles(tags, edge));
  const auto back = static_cast<uint8_t>(edge.is(StreetEdge::kOneWay) ? access & contraflow(tags) : access);
  const auto counts = lane_counts(tags);
  const auto lanes = [&](size_t way) { return static_cast<uint8_t>(std::clamp(counts[way], 0.0F, 12.0F)); };
  return {Passage{access, lanes(0)}, Passage{back, lanes(1)}};
}

uint32_t street_node_flags(const Tags& tags) {
  const bool is_at_grade = tags.has("ford") || tags.is("railway", {"level_crossing", "crossing"});
  return sign_flags(tags) | barrier_flags(tags) | (tags["amenity"] == "parking_entrance" ? kParking : 0U) |
         (is_at_grade ? kAtGrade : 0U);
}

uint8_t restricted_vehicles(const Tags& tags, std::string_view prefix) {
  const std::string_view general = restriction_under(tags, "restriction");
  // Nobody turns on red anyway.
  if (general.ends_with("_on_red")) return 0;
  const bool for_all = tags.is("type", {"restriction", "restriction:conditional"}) && general.starts_with(prefix);
  uint8_t vehicles = for_all ? kAllVehicles : 0;
  for (const auto& [mode, some] : kModes) {
    const std::string key = "restriction:" + std::string(mode);
    const std::string_view value = tags["type"] == key && !tags.has(key) ? general : restriction_under(tags, key);
    if (!value.empty()) vehicles = with(vehicles, some, value.starts_with(prefix));
    if (tags.is("except", {mode})) vehicles = with(vehicles, some, false);
  }
  return vehicles;
}

}  // namespace parisians::bake
