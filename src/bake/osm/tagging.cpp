#include "tagging.hpp"

#include <unordered_set>

#include "buildings/building_tags.hpp"
#include "foot_tags.hpp"
#include "name_tags.hpp"
#include "parisians/base/parse.hpp"
#include "parisians/base/text.hpp"
#include "traffic_tags.hpp"

namespace parisians::bake {

using city::FeatureKind;
using city::PlaceKind;
using city::StreetClass;
using city::StreetEdge;

namespace {

std::string_view first_of(std::string_view list) { return base::trim(list.substr(0, list.find(';'))); }

/// Whether a `highway=trunk` is like a motorway. The tag covers both the Périphérique and London's high streets.
bool is_expressway(const Tags& tags) {
  if (has_mapped_pavement(tags)) return false;
  const float limit = speed_limit_kmh(tags);
  return tags["foot"] == "no" || (is_one_way(tags) && (limit == 0 || limit > 65));
}

/// Whether it is masonry or rubble that stands in the water.
bool is_waterwork(const Tags& tags) {
  return tags.is("man_made", {"breakwater", "groyne"}) || tags.is("waterway", {"dam"});
}

std::optional<StreetClass> street_class(const Tags& tags) {
  std::string_view highway = first_of(tags["highway"]);
  if (highway.ends_with("_link")) highway.remove_suffix(5);
  if (highway == "motorway") return StreetClass::motorway;
  const bool is_main = highway == "trunk" || highway == "primary" || highway == "secondary" || highway == "tertiary";
  if (is_main && tags.has("motorroad") && !has_mapped_pavement(tags)) return StreetClass::motorway;
  if (highway == "trunk") return is_expressway(tags) ? StreetClass::motorway : StreetClass::primary;
  if (highway == "primary") return StreetClass::primary;
  if (highway == "secondary") return StreetClass::secondary;
  if (highway == "tertiary") return StreetClass::tertiary;
  if (tags.is("highway", {"residential", "unclassified", "living_street", "road"})) return StreetClass::residential;
  if (tags.is("highway", {"service", "busway"})) return StreetClass::service;
  if (highway == "pedestrian") return StreetClass::pedestrian;
  if (highway == "cycleway") return StreetClass::cycleway;
  if (highway == "steps") return StreetClass::steps;
  if (tags.is("highway", {"footway", "path", "track", "bridleway"}) || tags.is("man_made", {"pier"}) ||
      is_platform(tags))
    return StreetClass::path;
  return std::nullopt;
}

std::optional<FeatureKind> green_kind(const Tags& tags) {
  if (tags.is("landuse", {"forest"}) || tags.is("natural", {"wood", "scrub"})) return FeatureKind::forest;
  if (tags.is("landuse", {"cemetery"}) || tags.is("amenity", {"grave_yard"})) return FeatureKind::cemetery;
  if (tags.is("leisure", {"park", "garden", "golf_course", "dog_park"}) ||
      tags.is("landuse", {"recreation_ground", "village_green"})) {
    return FeatureKind::park;
  }
  if (tags.is("landuse", {"grass", "meadow", "allotments", "orchard", "vineyard", "flowerbed", "greenfield"}) ||
      tags.is("natural", {"grassland", "heath", "fell", "tundra"})) {
    return FeatureKind::lawn;
  }
  if (tags.is("leisure", {"pitch", "stadium"})) return FeatureKind::pitch;
  if (tags.is("natural", {"sand", "beach", "shingle", "scree", "bare_rock"}) || tags.is("leisure", {"playground"}) ||
      tags.is("landuse", {"quarry", "landfill", "brownfield", "construction"})) {
    return FeatureKind::sand;
  }
  if (tags.is("landuse", {"farmland", "plant_nursery", "greenhouse_horticulture"})) return FeatureKind::farmland;
  if (tags.is("natural", {"wetland", "mud"})) return FeatureKind::wetland;
  return std::nullopt;
}

/// The kind of an area that is paved for vehicles or aircraft. A taxiway that is a loop is a line unless `is_surface`.
std::optional<FeatureKind> hardstanding_kind(const Tags& tags, bool is_surface) {
  if (tags.is("aeroway", {"apron", "helipad"}) || (is_surface && tags.is("aeroway", {"runway", "taxiway"})))
    return FeatureKind::airfield;
  const bool is_open_air =
      !tags.is("parking", {"underground", "multi-storey", "rooftop"}) && tags.number("layer").value_or(0) >= 0;
  return tags.is("amenity", {"parking"}) && is_open_air ? std::optional(FeatureKind::car_park) : std::nullopt;
}

bool is_known_key(std::string_view key) {
  static const std::unordered_set<std::string_view> keys{"access",     "aeroway",      "amenity",
                                                         "area",       "basin",        "bridge",
                                                         "building",   "covered",      "cutting",
                                                         "cycleway",   "footway",      "ford",
                                                         "height",     "highway",      "historic",
                                                         "indoor",     "intermittent", "junction",
                                                         "landuse",    "lanes",        "layer",
                                                         "leisure",    "level",        "location",
                                                         "man_made",   "maxspeed",     "motorroad",
                                                         "name",       "natural",      "oneway",
                                                         "parking",    "place",        "public_transport",
                                                         "railway",    "seasonal",     "service",
                                                         "shop",       "station",      "tourism",
                                                         "tunnel",     "type",         "waterway",
                                                         "width",      "office",       "opening_hours",
                                                         "leaf_cycle", "leaf_type",    "route",
                                                         "ref",        "colour",       "interval"};
  return keys.contains(key) || is_traffic_key(key) || is_foot_key(key) || is_name_key(key) || is_building_key(key);
}

/// Whether every storey in `level` is below the ground. It may be a list, such as "-1;0", or a range, such as "-2-1".
bool is_below_ground(std::string_view levels) {
  return !levels.empty() && std::ranges::all_of(base::split(levels, ';'), [](std::string_view range) {
    size_t length = 0;
    if (base::parse_prefix<float>(range, &length).value_or(0) >= 0) return false;
    return length == range.size() || base::parse_prefix<float>(range.substr(length + 1)).value_or(-1) < 0;
  });
}

/// Whether a way with a negative level is in an open cutting. Streets and railways are tagged as tunnels when they are
/// covered, but the corridors of a station and the aisles of a car park often have only their level.
bool is_open_cutting(const Tags& tags) {
  const auto street = street_class(tags);
  return !tags.has("covered") && (tags.has("cutting") || (street && *street <= StreetClass::residential) ||
                                  tags.is("railway", {"rail", "light_rail", "narrow_gauge", "tram"}));
}

bool is_water(const Tags& tags) {
  const bool is_pool = tags.is("leisure", {"swimming_pool", "paddling_pool"}) ||
                       tags.is("amenity", {"swimming_pool", "fountain"}) || tags.is("man_made", {"clarifier"});
  return tags.is("natural", {"water"}) || tags.is("waterway", {"riverbank", "dock"}) || is_bay(tags) ||
         tags.is("landuse", {"basin", "reservoir", "salt_pond"}) ||
         (is_pool && !tags.has("covered") && !tags.is("location", {"roof", "rooftop"}));
}

}  // namespace

void add_if_known(Tags& tags, std::string_view key, std::string_view value) {
  if (is_known_key(key)) tags.add(key, key == "name" ? first_of(value) : value);
}

bool is_dry(const Tags& tags) {
  return tags.has("intermittent") || tags.has("seasonal") || tags.is("basin", {"detention", "infiltration"});
}

bool is_island(const Tags& tags) { return tags.is("place", {"island", "islet"}) && !tags.is("natural", {"coastline"}); }

bool is_bay(const Tags& tags) { return tags.is("natural", {"bay", "strait"}); }

bool is_platform(const Tags& tags) {
  return tags.is("highway", {"platform"}) || tags.is("railway", {"platform"}) ||
         tags.is("public_transport", {"platform"});
}

bool is_bridge_outline(const Tags& tags) { return tags.is("man_made", {"bridge"}); }

bool is_hidden(const Tags& tags) {
  if (tags["tunnel"] == "building_passage" || tags.has("bridge")) return false;
  // A street with a negative layer and no tunnel lies in the open, under a bridge.
  const bool sunken =
      tags.number("layer").value_or(0) < 0 && (tags.has("building") || tags.has("covered") || is_platform(tags));
  const bool covered_water = tags.has("covered") && (tags.has("waterway") || tags.is("natural", {"water"}));
  return tags.has("tunnel") || tags.is("location", {"underground", "indoor"}) || tags.has("indoor") || sunken ||
         covered_water || (is_below_ground(tags["level"]) && !is_open_cutting(tags));
}

uint8_t bridge_layer(const Tags& tags) {
  return tags.has("bridge") ? static_cast<uint8_t>(std::clamp(tags.number("layer").value_or(1), 1.0F, 5.0F)) : 0;
}

std::optional<FeatureKind> area_kind(const Tags& tags) {
  if (tags["area"] == "no" || is_hidden(tags)) return std::nullopt;
  const bool is_shelter = tags.has("building") && tags.is("amenity", {"shelter"});
  if (is_shelter || tags.is("building", {"roof", "carport", "shelter"})) return FeatureKind::canopy;
  if (tags.is("building", {"bridge"})) return std::nullopt;
  if (tags.has("building") || tags.is("man_made", {"storage_tank", "silo", "gasometer"})) return FeatureKind::building;
  if (tags.has("building:part")) return FeatureKind::building_part;
  // A pool that is open for the summer only is still drawn full.
  if (is_water(tags)) return is_dry(tags) && !tags.has("leisure") ? FeatureKind::sand : FeatureKind::water;
  if (tags.is("man_made", {"pier"}) || is_waterwork(tags)) return FeatureKind::pier;
  const bool is_surface = tags["area"] == "yes" || tags["type"] == "multipolygon";
  if ((tags.is("highway", {"pedestrian", "footway"}) && is_surface) || is_platform(tags)) return FeatureKind::square;
  if (const auto paved = hardstanding_kind(tags, is_surface)) return paved;
  if (tags.is("landuse", {"railway"})) return FeatureKind::rail_yard;
  if (const auto green = green_kind(tags)) return green;
  return tags.is("place", {"square"}) && !tags.has("highway") ? std::optional(FeatureKind::square) : std::nullopt;
}

city::PierKind pier_kind(const Tags& tags) {
  if (tags.has("ship:type")) return city::PierKind::hull;
  return tags.has("floating") || tags.is("surface", {"wood"}) ? city::PierKind::pontoon : city::PierKind::masonry;
}

std::optional<city::Traits> line_traits(const Tags& tags) {
  if (is_hidden(tags)) return std::nullopt;
  city::Traits traits{.layer = bridge_layer(tags)};
  if (tags.is("railway", {"rail", "subway", "light_rail", "narrow_gauge", "funicular", "tram"})) {
    traits.kind = tags.is("railway", {"tram"}) ? FeatureKind::tramway : FeatureKind::railway;
    traits.rank = tags.has("service") ? 1 : 0;
    traits.size_m = 3.6F;
    return traits;
  }
  if (tags.is("waterway", {"river", "canal", "stream"})) {
    const float usual_m = tags.is("waterway", {"river"}) ? 14 : (tags.is("waterway", {"canal"}) ? 7 : 2);
    traits.kind = FeatureKind::stream;
    traits.size_m = std::clamp(tags.length_m("width").value_or(usual_m), 1.0F, 200.0F);
    return traits;
  }
  const bool is_runway = tags.is("aeroway", {"runway"});
  if (!is_runway && !tags.is("aeroway", {"taxiway"}) && !is_waterwork(tags)) return std::nullopt;
  traits.kind = is_waterwork(tags) ? FeatureKind::pier : FeatureKind::airfield;
  const float usual_m = is_runway ? 30 : (is_waterwork(tags) ? 4 : 15);
  traits.size_m = std::clamp(tags.length_m("width").value_or(usual_m), 1.0F, 100.0F);
  return traits;
}

std::optional<city::Traits> barrier_traits(const Tags& tags) {
  // A parapet belongs to its bridge, and must not bar the street below.
  if (is_hidden(tags) || tags.has("bridge") || tags.has("building")) return std::nullopt;
  const auto barrier = [&](city::BarrierKind kind, float usual_m) {
    // The width of a path or a car park that has a fence is not the fence's.
    const auto width_m = street_class(tags) || area_kind(tags) ? std::nullopt : tags.length_m("width");
    return city::Traits{.kind = FeatureKind::barrier,
                        .rank = static_cast<uint8_t>(kind),
                        .flags = city::Traits::kFlatEnds,
                        .size_m = std::clamp(width_m.value_or(usual_m), 0.1F, 12.0F)};
  };
  if (tags.is("barrier", {"city_wall"}) || tags.is("historic", {"citywalls"}))
    return barrier(city::BarrierKind::wall, 2);
  if (tags.is("barrier", {"wall", "retaining_wall", "jersey_barrier"})) return barrier(city::BarrierKind::wall, 0.5F);
  if (tags.is("barrier", {"hedge"})) return barrier(city::BarrierKind::hedge, 1.2F);
  if (tags.is("barrier", {"fence", "guard_rail", "cable_barrier"})) return barrier(city::BarrierKind::fence, 0.1F);
  return std::nullopt;
}

std::optional<StreetEdge> street_of(const Tags& tags) {
  const auto kind = street_class(tags);
  if (!kind || tags["area"] == "yes") return std::nullopt;
  StreetEdge edge;
  edge.kind = *kind;
  const auto flag = [&](StreetEdge::Flag bit, bool set) { edge.flags |= set ? bit : 0; };
  flag(StreetEdge::kOneWay, is_one_way(tags));
  flag(StreetEdge::kBridge, tags.has("bridge"));
  flag(StreetEdge::kTunnel, is_hidden(tags));
  flag(StreetEdge::kRoundabout, tags.is("junction", {"roundabout", "circular"}));
  flag(StreetEdge::kEntersFirst, tags.is("junction", {"circular"}));
  flag(StreetEdge::kPrivate, tags.is("access", {"private", "no"}) || tags.is("service", {"driveway", "parking_aisle"}));
  flag(StreetEdge::kMappedCrossing, tags["footway"] == "crossing" || tags["cycleway"] == "crossing");
  flag(StreetEdge::kSidewalk, tags["footway"] == "sidewalk");
  flag(StreetEdge::kFord, tags.has("ford"));
  flag(StreetEdge::kIndoors,
       edge.is(StreetEdge::kTunnel) && (tags.has("indoor") || !tags.has("tunnel") || is_platform(tags)));
  flag(StreetEdge::kSunken,
       edge.is(StreetEdge::kTunnel) && (tags.number("layer").value_or(0) < 0 || is_below_ground(tags["level"])));
  edge.flags |= walking_flags(tags, *kind);
  edge.layer = static_cast<int8_t>(bridge_layer(tags));
  edge.lanes = static_cast<uint16_t>(std::clamp(tags.number("lanes").value_or(0), 0.0F, 12.0F));
  edge.limit_kmh = static_cast<uint16_t>(geo::round_int(speed_limit_kmh(tags)));
  const float width_m = tags.length_m("width").value_or(0);
  if (width_m >= 1 && width_m <= 60) {
    edge.width_m = std::max(width_m, 1.6F);
  } else if (edge.lanes > 0 && has_carriageway(edge.kind)) {
    edge.width_m = 3.1F * static_cast<float>(edge.lanes) + 1;
  }
  flag(StreetEdge::kWidthTagged, edge.width_m > 0);
  return edge;
}

std::optional<PlaceKind> place_kind(const Tags& tags) {
  if (tags.is("amenity", {"cafe", "bar", "pub", "ice_cream"})) return PlaceKind::cafe;
  if (tags.is("amenity", {"restaurant", "fast_food"})) return PlaceKind::restaurant;
  if (tags.is("amenity", {"theatre", "cinema"})) return PlaceKind::theatre;
  if (tags.is("amenity", {"place_of_worship"})) return PlaceKind::worship;
  if (tags.is("tourism", {"hotel"})) return PlaceKind::hotel;
  if (tags.is("tourism", {"museum"})) return PlaceKind::museum;
  if (tags.is("tourism", {"attraction"}) || tags.is("historic", {"monument", "castle"})) return PlaceKind::sight;
  if (tags.is("shop", {"bakery"})) return PlaceKind::bakery;
  if (tags.is("railway", {"subway_entrance"})) return PlaceKind::metro;
  if (tags.is("railway", {"station"}) && tags["station"] != "subway") return PlaceKind::station;
  if (tags.has("shop")) return PlaceKind::shop;
  if (tags.is("amenity", {"school", "kindergarten", "childcare"}) || tags.is("building", {"school", "kindergarten"}))
    return PlaceKind::school;
  if (tags.is("amenity", {"university", "college"}) || tags.is("building", {"university", "college"}))
    return PlaceKind::college;
  if (tags.has("office")) return PlaceKind::office;
  if (tags.is("access", {"private", "no"})) return std::nullopt;
  if (tags.is("leisure", {"playground"})) return PlaceKind::playground;
  return tags.is("amenity", {"bench"}) && !is_hidden(tags) ? std::optional(PlaceKind::bench) : std::nullopt;
}

bool is_landmark(const Tags& tags) {
  return tags.is("amenity", {"place_of_worship", "townhall", "theatre"}) ||
         tags.is("tourism", {"attraction", "museum"}) || tags.is("historic", {"monument", "castle"}) ||
         tags.is("building", {"church", "cathedral", "mosque", "temple", "palace", "train_station"});
}

}  // namespace parisians::bake
