// Landmarks from their plans, each moved a little if a street is in its way.

#include <fmt/core.h>

#include "plan.hpp"

namespace parisians::bake::sketch {

using geo::Line;
using geo::Vec2;

namespace {

constexpr float kFarthestMoveM = 90;
constexpr float kForecourtM = 8;

/// Transforms a floor plan to map coordinates. Its x runs along the entry's bearing, and its y to the right.
Line placed(const Entry& entry, Line plan_m, float scale = 1) {
  const Vec2 forward = geo::polar((entry.numbers.back() - 90) * geo::kPi / 180) * scale;
  for (Vec2& p : plan_m) p = entry.points[0] + forward * p.x + right_of(forward) * p.y;
  return plan_m;
}

Line box(Vec2 a, Vec2 b) { return {a, {b.x, a.y}, b, {a.x, b.y}}; }

/// A church's parts: a Latin cross with an apse, a west tower and a forecourt, drawn 100 units long and then scaled.
std::vector<Entry> church_parts(const Entry& church) {
  const auto part = [&](Word word, const Line& line) {
    return Entry{
        .word = word, .numbers = {church.numbers[0] * 0.6F}, .points = placed(church, line, church.numbers[0] / 100)};
  };
  return {part(Word::court, box({-95, -18}, {-53, 18})), part(Word::hall, box({-50, -16}, {34, 16})),
          part(Word::hall, box({2, -27}, {20, 27})),     part(Word::hall, geo::circle({34, 0}, 16, 12)),
          part(Word::dome, box({-52, -8}, {-36, 8})),    part(Word::line, {{-36, 0}, {40, 0}}),
          part(Word::line, {{11, -27}, {11, 27}})};
}

/// A stone front with two wings, round glazed sheds that open towards the bearing.
std::vector<Entry> station_parts(const Entry& station) {
  const float x = station.numbers[0] / 2;
  const float y = station.numbers[1] / 2;
  const auto part = [&](Word word, const Line& line) {
    return Entry{.word = word, .numbers = {24}, .points = placed(station, line)};
  };
  std::vector<Entry> parts{part(Word::court, box({-x - 60, -y}, {-x - 7, y})), part(Word::hall, box({-x, -y}, {x, y})),
                           part(Word::hall, box({-x - 6, -y / 3}, {-x + 1, y / 3}))};
  const float wing_m = std::min(14.0F, y / 3);
  const float shed_m = 2 * (y - wing_m) / 3;
  parts.push_back(part(Word::court, box({-x + 21, -1.5F * shed_m}, {x + 1, 1.5F * shed_m})));
  // A gutter between the sheds gives each its own roof.
  for (const float shed : {-1.5F, -0.5F, 0.5F})
    parts.push_back(part(Word::tower, box({-x + 22, shed * shed_m + 1}, {x, (shed + 1) * shed_m - 1})));

  return parts;
}

float gap_m(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  if (meet(a, b, c, d)) return 0;
  return std::min({distance(nearest_on_segment(a, b, c), c), distance(nearest_on_segment(a, b, d), d),
                   distance(nearest_on_segment(c, d, a), a), distance(nearest_on_segment(c, d, b), b)});
}

bool fits(const Plan& plan, const Line& hull, bool is_station) {
  const Network& network = plan.network;
  bool clear = true;
  network.near(geo::bounds(hull).grown(40), [&](uint32_t edge) {
    const Street& street = network.street(2 * edge);
    if (street.kind == Street::Kind::path) return;
    for (size_t i = 0; i < hull.size() && clear; ++i) {
      clear = gap_m(hull[i], hull[(i + 1) % hull.size()], network.start_at(2 * edge), network.end_at(2 * edge)) >
              street.width_m * 0.45F;
    }
  });
  return clear && (is_station || common({hull}, plan.cuttings_in(geo::bounds(hull))).empty()) &&
         !covers(plan.water, hull[0]) && common({hull}, plan.clearings_in(geo::bounds(hull))).empty();
}

Line moved(Line line, Vec2 by) {
  for (Vec2& p : line) p += by;
  return line;
}

std::optional<Vec2> least_move(const Plan& plan, const Line& hull, bool is_station) {
  constexpr int kStepM = 3;
  for (int away_m = 0; static_cast<float>(away_m) <= kFarthestMoveM; away_m += kStepM) {
    for (const Vec2 move : geo::circle({}, static_cast<float>(away_m), away_m == 0 ? 1 : 24)) {
      if (fits(plan, moved(hull, move), is_station)) return move;
    }
  }
  return std::nullopt;
}

Region footprint(const Entry& part) {
  return part.word == Word::wing ? stroked(part.points, part.numbers[0]) : Region{clockwise(part.points)};
}

/// Adds a landmark's clearing: its footprint with courts and narrow bays filled in, and a forecourt all round.
void keep_clear(Plan& plan, const std::vector<Entry>& parts) {
  constexpr float kWidestBayM = 100;
  Region built;
  for (const Entry& part : parts) {
    if (part.word != Word::line) append(built, footprint(part));
  }
  for (const Line& ring : grown(grown(merged(built), kWidestBayM / 2), kForecourtM - kWidestBayM / 2)) {
    if (geo::signed_area(ring) > 0) plan.clearings.push_back({ring, geo::bounds(ring)});
  }
}

void raise(Plan& plan, const Entry& landmark, std::vector<Entry> parts, float height_m) {
  Line corners;
  for (const Entry& part : parts) {
    if (part.word == Word::line || part.word == Word::court) continue;
    for (const Line& ring : footprint(part)) corners.insert(corners.end(), ring.begin(), ring.end());
  }
  Line hull = geo::convex_hull(corners);
  if (hull.size() < 3) {
    throw BakeError(plan.script.about(landmark.line_number,
                                      "this landmark has no plan. Follow it with a line such as: "
                                      "hall box -40/-15 40/15."));
  }
  const auto move = least_move(plan, hull, landmark.word == Word::station);
  if (!move) {
    plan.survey.warnings.push_back(plan.script.about(
        landmark.line_number, fmt::format("{} has no room within {} m. Move it, or the street or landmark in its way",
                                          landmark.name.empty() ? "this landmark" : landmark.name, kFarthestMoveM)));
  }
  for (Entry& part : parts) part.points = moved(std::move(part.points), move.value_or(Vec2{}));
  keep_clear(plan, parts);
  if (!landmark.name.empty()) {
    plan.add_way(moved(placed(landmark, {{0, 0}, {1, 0}}), move.value_or(Vec2{})),
                 {{"building:part", "site"}, {"model", landmark.name}});
  }

  // Later parts stand over earlier ones, so they are taken first and cut out of the rest.
  struct Roof {
    Region region;
    Tags tags;
  };
  std::vector<Roof> roofs;
  Region taken;
  Region body;
  for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
    if (part->word == Word::line) {
      plan.add_way(part->points, {{"building:part", "ornament"}});
    } else if (part->word == Word::hall || part->word == Word::wing) {
      append(body, without(footprint(*part), taken));
    } else {
      if (part->word != Word::court) {
        Roof& roof = roofs.emplace_back(
            Roof{without(footprint(*part), taken), {{"height", fmt::format("{}", part->numbers[0])}}});
        if (landmark.word == Word::church) roof.tags.add("tower:type", "bell_tower");
        if (landmark.word == Word::station) roof.tags.add("roof:material", "glass");
        part->word == Word::dome ? roof.tags.add("roof:shape", "dome") : roof.tags.add("man_made", "tower");
      }
      append(taken, footprint(*part));
    }
  }
  roofs.push_back({merged(body), {{"height", fmt::format("{}", height_m)}}});
  const size_t first = plan.survey.areas.size();
  for (Roof& roof : roofs) {
    roof.tags.add("building", "palace");
    std::erase_if(roof.region, [](const Line& ring) { return std::abs(geo::signed_area(ring)) < 6; });
    plan.add_area(roof.region, roof.tags);
  }
  const auto areas = std::span(plan.survey.areas).subspan(first);
  const auto largest = std::ranges::max_element(areas, {}, [](const SurveyArea& area) { return area_m2(area.rings); });
  if (largest == areas.end() || landmark.name.empty()) return;
  largest->tags.add("name", landmark.name);
  if (landmark.word == Word::landmark) largest->tags.add("tourism", "attraction");
  if (landmark.word == Word::church) largest->tags.add("amenity", "place_of_worship");
  if (landmark.word == Word::station) largest->tags.add("railway", "station");
}

}  // namespace

void raise_landmarks(Plan& plan) {
  for (const Entry* entry : plan.script.all({Word::landmark})) raise(plan, *entry, entry->parts, entry->numbers[0]);
  for (const Entry* entry : plan.script.all({Word::station})) raise(plan, *entry, station_parts(*entry), 26);
  for (const Entry* entry : plan.script.all({Word::church})) raise(plan, *entry, church_parts(*entry), 28);
}

}  // namespace parisians::bake::sketch
