#include "streets/signs.hpp"

#include <cstdio>
#include <iostream>
#include <set>

#include "catch.hpp"
#include "osm/traffic_tags.hpp"
#include "parisians/bake/bake.hpp"
#include "parisians/bake/sketch.hpp"
#include "written_map.hpp"

namespace parisians::test {
namespace {

using namespace bake;
using city::StreetEdge;
using city::StreetNode;
using geo::Vec2;

void quiet(std::string_view, double) {}

Survey survey_of(const std::string& text) {
  const TempFolder folder;
  return read_osm({folder.write("map", text)}, {WrittenMap::kCentre, 300}, quiet);
}

StreetGraph graph_of(const Survey& survey) {
  StreetGraph graph = build_street_graph(survey);
  settle_junctions(graph);
  return graph;
}

StreetGraph graph_of(const WrittenMap& map) { return graph_of(survey_of(map.xml())); }

uint32_t node_at(const StreetGraph& graph, Vec2 at) {
  const auto node =
      std::ranges::min_element(graph.nodes, {}, [&](const StreetNode& some) { return distance(some.at, at); });
  return static_cast<uint32_t>(node - graph.nodes.begin());
}

/// What those who come from one side meet at a node.
Sign sign_from(const StreetGraph& graph, Vec2 side, Vec2 at = {}) {
  return graph
      .arriving(
          std::ranges::max(graph.arms[node_at(graph, at)], {}, [&](const Arm& arm) { return dot(arm.outward, side); }))
      .sign;
}

constexpr Vec2 kWest{-1, 0};
constexpr Vec2 kEast{1, 0};
constexpr Vec2 kNorth{0, -1};

WrittenMap crossroads(const std::string& across, const std::string& down) {
  return WrittenMap()
      .way({{-200, 0}, {-100, 0}, {-12, 0}, {0, 0}, {200, 0}}, "highway=" + across)
      .way({{0, -200}, {0, 0}, {0, 200}}, "highway=" + down);
}

std::array<Passage, 2> passages(const std::string& tags) {
  return graph_of(WrittenMap().way({{0, 0}, {90, 0}}, "highway=" + tags).way({{0, 50}, {90, 50}}, "highway=path"))
      .passages[0];
}

TEST_CASE("The most particular access tag decides who may drive each way", "[signs]") {
  const auto [tags, along, back] = GENERATE(table<std::string, int, int>({
      {"residential", kAllVehicles, kAllVehicles},
      {"residential|access=no|psv=yes", kBuses, kBuses},
      {"residential|motor_vehicle=no", kBicycles, kBicycles},
      {"residential|vehicle=private|motorcar=yes", kCars, kCars},
      {"residential|oneway=yes|oneway:bicycle=no", kAllVehicles, kBicycles},
      {"residential|oneway=-1", kAllVehicles, 0},
      {"residential|oneway=reversible", 0, 0},
      {"residential|junction=circular", kAllVehicles, 0},
      {"busway|bicycle=yes", kBuses | kBicycles, kBuses | kBicycles},
      {"motorway|access=yes", kCars | kBuses, 0},
      {"service|service=driveway", 0, 0},
  }));
  CAPTURE(tags);
  CHECK(passages(tags)[0].access == along);
  CHECK(passages(tags)[1].access == back);
}

TEST_CASE("Lanes are shared between the two directions", "[signs]") {
  const auto [tags, along, back] = GENERATE(table<std::string, int, int>({{"name=None", 0, 0},
                                                                          {"lanes=4", 2, 2},
                                                                          {"lanes=3|lanes:forward=1", 1, 2},
                                                                          {"lanes=3|oneway=-1", 3, 0},
                                                                          {"lanes=5|lanes:both_ways=1", 2, 2},
                                                                          {"lanes=-3", 0, 0}}));
  CAPTURE(tags);
  CHECK(passages("primary|" + tags)[0].lanes == along);
  CHECK(passages("primary|" + tags)[1].lanes == back);
}

TEST_CASE("A speed limit is read in any of its forms", "[signs]") {
  const auto [value, kmh] = GENERATE(table<std::string, float>({{"30", 30},
                                                                {"20 mph", 32},
                                                                {"FR:zone30", 30},
                                                                {"GB:zone20", 32},
                                                                {"FR:urban", 50},
                                                                {"walk", 6},
                                                                {"signals", 0}}));
  CHECK(speed_limit_kmh({{"maxspeed", value}}) == Approx(kmh).margin(0.5));
}

TEST_CASE("A bollard lets only bicycles by, and a gate goes by its access", "[signs]") {
  CHECK(passes({.flags = street_node_flags({{"barrier", "bollard"}})}) == kBicycles);
  CHECK(passes({.flags = street_node_flags({{"barrier", "gate"}})}) == kAllVehicles);
  CHECK(passes({.flags = street_node_flags({{"barrier", "gate"}, {"access", "no"}, {"bus", "yes"}})}) == kBuses);
}

TEST_CASE("Turn restrictions are read from XML and JSON, by a node or by ways", "[signs]") {
  const std::string xml = R"(<osm><node id="1" lat="48.85" lon="2.349"/><node id="2" lat="48.85" lon="2.35"/>
    <node id="3" lat="48.8505" lon="2.35"/><node id="4" lat="48.8505" lon="2.349"/>
    <way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="primary"/></way>
    <way id="2"><nd ref="3"/><nd ref="2"/><tag k="highway" v="primary"/></way>
    <way id="3"><nd ref="3"/><nd ref="4"/><tag k="highway" v="primary"/></way>
    <relation id="1"><member type="way" ref="1" role="from"/><member type="way" ref="2" role="via"/>
      <member type="way" ref="3" role="to"/><tag k="type" v="restriction"/><tag k="restriction" v="no_u_turn"/>
      <tag k="except" v="psv; bicycle"/></relation>
    <relation id="2"><member type="way" ref="1" role="from"/><member type="node" ref="2" role="via"/>
      <member type="way" ref="99" role="to"/><tag k="type" v="restriction"/><tag k="restriction" v="only_left_turn"/>
    </relation></osm>)";
  const StreetGraph by_way = graph_of(survey_of(xml));
  REQUIRE(by_way.restrictions.size() == 1);
  const Restriction& u_turn = by_way.restrictions[0];
  CHECK(std::tuple(u_turn.from, u_turn.node, u_turn.to) == std::tuple(0U, node_at(by_way, {}), 2U));
  CHECK(u_turn.via == std::vector{1U});
  CHECK(u_turn.binds == kCars);
  CHECK_FALSE(u_turn.only);

  const StreetGraph by_node = graph_of(survey_of(R"({"elements": [
    {"type": "node", "id": 1, "lat": 48.85, "lon": 2.349}, {"type": "node", "id": 2, "lat": 48.85, "lon": 2.35},
    {"type": "node", "id": 3, "lat": 48.8505, "lon": 2.35},
    {"type": "way", "id": 1, "nodes": [1, 2], "tags": {"highway": "primary"}},
    {"type": "way", "id": 2, "nodes": [2, 3], "tags": {"highway": "primary"}},
    {"type": "relation", "id": 1, "tags": {"type": "restriction", "restriction:bus": "only_left_turn"}, "members": [
      {"type": "way", "ref": 1, "role": "from"}, {"type": "node", "ref": 2, "role": "via"},
      {"type": "way", "ref": 2, "role": "to"}]}]})"));
  REQUIRE(by_node.restrictions.size() == 1);
  CHECK(by_node.restrictions[0].only);
  CHECK(by_node.restrictions[0].to == 1);
  CHECK(by_node.restrictions[0].binds == kBuses);
}

TEST_CASE("A restriction at certain hours is obeyed, and one for lorries is not", "[signs]") {
  const auto binds = [](std::string_view rule) {
    return restricted_vehicles({{"type", "restriction"}, {"restriction:conditional", rule}}, "no_");
  };
  CHECK(binds("no_left_turn @ (Mo-Fr 07:00-09:00)") == kAllVehicles);
  CHECK(binds("no_left_turn @ (weight>7.5)") == 0);
  CHECK(binds("no_right_turn_on_red @ (07:00-19:00)") == 0);
}

TEST_CASE("The side of the road goes by the place, unless the map or the caller says", "[signs]") {
  const auto left_at = [](geo::LatLon centre) { return keeps_left({.about = {.centre = centre}}); };
  // London, Dublin, Tokyo, Sydney, Delhi, Cape Town, Nairobi, Hong Kong, Bangkok, Singapore.
  for (const geo::LatLon at : std::vector<geo::LatLon>{{51.5, -0.1},
                                                       {53.3, -6.3},
                                                       {35.7, 139.7},
                                                       {-33.9, 151.2},
                                                       {28.6, 77.2},
                                                       {-33.9, 18.4},
                                                       {-1.3, 36.8},
                                                       {22.3, 114.2},
                                                       {13.8, 100.5},
                                                       {1.3, 103.8}})
    CHECK(left_at(at));
  // Paris, Calais, Busan, Taipei, Shenzhen, Yangon, Kigali, Manila, Kabul, Miami.
  for (const geo::LatLon at : std::vector<geo::LatLon>{{48.9, 2.3},
                                                       {50.95, 1.85},
                                                       {35.2, 129.1},
                                                       {25, 121.5},
                                                       {22.55, 114.06},
                                                       {16.8, 96.2},
                                                       {-1.9, 30.1},
                                                       {14.6, 121},
                                                       {34.5, 69.2},
                                                       {25.8, -80.2}})
    CHECK_FALSE(left_at(at));
  CHECK_FALSE(graph_of(crossroads("primary|driving_side=left", "primary")).keeps_left);
  Survey survey = survey_of(crossroads("primary|driving_side=left", "primary|driving_side=left").xml());
  CHECK(keeps_left(survey));
  survey.keeps_left = false;
  CHECK_FALSE(keeps_left(survey));
}

TEST_CASE("A mapped sign governs the junction that it faces", "[signs]") {
  const auto with = [](Vec2 at, const std::string& tags) {
    return graph_of(crossroads("residential", "residential").point(at, "highway=" + tags));
  };
  const StreetGraph stop = with({-12, 0}, "stop");
  CHECK(sign_from(stop, kWest) == Sign::stop);
  CHECK(sign_from(stop, kNorth) == Sign::none);
  CHECK(sign_from(with({-12, 0}, "give_way|direction=forward"), kWest) == Sign::give_way);
  CHECK(sign_from(with({-12, 0}, "give_way|direction=backward"), kWest) == Sign::none);

  const StreetGraph lights = with({-12, 0}, "traffic_signals");
  CHECK(sign_from(lights, kNorth) == Sign::signal);
  CHECK(lights.nodes[node_at(lights, {})].flags == StreetNode::kSignals);
  const StreetGraph crossing = with({-100, 0}, "crossing|crossing=traffic_signals");
  CHECK(sign_from(crossing, kEast, {-100, 0}) == Sign::signal);
  CHECK(sign_from(crossing, kWest) == Sign::none);
}

TEST_CASE("With no signs mapped, main roads cross at lights and lesser roads give way", "[signs]") {
  const StreetGraph main = graph_of(crossroads("primary", "secondary"));
  CHECK(sign_from(main, kWest) == Sign::signal);
  CHECK(main.nodes[node_at(main, {})].flags == (uint32_t{StreetNode::kSignals} | kInferred));
  CHECK(sign_from(graph_of(crossroads("residential", "residential")), kWest) == Sign::none);
  CHECK(sign_from(graph_of(crossroads("primary", "service")), kNorth) == Sign::stop);
  const StreetGraph mapped = graph_of(crossroads("primary", "secondary").point({-100, 0}, "highway=traffic_signals"));
  CHECK(sign_from(mapped, kNorth) == Sign::give_way);
  CHECK(sign_from(mapped, kWest) == Sign::none);
}

TEST_CASE("A round one-way ring is a roundabout, and a one-way block is not", "[signs]") {
  const int corners = GENERATE(4, 16);
  geo::Line ring = geo::circle({}, 25, corners);
  std::ranges::reverse(ring);
  const StreetGraph graph = graph_of(
      WrittenMap().area(ring, "highway=residential|oneway=yes").way({ring[0], ring[0] * 5}, "highway=residential"));
  CHECK(graph.edges[0].is(StreetEdge::kRoundabout) == (corners == 16));
  CHECK(sign_from(graph, ring[0], ring[0]) == (corners == 16 ? Sign::give_way : Sign::none));
}

TEST_CASE("A Métro entrance is named for its station", "[signs]") {
  const Survey survey = survey_of(crossroads("primary", "primary")
                                      .point({9, 9}, "railway=subway_entrance|name=Rue Basse")
                                      .point({60, 0}, "railway=station|station=subway|name=Concorde")
                                      .xml());
  CHECK(std::ranges::count_if(survey.points,
                              [](const SurveyPoint& point) { return point.tags["name"] == "Concorde"; }) == 2);
}

std::set<uint32_t> driven_from(const StreetGraph& graph, uint32_t start, bool backwards) {
  std::set<uint32_t> reached{start};
  for (std::vector<uint32_t> ahead{start}; !ahead.empty();) {
    const uint32_t node = ahead.back();
    ahead.pop_back();
    for (const Arm& arm : graph.arms[node]) {
      if ((backwards ? graph.arriving(arm) : graph.leaving(arm)).access != 0 &&
          reached.insert(graph.far_node(arm)).second)
        ahead.push_back(graph.far_node(arm));
    }
  }
  return reached;
}

TEST_CASE("A sketch has one-ways that trap nobody, carriage doors, and lights at home", "[signs]") {
  const StreetGraph graph =
      graph_of(read_sketch("version 1\nwater round 0/0 7000/0\nisland box -600/-500 600/500\nhome 0/0\n"
                           "street 20 -590/0 590/0\nstreet 12 0/-490 0/490\n",
                           "town.txt", quiet));
  const uint32_t home = node_at(graph, {});
  CHECK((graph.nodes[home].flags & StreetNode::kSignals) != 0);
  const std::set<uint32_t> reached = driven_from(graph, home, false);
  CHECK(reached == driven_from(graph, home, true));
  CHECK(std::ranges::count_if(reached, [&](uint32_t node) { return (graph.nodes[node].flags & kParking) != 0; }) >= 4);
  const auto one_ways =
      std::ranges::count_if(graph.edges, [](const StreetEdge& edge) { return edge.is(StreetEdge::kOneWay); });
  CHECK(one_ways > std::ssize(graph.edges) / 3);
  for (const StreetEdge& edge : graph.edges) CHECK((!edge.is(StreetEdge::kOneWay) || reached.contains(edge.from)));
}

std::set<uint32_t> lit_junctions(const StreetGraph& graph, const city::Extent& extent) {
  std::set<uint32_t> lit;
  for (uint32_t number = 0; number < graph.nodes.size(); ++number) {
    const StreetNode& node = graph.nodes[number];
    if ((node.flags & StreetNode::kSignals) != 0 && graph.is_junction(number) && extent.contains(node.at))
      lit.insert(node.junction);
  }
  return lit;
}

std::filesystem::path real_streets() { return assets() / "../../shared/data"; }

void check_inferred_signals() {
  const std::string name = GENERATE("marais-streets.osm.pbf", "trocadero-streets-overpass.json");
  const std::filesystem::path file = real_streets() / name;
  const Survey survey = read_osm({file}, {}, quiet);
  StreetGraph blind = build_street_graph(survey);
  for (StreetNode& node : blind.nodes) node.flags &= StreetNode::kCrossing;
  settle_junctions(blind);
  const std::set<uint32_t> real = lit_junctions(graph_of(survey), survey.about.extent);
  const std::set<uint32_t> inferred = lit_junctions(blind, survey.about.extent);
  const auto right =
      static_cast<double>(std::ranges::count_if(inferred, [&](uint32_t junction) { return real.contains(junction); }));
  const double precision = right / static_cast<double>(inferred.size());
  const double recall = right / static_cast<double>(real.size());
  std::cout << name << ": " << real.size() << " real, " << inferred.size() << " inferred, " << right
            << " right; precision " << precision << ", recall " << recall << "\n";
  CHECK(precision > 0.6);
  CHECK(recall > 0.4);
}

// Catch2 2 cannot skip a test, and would count an early return as a pass, so without its data this one is left out.
[[maybe_unused]] const bool kHasRealStreets = []() noexcept {
  if (!std::filesystem::exists(real_streets())) {
    std::fputs("SKIPPED: the accuracy of inferred signals, as there is no ../shared/data\n", stderr);
    return false;
  }
  REGISTER_TEST_CASE(check_inferred_signals, "Inferred signals mostly match the real ones of Paris",
                     "[signs][accuracy]");
  return true;
}();

}  // namespace
}  // namespace parisians::test
