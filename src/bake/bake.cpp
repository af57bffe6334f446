#include "parisians/bake/bake.hpp"

#include <future>
#include "buildings/buildings.hpp"
#include "features/barriers.hpp"
#include "features/land.hpp"
#include "features/names.hpp"
#include "features/scales.hpp"
#include "features/trees.hpp"
#include "ground/ground_raster.hpp"
#include "lanes/network.hpp"
#include "parisians/base/translation.hpp"
#include "places/addresses.hpp"
#include "streets/bridge_outlines.hpp"
#include "streets/street_shapes.hpp"
#include "transit/transit.hpp"
#include "venues/place_list.hpp"
#include "venues/venues.hpp"
#include "walkways/network.hpp"

namespace parisians::bake {

using city::Shape;

namespace {

void append_shapes(std::vector<Shape>& shapes, std::vector<Shape> more) {
  std::move(more.begin(), more.end(), std::back_inserter(shapes));
}

/// Picks the camera's starting point: the street node with the most places around it, weighted towards the centre and
/// towards the end of a bridge, where the view has both water and streets.
geo::Vec2 find_home(const StreetGraph& graph, std::span<const city::Place> places, const city::Extent& extent,
                    const Obstacles& obstacles) {
  const geo::Grid grid = geo::Grid::over(extent.box(), 20);
  std::vector<float> life(grid.cells(), 1);
  for (const city::Place& place : places)
    grid.for_cells(geo::Box::around(place.at, {100, 50}), [&](size_t cell) { ++life[cell]; });
  geo::Vec2 home;
  float best = 0;
  for (const city::StreetEdge& edge : graph.edges) {
    const geo::Vec2 at = graph.nodes[edge.from].at;
    // A shopping centre has the most places of all, and nothing to see but its roof.
    if (edge.footfall == 0 || !extent.contains(at * 1.3F) || obstacles.buildings.at(at)) continue;
    const bool by_water = edge.is(city::StreetEdge::kBridge) && edge.length_m > 40 && !obstacles.water.at(at) &&
                          obstacles.water.at(pose_along(graph.view().line(edge), edge.length_m / 2).at);
    const float score = std::sqrt(life[grid.cell(at)]) * (by_water ? 3 : 1) / (1 + length(at) / length(extent.half_m));
    if (score > best) home = at;
    best = std::max(best, score);
  }
  return home;
}

/// The middles of the points and areas that have one `amenity` tag.
geo::Line places_tagged(const Survey& survey, std::string_view amenity) {
  geo::Line places;
  for (const SurveyPoint& point : survey.points) {
    if (point.tags.is("amenity", {amenity})) places.push_back(point.at);
  }
  for (const SurveyArea& area : survey.areas) {
    if (area.tags.is("amenity", {amenity}) && !area.rings.empty())
      places.push_back(geo::bounds(area.rings[0]).centre());
  }
  for (const SurveyWay& way : survey.ways) {
    if (way.tags.is("amenity", {amenity})) places.push_back(geo::bounds(way.line).centre());
  }
  return places;
}

template <class Write>
void write_section(city::CityWriter& writer, const std::string& name, Write write) {
  city::SectionWriter file = writer.begin(name);
  write(file);
  writer.keep(name, file.finish());
}

}  // namespace

city::City bake_city(Survey survey, city::CityWriter& writer, const Progress& progress) {
  base::ThreadPool pool;
  const city::Extent extent = survey.about.extent;
  const geo::Box area = extent.box().grown(50);

  progress(N_("Shaping the buildings"), 0.27);
  // Most stages have long single-threaded stretches, so independent stages run concurrently.
  auto named_to_come = std::async(std::launch::async, [&] { return gather_named_places(survey); });
  const std::vector<Shape> barriers = gather_barriers(survey);
  const std::vector<Shape> bridge_outlines = gather_bridge_outlines(survey);
  write_section(writer, "commons", [&](city::SectionWriter& file) {
    city::Commons{places_tagged(survey, "marketplace"), places_tagged(survey, "townhall")}.write(file);
  });
  std::vector<NamedPlace> named_places = named_to_come.get();
  std::vector<Shape> shapes = shape_land(survey, pool);
  auto graph_to_come = std::async(std::launch::async, [&] { return build_street_graph(survey); });
  auto places_to_come = std::async(std::launch::async, [&] { return PlaceList(survey); });
  settle_land(shapes, survey);
  stand_towers_on_legs(survey, shapes);
  settle_under_viaducts(shapes, area);
  open_tram_shelters(shapes, area);
  PlaceList places = places_to_come.get();
  StreetGraph graph;
  GroundMarks marks;
  std::vector<Front> fronts;
  std::vector<StreetDoor> doors;
  std::vector<Shape> names;
  std::vector<Shape> surfaces;
  std::future<LaneNetwork> lanes_to_come;
  {
    auto walls_to_come = std::async(std::launch::async, [&] { return index_walls(shapes, area); });
    AreaLookup buildings(shapes, city::FeatureKind::building, area);
    mark_party_walls(shapes, buildings, pool);
    const Obstacles obstacles{std::move(buildings), {shapes, city::FeatureKind::water, area}, walls_to_come.get()};
    mark_landmarks(survey, shapes, obstacles);
    settle_parts(shapes, obstacles);

    progress(N_("Laying out the streets"), 0.37);
    graph = graph_to_come.get();
    settle_archways(graph, obstacles);
    settle_widths(graph, obstacles, pool);
    widen_to_kerbs(graph, shapes, obstacles, area, pool);
    bound_pavements(graph, barriers, shapes, obstacles, area, pool);
    widen_to_outlines(graph, bridge_outlines, shapes, area);
    settle_junctions(graph);
    settle_footfall(graph, places.amenities(), extent, survey.home_m);
    std::vector<Deck> decks;
    surfaces = shape_streets(graph, shapes, obstacles, area, pool, decks);
    lanes_to_come =
        std::async(std::launch::async, [&, roads = gather_roads(graph, decks, obstacles, extent)]() mutable {
          base::ThreadPool own;
          return build_lanes(graph, std::move(roads), area, own);
        });
    append_shapes(surfaces, find_banks(shapes, obstacles));
    append_shapes(surfaces, settle_barriers(barriers, survey, graph, area));
    marks = {.underpasses = find_underpasses(graph, area)};
    doors = find_doors(graph, shapes, obstacles, area, pool);
    for (const StreetDoor& door : doors) marks.doors.push_back(door.at - door.out * 0.2F);
    mark_subways(graph, marks);
    std::ranges::copy_if(marks.subways, std::back_inserter(surfaces),
                         [](const Shape& part) { return part.kind == city::FeatureKind::subway_mouth; });
    places.furnish_parks(graph, shapes, extent);
    fronts = find_fronts(places.all(), graph, shapes, obstacles, area, pool);
    open_fronts(fronts, places.all(), area, marks.doors);
    infer_heights(shapes, graph, area, pool);
    count_dwellings(doors, shapes);
    rank_places(named_places, survey, shapes, obstacles);
    names = gather_names(survey, graph, shapes, obstacles, named_places);
    write_section(writer, "addresses",
                  [&](city::SectionWriter& file) { build_gazetteer(survey, named_places).view().write(file); });
    named_places = std::vector<NamedPlace>();
    survey.about.home_m = survey.home_m ? *survey.home_m : find_home(graph, places.amenities(), extent, obstacles);
  }
  append_shapes(shapes, std::move(surfaces));

  progress(N_("Marking out the lanes"), 0.43);
  std::future<TransitLists> transit_to_come =
      std::async(std::launch::async, [&] { return build_transit(survey, shapes, graph.keeps_left); });
  const Hints hints = gather_hints(graph);
  std::vector<std::vector<Slab>> driven;
  write_section(writer, "lanes", [&](city::SectionWriter& file) {
    LaneNetwork lanes = lanes_to_come.get();
    lanes.view().write(file);
    driven = std::move(lanes.driven);
  });
  const city::Section ground =
      rasterise_ground(shapes, marks, driven, extent, writer.begin("ground"),
                       [&](double done) { progress(N_("Paving the ground"), 0.48 + 0.38 * done); });
  writer.keep("ground", ground);
  driven.clear();
  TransitLists transit = transit_to_come.get();
  write_section(writer, "transit", [&](city::SectionWriter& file) { transit.view().write(file); });
  append_shapes(shapes, std::move(transit.pontoons));
  moor_houseboats(shapes, extent.box());

  progress(N_("Tracing the walkways, and planting the trees"), 0.86);

  const city::GroundMap cells(ground);
  Tracing tracing = trace_footways(cells, hints.sites, pool);
  // Tracing fills every core, so the features wait for the steps after it, which do not.
  std::future<city::Section> features = std::async(std::launch::async, [&, file = writer.begin("features")]() mutable {
    append_shapes(shapes, plant_trees(survey, graph, shapes, cells));
    for (const city::Place& place : places.amenities())
      shapes.push_back({{.kind = city::FeatureKind::amenity, .rank = static_cast<uint8_t>(place.kind)}, {{place.at}}});
    write_features(shapes, names, extent, file);
    shapes = {};
    return file.finish();
  });
  const WalkNetwork network = finish_walkways(join_strokes(cells, std::move(tracing)), hints.gaps, pool);
  const city::Walkways walkways = network.view();
  write_section(writer, "walkways", [&](city::SectionWriter& file) { walkways.write(file); });

  progress(N_("Writing the city"), 0.96);
  write_section(writer, "streets", [&](city::SectionWriter& file) { graph.view().write(file); });
  write_section(writer, "places", [&](city::SectionWriter& file) { places.view().write(file); });
  const auto reachable = [&](city::Point step) { return walkways.entry_near(cells, step).has_value(); };
  const VenueLists venues = lay_out_venues(fronts, places.all(), cells, transit.view().shared_track(), reachable, pool);
  write_section(writer, "venues", [&](city::SectionWriter& file) { venues.view().write(file); });
  write_section(writer, "houses", [&](city::SectionWriter& file) {
    lay_out_houses(doors, venues.view(), cells, walkways, pool).view().write(file);
  });
  writer.keep("features", features.get());
  city::City city = writer.commit(survey.about);
  progress(N_("Done"), 1);
  return city;
}

}  // namespace parisians::bake
