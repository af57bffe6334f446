// The river and its islands, a quay along every bank, and the bridges from quay to quay.

#include "plan.hpp"

namespace parisians::bake::sketch {

using geo::Line;
using geo::Vec2;

namespace {

/// The radius of a street round the city's rim, which closes every face. It lies out of sight.
constexpr float kRimM = kRadiusM + 90;

struct QuayKind {
  float setback_m;  ///< From the water to the middle of the street.
  float width_m;
};
constexpr QuayKind kBankQuay{13, 17};
constexpr QuayKind kIslandQuay{7, 11};

Line simplified_ring(const Line& ring) {
  Line line = geo::simplify(closed(ring), 0.7F);
  line.pop_back();
  return line;
}

/// Lays a quay along `ring`. Each stretch takes the nearest of `names`, which are those on its own bank.
void lay_quay(Plan& plan, const Line& ring, float width_m, const std::vector<const Entry*>& names) {
  constexpr float kFarthestNameM = 900;
  Network& network = plan.network;
  const uint32_t nameless = network.add_street({.kind = Street::Kind::quay, .width_m = width_m, .fixed = true});
  for (const Entry* name : names)
    network.add_street({.kind = Street::Kind::quay, .width_m = width_m, .name = name->name, .fixed = true});
  const uint32_t first = network.add_node(ring[0]);
  for (uint32_t i = 0, from = first; i < ring.size(); ++i) {
    const uint32_t to = i + 1 == ring.size() ? first : network.add_node(ring[i + 1]);
    const Vec2 middle = lerp(network.nodes[from].at, network.nodes[to].at, 0.5F);
    uint32_t street = nameless;
    float least_m = kFarthestNameM;
    for (uint32_t n = 0; n < names.size(); ++n) {
      if (distance(names[n]->points[0], middle) >= least_m) continue;
      least_m = distance(names[n]->points[0], middle);
      street = nameless + 1 + n;
    }
    network.link(from, to, street);
    from = to;
  }
}

void lay_quays(Plan& plan, const Region& land) {
  std::vector<float> widths_m;
  for (const Region& piece : pieces(land)) {
    const QuayKind kind = area_m2(piece) < 500000 ? kIslandQuay : kBankQuay;
    for (const Line& ring : grown(piece, -kind.setback_m)) {
      if (std::abs(geo::signed_area(ring)) < 3000) continue;
      plan.inland.push_back(simplified_ring(ring));
      widths_m.push_back(kind.width_m);
    }
  }
  if (plan.inland.empty()) throw BakeError(plan.script.about(1, "water covers the whole city. Leave some land."));
  std::vector<std::vector<const Entry*>> names(plan.inland.size());
  for (const Entry* name : plan.script.all({Word::quay})) {
    const auto bank = std::ranges::min_element(
        plan.inland, {}, [&](const Line& ring) { return geo::distance_to_line(closed(ring), name->points[0]); });
    names[static_cast<size_t>(bank - plan.inland.begin())].push_back(name);
  }
  for (size_t i = 0; i < plan.inland.size(); ++i) lay_quay(plan, plan.inland[i], widths_m[i], names[i]);
}

Street street_of(const Entry& bridge) {
  return {.kind = Street::Kind::bridge, .width_m = bridge.numbers[0], .name = bridge.name, .fixed = true};
}

/// Draws a bridge that is given as a polyline. It stays one street over an island's tip, where it replaces the quay.
void draw_bridge(Network& network, const Entry& bridge) {
  const uint32_t street = network.add_street(street_of(bridge));
  network.draw(bridge.points, street, 8, 8);
  network.near(geo::bounds(bridge.points), [&](uint32_t edge) {
    const auto on_bridge = [&](Vec2 at) { return geo::distance_to_line(bridge.points, at) < 2; };
    if (on_bridge(network.start_at(2 * edge)) && on_bridge(network.end_at(2 * edge)))
      network.edges[edge].street = street;
  });
}

/// Lays a bridge from quay to quay. Given one point it takes the shortest crossing; given two, their direction.
void lay_bridge(Plan& plan, const Entry& bridge) {
  if (bridge.points.size() > 2) return draw_bridge(plan.network, bridge);
  constexpr float kLongestHalfM = 300;
  constexpr int kDirections = 60;
  const Vec2 middle = lerp(bridge.points.front(), bridge.points.back(), 0.5F);
  Line shortest;
  for (int i = 0; i < kDirections && !covers(plan.inland, middle); ++i) {
    const Vec2 along = bridge.points.size() > 1 ? unit(bridge.points.back() - bridge.points.front())
                                                : geo::polar(geo::kPi * static_cast<float>(i) / kDirections);
    const auto a = plan.network.first_met(middle, middle - along * kLongestHalfM);
    const auto b = plan.network.first_met(middle, middle + along * kLongestHalfM);
    if (a && b && (shortest.empty() || distance(a->at, b->at) < geo::length(shortest))) shortest = {a->at, b->at};
  }
  if (shortest.empty()) {
    plan.survey.warnings.push_back(
        plan.script.about(bridge.line_number, "this bridge is not over water, and is left out. Move it to midstream"));
    return;
  }
  plan.network.draw(shortest, plan.network.add_street(street_of(bridge)), 3, 3);
}

}  // namespace

void lay_waters(Plan& plan) {
  const Script& script = plan.script;
  const auto outlines = [&](Word word) {
    Region region;
    for (const Entry* entry : script.all({word})) region.push_back(clockwise(entry->points));
    return region;
  };
  Region water = outlines(Word::water);
  for (const Entry* river : script.all({Word::river})) {
    append(water, stroked(river->points, river->numbers[0]));
    if (!river->name.empty()) plan.add_way(river->points, {{"waterway", "river"}, {"name", river->name}});
  }
  water = without(water, outlines(Word::island));
  lay_quays(plan, without({geo::circle({}, kRimM, 180)}, water));
  plan.spits = outlines(Word::spit);
  plan.water = without(water, plan.spits);
  plan.add_area(plan.water, {{"natural", "water"}});
  plan.add_area(common(outlines(Word::pier), plan.water), {{"man_made", "pier"}});
  for (const Entry* bridge : script.all({Word::bridge})) lay_bridge(plan, *bridge);
}

}  // namespace parisians::bake::sketch
