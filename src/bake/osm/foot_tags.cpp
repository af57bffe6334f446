#include "foot_tags.hpp"

#include "traffic_tags.hpp"

namespace parisians::bake {

using city::StreetClass;
using city::StreetEdge;

namespace {

/// Whether `key` lets the public in; nullopt if it does not say. "customers" does, as a walker may be one.
std::optional<bool> permission(const Tags& tags, std::string_view key) {
  if (tags.is(key, {"yes", "designated", "permissive", "destination", "official", "customers"})) return true;
  if (tags.is(key, {"no", "private", "permit", "military", "delivery", "emergency"})) return false;
  return std::nullopt;
}

/// Whether a street has a pavement on `side`, "left" or "right" of the way's nodes; nullopt if the map does not say.
std::optional<bool> pavement_on(const Tags& tags, std::string_view side) {
  for (const std::string& key :
       {"sidewalk:" + std::string(side), std::string("sidewalk:both"), std::string("sidewalk")}) {
    if (tags.is(key, {"yes", "both", "separate", "lane", side})) return true;
    if (tags.is(key, {"no", "none", "left", "right"})) return false;
  }
  return std::nullopt;
}

bool is_open_to_walkers(const Tags& tags, StreetClass kind) {
  // On a street with pavements, `foot` and `access` speak of the carriageway.
  if (has_carriageway(kind) && has_mapped_pavement(tags) && !tags.is("access", {"private"})) return true;
  if (const auto foot = permission(tags, "foot")) return *foot;
  const bool is_bus_street = kind <= StreetClass::residential && (tags.has("bus") || tags.has("psv"));
  return is_bus_street || permission(tags, "access").value_or(true);
}

}  // namespace

bool is_foot_key(std::string_view key) {
  return key == "foot" || key == "locked" || key == "entrance" || key == "sidewalk" || key == "sidewalk:both" ||
         key == "sidewalk:left" || key == "sidewalk:right";
}

bool has_mapped_pavement(const Tags& tags) {
  return pavement_on(tags, "left").value_or(false) || pavement_on(tags, "right").value_or(false);
}

uint16_t walking_flags(const Tags& tags, StreetClass kind) {
  constexpr uint16_t kNoPavements = StreetEdge::kNoLeftPavement | StreetEdge::kNoRightPavement;
  if (!is_open_to_walkers(tags, kind)) return StreetEdge::kNoWalkers | kNoPavements;
  if (!has_carriageway(kind)) return 0;
  const bool is_usual = !tags.is("service", {"driveway", "parking_aisle", "drive-through", "emergency_access"});
  const bool left = pavement_on(tags, is_reversed(tags) ? "right" : "left").value_or(is_usual);
  const bool right = pavement_on(tags, is_reversed(tags) ? "left" : "right").value_or(is_usual);
  // Half of a divided road is not for walking, but a lane with no pavement is.
  const bool is_divided = is_one_way(tags) && kind < StreetClass::residential;
  if (!left && !right && is_usual && !is_divided) return StreetEdge::kVerges;
  return static_cast<uint16_t>((left ? 0 : StreetEdge::kNoLeftPavement) | (right ? 0 : StreetEdge::kNoRightPavement));
}

bool bars_walkers(const Tags& tags) {
  if (!tags.has("barrier")) return false;
  if (const auto foot = permission(tags, "foot")) return !*foot;
  if (tags.is("barrier", {"wall", "fence", "hedge"})) return true;
  // People walk round a boom or a bollard, whose `access` is meant for vehicles.
  const bool fills_the_way = tags.is("barrier", {"gate", "wicket_gate", "sliding_gate", "hampshire_gate", "door", "yes",
                                                 "kissing_gate", "turnstile", "full-height_turnstile"});
  return fills_the_way && (tags.has("locked") || !permission(tags, "access").value_or(true));
}

bool is_open_gateway(const Tags& tags) {
  if (tags.has("barrier")) return !bars_walkers(tags);
  return tags.is("entrance", {"yes", "main", "secondary"}) && permission(tags, "access").value_or(true);
}

}  // namespace parisians::bake
