#include "inference.hpp"

#include "geometry/region.hpp"
#include "osm/tagging.hpp"
#include "parisians/base/thread_pool.hpp"
#include "sketch/houses.hpp"

namespace parisians::bake {

using city::FeatureKind;
using city::StreetClass;
using city::StreetEdge;
using geo::Line;
using geo::Vec2;

namespace {

/// The usual width of a street from wall to wall, by StreetClass.
constexpr std::array<float, 10> kRoomM{30, 23, 19, 15, 11.5F, 6, 8, 4, 4.5F, 4};

Region frame_of(const Survey& survey, float margin_m) {
  return {geo::rectangle(survey.about.extent.box().grown(margin_m))};
}

template <class Wanted>
Region streets_of(const Survey& survey, Wanted&& wanted) {
  Region streets;
  for (const SurveyWay& way : survey.ways) {
    const auto street = street_of(way.tags);
    if (street && !street->is(StreetEdge::kTunnel) && wanted(*street))
      append(streets, stroked(way.line, std::max(kRoomM.at(static_cast<size_t>(street->kind)), street->width_m + 4)));
  }
  return streets;
}

template <class Wanted>
Region areas_of(const Survey& survey, Wanted&& wanted) {
  Region areas;
  for (const SurveyArea& area : survey.areas) {
    if (const auto kind = area_kind(area.tags); kind && wanted(*kind)) append(areas, alternated(area.rings));
  }
  return areas;
}

/// Morphological opening: `region` less every part narrower than twice `half_m`.
Region opened(const Region& region, float half_m) { return common(region, grown(grown(region, -half_m), half_m)); }

bool cross(const Line& a, const Line& b) {
  if (!geo::bounds(a).touches(geo::bounds(b))) return false;
  for (size_t i = 1; i < a.size(); ++i) {
    for (size_t j = 1; j < b.size(); ++j) {
      if (meet(a[i - 1], a[i], b[j - 1], b[j])) return true;
    }
  }
  return false;
}

Vec2 middle_of(const Line& line) { return geo::pose_along(line, geo::length(line) / 2).at; }

/// The river centre lines that no water area covers.
std::vector<const SurveyWay*> bare_rivers(const Survey& survey) {
  std::vector<const SurveyWay*> rivers;
  for (const SurveyWay& way : survey.ways) {
    if (way.tags["waterway"] == "river" && !is_hidden(way.tags) && !is_dry(way.tags) && !way.tags.has("width"))
      rivers.push_back(&way);
  }
  if (rivers.empty()) return rivers;
  const Region water = areas_of(survey, [](FeatureKind kind) { return kind == FeatureKind::water; });
  std::erase_if(rivers, [&](const SurveyWay* river) {
    return std::ranges::any_of(river->line, [&](Vec2 at) { return covers(water, at); }) ||
           covers(water, middle_of(river->line));
  });
  return rivers;
}

}  // namespace

void infer_rivers(Survey& survey) {
  const std::vector<const SurveyWay*> rivers = bare_rivers(survey);
  std::vector<float> spans_m;
  for (const SurveyWay& way : survey.ways) {
    const auto is_crossed = [&](const SurveyWay* river) { return cross(way.line, river->line); };
    if (way.tags.has("bridge") && street_of(way.tags) && std::ranges::any_of(rivers, is_crossed))
      spans_m.push_back(geo::length(way.line));
  }
  std::sort(spans_m.begin(), spans_m.end());
  if (spans_m.empty() || spans_m[spans_m.size() / 2] < 40) return;
  const float usual_m = std::min(spans_m[spans_m.size() / 2], 400.0F);
  const float longest_m = std::min(spans_m.back(), 400.0F);

  Region taken = streets_of(survey, [](const StreetEdge& street) { return !street.is(StreetEdge::kBridge); });
  append(taken,
         areas_of(survey, [](FeatureKind kind) { return kind != FeatureKind::water && kind != FeatureKind::pier; }));
  // A tagged point stands on land, unless it is on a bridge.
  Region sights;
  for (const SurveyPoint& point : survey.points) sights.push_back(geo::circle(point.at, 11, 8));
  append(
      taken,
      without(sights,
              grown(streets_of(survey, [](const StreetEdge& street) { return street.is(StreetEdge::kBridge); }), 20)));
  // Data is incomplete along the edge of a cut extract, and the inferred water would leak all round that margin.
  constexpr float kFrayM = 35;
  const Region sound = frame_of(survey, -kFrayM);
  Region band;
  for (const SurveyWay* river : rivers) append(band, stroked(river->line, 0.8F * usual_m));
  size_t found = 0;
  for (Region& room : pieces(opened(without(sound, taken), 8))) {
    if (common(room, band).empty()) continue;
    // Space between quays is all water. Where it opens into fields or the blank edge of the data, only `band` is.
    const Region fields = opened(room, 0.7F * longest_m);
    for (Region& water : pieces(opened(without(room, without(fields, band)), 12))) {
      if (area_m2(common(water, band)) < 100) continue;
      std::erase_if(water, [](const Line& ring) { return std::abs(geo::signed_area(ring)) < 1500; });  // Moored boats.
      for (const Region& mouth : pieces(without(water, frame_of(survey, -kFrayM - 1))))
        append(water, without(grown(mouth, 2 * kFrayM), sound));
      water = without(merged(water), without(taken, sound));
      survey.areas.push_back({std::move(water), {{"natural", "water"}}});
      ++found;
    }
  }
  if (found > 0)
    survey.warnings.emplace_back(
        "a river has only its centre line, so its banks are guessed from the quays and bridges");
}

void infer_houses(Survey& survey) {
  double streets_m = 0;
  Line path_samples;
  constexpr float kSampleM = 10;
  for (const SurveyWay& way : survey.ways) {
    const auto street = street_of(way.tags);
    if (!street || !street->walkable()) continue;
    const float length_m = geo::length(way.line);
    streets_m += has_carriageway(street->kind) ? length_m : 0;
    const bool is_path = street->kind == StreetClass::path && street->flags == 0;
    for (int i = 0; is_path && i < std::min(geo::round_int(length_m / kSampleM), 1000); ++i)
      path_samples.push_back(geo::pose_along(way.line, (static_cast<float>(i) + 0.5F) * kSampleM).at);
  }
  // Even the sparsest village has a house per 100 m of street, so a map with under one per kilometre lacks them.
  const auto is_building = [](const SurveyArea& area) { return area.tags.has("building"); };
  if (streets_m < 3000 || static_cast<double>(std::ranges::count_if(survey.areas, is_building)) > streets_m / 1000)
    return;

  const auto bounds_a_block = [](const StreetEdge& street) {
    return street.kind <= StreetClass::pedestrian && !street.is(StreetEdge::kBridge);
  };
  const std::vector<Region> blocks = pieces(without(frame_of(survey, 60), streets_of(survey, bounds_a_block)));
  Region taken = streets_of(survey, [&](const StreetEdge& street) { return !bounds_a_block(street); });
  append(taken, areas_of(survey, [](FeatureKind) { return true; }));
  for (const SurveyWay& way : survey.ways) {
    if (const auto line = line_traits(way.tags)) append(taken, stroked(way.line, line->size_m + 8));
  }
  std::vector<geo::Box> boxes;
  boxes.reserve(taken.size());
  for (const Line& ring : taken) boxes.push_back(geo::bounds(ring));

  std::vector<std::vector<SurveyArea>> of_block(blocks.size());
  base::ThreadPool().for_each(blocks.size(), 16, [&](size_t number) {
    const Region& block = blocks[number];
    const geo::Box box = bounds(block);
    const float size_m2 = area_m2(block);
    if (size_m2 < 150 || size_m2 > 400000) return;
    Region near;
    for (size_t i = 0; i < taken.size(); ++i) {
      if (boxes[i].touches(box)) near.push_back(taken[i]);
    }
    const Region inner = grown(block, -8);
    const auto samples =
        std::ranges::count_if(path_samples, [&](Vec2 at) { return box.contains(at) && covers(inner, at); });
    if (samples > 8 && static_cast<float>(samples) * kSampleM > size_m2 / 55) {
      of_block[number].push_back({opened(block, 3), {{"leisure", "park"}}});
      return;
    }
    // Anything much larger than a town block is a river, a rail yard or fields.
    if (size_m2 > 80000) return;
    base::Random random(1, number);
    for (const Region& plot : pieces(opened(without(block, near), 4.5F))) {
      if (plot.size() == 1 && area_m2(plot) > 130)
        sketch::build_houses(plot.front(), {.frontage_m = 18}, random, of_block[number]);
    }
  });
  for (std::vector<SurveyArea>& areas : of_block) std::ranges::move(areas, std::back_inserter(survey.areas));
}

}  // namespace parisians::bake
