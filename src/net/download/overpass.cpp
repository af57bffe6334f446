#include "parisians/net/download/overpass.hpp"

#include <fmt/core.h>

#include <array>

namespace parisians::net {
namespace {

/// Relations are left out for things that can be the size of a country, such as bays and islands, whose outlines would
/// come too. Signals, crossings, fords and gates arrive as nodes of their ways.
constexpr std::array kWanted{
    R"(way["highway"])",
    R"(way["railway"])",
    R"(way["waterway"])",
    R"(way["natural"~"^(coastline|bay|strait)$"])",
    R"(node["natural"="tree"])",
    R"(node["place"])",
    R"(node["railway"~"^(station|halt|tram_stop|subway_entrance)$"])",
    R"(way["route"="ferry"])",
    R"(node["amenity"="ferry_terminal"])",
    R"(rel["route"~"^(tram|subway|light_rail)$"])",
    R"(rel["highway"~"^(pedestrian|footway)$"])",
    R"(rel["waterway"~"^(riverbank|dock|dam)$"])",
    R"(rel["type"~"^restriction"])",
    R"(nwr["building"])",
    R"(nwr["building:part"])",
    R"(way["barrier"])",
    R"(way["historic"="citywalls"])",
    R"(nwr["aeroway"~"^(runway|taxiway|apron|helipad)$"])",
    R"(nwr["public_transport"="platform"])",
    R"(nwr["man_made"~"^(pier|breakwater|groyne|bridge|clarifier|storage_tank|silo|gasometer)$"])",
    R"(nwr["place"~"^(square|islet)$"])",
    R"(way["place"="island"])",
    R"(nwr["leisure"~"^(swimming_pool|paddling_pool)$"])",
    R"(nwr["natural"~"^(water|wood|scrub|grassland|heath|sand|beach)$"])",
    R"(nwr["natural"~"^(fell|tundra|shingle|scree|bare_rock|wetland|mud)$"])",
    R"(nwr["leisure"~"^(park|garden|golf_course|pitch|stadium|playground|dog_park)$"])",
    R"(nwr["landuse"~"^(forest|cemetery|recreation_ground|village_green|grass|meadow)$"])",
    R"(nwr["landuse"~"^(allotments|orchard|vineyard|flowerbed|basin|reservoir|salt_pond|railway)$"])",
    R"(nwr["landuse"~"^(farmland|plant_nursery|greenhouse_horticulture|greenfield)$"])",
    R"(nwr["landuse"~"^(quarry|landfill|brownfield|construction)$"])",
    R"(nwr["amenity"~"^(cafe|bar|pub|ice_cream|restaurant|fast_food|theatre|cinema)$"])",
    R"(nwr["amenity"~"^(marketplace|townhall|shelter)$"])",
    R"(nwr["amenity"~"^(place_of_worship|grave_yard|fountain|swimming_pool|parking|parking_entrance)$"])",
    R"(nwr["tourism"~"^(hotel|museum|attraction)$"])",
    R"(nwr["historic"~"^(monument|castle)$"])",
    R"(nwr["amenity"~"^(school|kindergarten|childcare|university|college|bench)$"])",
    R"(nwr["office"])",
    R"(nwr["shop"])",
    R"(node["addr:housenumber"])",
    R"(way["addr:housenumber"])",
    R"(node["name"])",
    R"(way["name"]["amenity"])",
    R"(way["name"]["tourism"])",
    R"(way["name"]["historic"])",
    R"(way["name"]["leisure"])",
};

}  // namespace

std::string overpass_query(geo::LatLon centre, float radius_m) {
  constexpr float kMarginM = 100;
  const geo::Projection projection(centre);
  const float half_m = radius_m + kMarginM;
  const geo::LatLon south_west = projection.to_globe({-half_m, half_m});
  const geo::LatLon north_east = projection.to_globe({half_m, -half_m});
  // A box whose west is greater than its east spans the antimeridian.
  const std::string box =
      fmt::format("({:.6f},{:.6f},{:.6f},{:.6f})", south_west.lat, south_west.lon, north_east.lat, north_east.lon);
  // Stay within the server's default time and memory limits, as asking for more makes a refusal likelier.
  std::string query = "[out:xml][timeout:180];\n(\n";
  for (const char* wanted : kWanted) query += fmt::format("{}{};\n", wanted, box);
  return query + ");\n(._;>;);\nout;\n";
}

}  // namespace parisians::net
