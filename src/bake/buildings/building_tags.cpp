#include "building_tags.hpp"

#include <fmt/core.h>

#include <array>
#include <map>

#include "osm/tagging.hpp"
#include "parisians/base/parse.hpp"
#include "parisians/base/text.hpp"

namespace parisians::bake {

using city::BuildingKind;
using city::RoofShape;

namespace {

RoofShape roof_shape_of(const Tags& tags) {
  static const std::map<std::string_view, RoofShape> shapes{
      {"flat", RoofShape::flat},        {"gabled", RoofShape::gabled},   {"saltbox", RoofShape::gabled},
      {"pitched", RoofShape::gabled},   {"hipped", RoofShape::hipped},   {"half-hipped", RoofShape::hipped},
      {"mansard", RoofShape::mansard},  {"gambrel", RoofShape::mansard}, {"skillion", RoofShape::skillion},
      {"lean_to", RoofShape::skillion}, {"round", RoofShape::round},     {"pyramidal", RoofShape::pyramidal},
      {"dome", RoofShape::dome},        {"onion", RoofShape::onion},     {"cone", RoofShape::spire},
      {"spire", RoofShape::spire}};
  const auto found = shapes.find(tags["roof:shape"]);
  return found == shapes.end() ? RoofShape::unknown : found->second;
}

BuildingKind building_kind_of(const Tags& tags) {
  if (tags.is("tower:type", {"bell_tower", "minaret"}) || tags.is("building", {"bell_tower"}))
    return BuildingKind::steeple;
  if (is_church(tags)) return BuildingKind::church;
  if (tags.is("building", {"ship", "houseboat"}) || tags.is("historic", {"ship"})) return BuildingKind::dwelling;
  if (tags.is("building", {"greenhouse", "conservatory"})) return BuildingKind::glasshouse;
  if (is_landmark(tags) || tags.is("building", {"castle", "tower", "public", "civic", "government", "university"}))
    return BuildingKind::monument;
  if (tags.is("building", {"garage", "garages", "hut", "shed", "kiosk", "service", "toilets", "entrance", "cabin"}))
    return BuildingKind::shed;
  if (tags.is("building",
              {"industrial", "warehouse", "hangar", "barn", "supermarket", "sports_hall", "sports_centre"}) ||
      tags.is("man_made", {"storage_tank", "silo", "gasometer"}))
    return BuildingKind::hall;
  return tags.is("building", {"office", "hospital", "parking"}) ? BuildingKind::office : BuildingKind::dwelling;
}

uint16_t in_dm(float metres) { return static_cast<uint16_t>(geo::round_int(std::clamp(metres, 0.0F, 900.0F) * 10)); }

}  // namespace

uint32_t tagged_argb(std::string_view colour, std::string_view material) {
  static const std::map<std::string, uint32_t, std::less<>> named{
      {"white", 0xFFFFFF},  {"ivory", 0xFFFFF0},     {"cream", 0xFFF6D8},      {"beige", 0xF0E6C8},
      {"yellow", 0xF0D060}, {"gold", 0xE0B030},      {"orange", 0xE89040},     {"tan", 0xD2B48C},
      {"brown", 0x8A5A3C},  {"red", 0xB84A34},       {"darkred", 0x8B2E22},    {"maroon", 0x803428},
      {"pink", 0xF0C0C0},   {"salmon", 0xF09078},    {"green", 0x5A9A78},      {"lightgreen", 0xA0D0A8},
      {"blue", 0x6080B8},   {"lightblue", 0xADD0E6}, {"silver", 0xC0C0C0},     {"lightgrey", 0xD3D3D3},
      {"grey", 0x909090},   {"gray", 0x909090},      {"darkgrey", 0x606060},   {"darkgray", 0x606060},
      {"black", 0x383838},  {"brick", 0xA85A40},     {"stone", 0xD8CCB0},      {"sandstone", 0xD8B888},
      {"wood", 0x9A7448},   {"concrete", 0xB8B4AC},  {"roof_tiles", 0xB86848}, {"slate", 0x586070},
      {"copper", 0x78B098}, {"metal", 0x98A0A8},     {"glass", 0xA8C4D0},      {"grass", 0x90A868},
      {"thatch", 0xB09860}, {"tar_paper", 0x585858}, {"zinc", 0x9AA6B4},       {"lightgray", 0xD3D3D3}};
  constexpr uint32_t kOpaque = 0xFF000000;
  std::string text = base::lower_case(colour);
  if (text.size() == 4 && text[0] == '#') text = {'#', text[1], text[1], text[2], text[2], text[3], text[3]};
  if (text.size() == 7 && text[0] == '#') {
    if (const auto rgb = base::parse<uint32_t, 16>(text.substr(1))) return kOpaque | *rgb;
  }
  const auto found = named.contains(text) ? named.find(text) : named.find(material);
  return found == named.end() ? 0 : kOpaque | found->second;
}

bool is_building_key(std::string_view key) {
  return key.starts_with("building:") || key.starts_with("roof:") || key == "min_height" || key == "religion" ||
         key == "tower:type";
}

bool is_church(const Tags& tags) {
  if (tags.is("building", {"church", "cathedral", "chapel"})) return true;
  if (!tags.is("amenity", {"place_of_worship"})) return false;
  if (tags.has("religion")) return tags.is("religion", {"christian"});
  return !base::mentions(fmt::format("{} {}", tags["building"], tags["name"]),
                         {"mosque", "moschee", "mezquita", "islam", "musulman", "synagog", "sinagog", "israelite",
                          "buddh", "bouddh", "pagod", "hindu", "hindou"});
}

city::Building building_of(const Tags& tags) {
  const float storeys = std::clamp(tags.number("building:levels").value_or(0), 0.0F, 200.0F);
  const auto top_m = tags.length_m("height");
  const float roof_m =
      std::clamp(tags.length_m("roof:height").value_or(0), 0.0F, std::max(top_m.value_or(0), 0.0F) * 0.9F);
  const float base_m =
      tags.length_m("min_height").value_or(tags.number("building:min_level").value_or(0) * city::kStoreyM);
  const float height_m = top_m ? *top_m - roof_m : storeys * city::kStoreyM;
  // A turret may give only the height of its foot.
  const bool is_turret = base_m > 0 && height_m <= base_m;
  city::Building building{.kind = building_kind_of(tags),
                          .roof = roof_shape_of(tags),
                          .storeys = static_cast<uint8_t>(geo::round_int(storeys)),
                          .base_dm = in_dm(base_m),
                          .height_dm = in_dm(is_turret ? base_m + 2 * city::kStoreyM : height_m),
                          .wall_argb = tagged_argb(tags["building:colour"], tags["building:material"]),
                          .roof_argb = tagged_argb(tags["roof:colour"], tags["roof:material"])};
  if (tags["roof:orientation"] == "across") building.flags |= city::Building::kRidgeAcross;
  if (roof_m > 0 || is_turret || (!top_m && storeys > 0)) building.flags |= city::Building::kToEaves;
  if (tags.has("building:part")) building.flags |= city::Building::kIsPart;
  return building;
}

}  // namespace parisians::bake
