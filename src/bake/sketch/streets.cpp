// The streets that the sketch names, and those that go round its squares, parks and railways.

#include "knots.hpp"
#include "plan.hpp"

namespace parisians::bake::sketch {

using geo::Line;
using geo::Vec2;
using Kind = Street::Kind;

namespace {

constexpr float kExactReachM = 3;
constexpr float kBorderStreetM = 13;
constexpr float kLeastAvenueM = 26;

/// Snaps `end` to the end of the nearest road bridge, if one is close: a street that near is meant to cross it.
Vec2 pulled_to_bridge(const Network& network, Vec2 end) {
  float least_m = 80;
  Vec2 pulled = end;
  network.near(geo::Box::around(end, least_m), [&](uint32_t edge) {
    if (network.street(2 * edge).kind != Kind::bridge || network.street(2 * edge).width_m < 15) return;
    for (const Vec2 at : {network.start_at(2 * edge), network.end_at(2 * edge)}) {
      if (distance(at, end) < least_m) pulled = at;
      least_m = std::min(least_m, distance(at, end));
    }
  });
  return pulled;
}

void draw_named(Plan& plan, const Entry& entry) {
  Network& network = plan.network;
  const Kind kind = entry.word == Word::walk ? Kind::walk : (entry.word == Word::path ? Kind::path : Kind::road);
  Line line = geo::simplify(entry.points, 0.5F);
  if (!entry.exact && entry.numbers[0] >= 12) {
    for (Vec2* end : {&line.front(), &line.back()}) *end = pulled_to_bridge(network, *end);
  }
  network.draw(
      line, network.add_street({.kind = kind, .width_m = entry.numbers[0], .name = entry.name, .fixed = entry.exact}),
      entry.exact ? kExactReachM : 45, entry.exact ? kExactReachM : 22);
}

Line outline_of(const Entry& square) {
  if (square.word != Word::circus) return clockwise(square.points);
  return geo::circle(square.points[0], square.numbers[0], square.numbers[0] > 60 ? 36 : 24);
}

/// Draws a street round a square, and ends there every street that led into the square.
void draw_square(Plan& plan, const Entry& entry) {
  Network& network = plan.network;
  const bool round = entry.word == Word::circus;
  const float radius_m = round ? entry.numbers[0] : std::sqrt(std::abs(geo::signed_area(entry.points))) / 2;
  Line ring = outline_of(entry);
  plan.grounds.push_back({round ? Use::circus : Use::square, {ring}, entry.name});
  std::reverse(ring.begin(), ring.end());  // Traffic goes round anticlockwise.
  const float width_m = std::clamp(radius_m * (round ? 0.5F : 0.3F), 8.0F, round ? 42.0F : 26.0F);
  const uint32_t street =
      network.add_street({.kind = round ? Kind::roundabout : Kind::road, .width_m = width_m, .fixed = true});
  network.draw(closed(ring), street, kExactReachM, kExactReachM);
  const Region inside = grown({clockwise(ring)}, -kExactReachM);
  const geo::Box box = bounds(inside);
  network.remove_if([&](uint32_t edge) {
    const Kind kind = network.street(2 * edge).kind;
    return box.contains(network.middle(2 * edge)) && kind == Kind::road && network.edges[edge].street != street &&
           covers(inside, network.middle(2 * edge));
  });
}

/// Draws a street round `ring`, wherever none runs alongside it already.
void draw_border(Plan& plan, const Line& ring, const Street& like) {
  constexpr float kStepM = 12;
  constexpr float kAlongsideM = 42;
  Network& network = plan.network;
  const Line border = closed(ring);
  const float length_m = geo::length(border);
  std::vector<Line> gaps;
  float gap_from_m = 0;
  for (int step = 0, steps = geo::ceil_int(length_m / kStepM); step <= steps; ++step) {
    const float along_m = std::min(static_cast<float>(step) * kStepM, length_m);
    const geo::Pose pose = geo::pose_along(border, along_m);
    const auto parallel = [&](uint32_t edge) {
      return network.street(2 * edge).kind != Kind::path &&
             std::abs(dot(network.heading(2 * edge), pose.forward)) > 0.88F;
    };
    if (step < steps && !network.nearest(pose.at, kAlongsideM, parallel)) continue;
    if (along_m - gap_from_m > 3 * kStepM) gaps.push_back(geo::simplify(geo::slice(border, gap_from_m, along_m), 2));
    gap_from_m = along_m;
  }
  const uint32_t street = network.add_street(like);
  for (const Line& gap : gaps) network.draw(gap, street, kAlongsideM * 1.5F, 8);
}

void set_aside(Plan& plan, const Entry& entry) {
  Ground ground{.name = entry.name};
  if (entry.word == Word::ring || entry.word == Word::rail) {
    ground = dig_cutting(plan, entry);
  } else {
    ground.region = merged({clockwise(entry.points)});
    if (entry.word == Word::plaza) ground.use = Use::square;
    if (entry.word == Word::garden) ground.use = Use::garden;
    if (entry.word == Word::wood) ground.use = Use::wood;
    if (entry.word == Word::cemetery) ground.use = Use::cemetery;
  }
  const Street border = entry.word == Word::plaza ? Street{Kind::walk, 9} : Street{Kind::road, kBorderStreetM};
  for (const Line& ring : ground.region) draw_border(plan, ring, border);
  plan.grounds.push_back(std::move(ground));
}

/// Removes streets that run over water. Only bridges cross the river, but any street may cross a canal.
void keep_dry(Plan& plan) {
  constexpr float kWidestCanalM = 75;
  Network& network = plan.network;
  network.remove_if([&](uint32_t edge) {
    const Kind kind = network.street(2 * edge).kind;
    const Vec2 middle = network.middle(2 * edge);
    if (kind == Kind::quay || kind == Kind::bridge || covers(plan.inland, middle)) return false;
    if (kind != Kind::road && covers(plan.spits, middle)) return false;
    return network.length_m(2 * edge) > kWidestCanalM || !covers(plan.water, middle) ||
           !network.is_on_quay(network.edges[edge].from) || !network.is_on_quay(network.edges[edge].to);
  });
}

/// Draws the exact streets, then the avenues, then the rest, so that a lesser street always snaps to a greater.
void draw_streets(Plan& plan) {
  const std::vector<const Entry*> streets = plan.script.all({Word::street, Word::walk});
  const auto draw_if = [&](auto&& wanted) {
    for (const Entry* entry : streets) {
      if (wanted(*entry)) draw_named(plan, *entry);
    }
  };
  Region squares;
  for (const Entry* square : plan.script.all({Word::square, Word::circus}))
    append(squares, grown({outline_of(*square)}, 5));
  draw_if([](const Entry& entry) { return entry.exact; });
  draw_if([](const Entry& entry) { return !entry.exact && entry.numbers[0] >= kLeastAvenueM; });
  tie_ends(plan.network, 110, [&](Vec2 end) { return !covers(squares, end) && covers(plan.inland, end); });
  draw_if([](const Entry& entry) { return !entry.exact && entry.numbers[0] < kLeastAvenueM; });
}

}  // namespace

void lay_streets(Plan& plan) {
  const Script& script = plan.script;
  draw_streets(plan);
  for (const Entry* entry : script.all({Word::square, Word::circus})) draw_square(plan, *entry);
  keep_dry(plan);
  for (const Entry* entry :
       script.all({Word::ring, Word::rail, Word::plaza, Word::park, Word::garden, Word::wood, Word::cemetery}))
    set_aside(plan, *entry);
  for (const Entry* entry : script.all({Word::path})) draw_named(plan, *entry);
  keep_dry(plan);
  tie_ends(plan.network, 700, [](Vec2) { return true; });
  prune_dead_ends(plan.network);
  untangle(plan.network);
  keep_dry(plan);
  prune_dead_ends(plan.network);
  join_pieces(plan.network, 2 * kRadiusM);
}

}  // namespace parisians::bake::sketch
