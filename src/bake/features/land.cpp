#include "land.hpp"

#include <map>

#include "buildings/building_tags.hpp"
#include "geometry/region.hpp"
#include "osm/tagging.hpp"
#include "trees.hpp"

namespace parisians::bake {

using city::FeatureKind;
using city::Shape;
using city::Traits;
using geo::Line;
using geo::Vec2;

namespace {

/// Drops empty rings, puts the largest first, and turns outer rings clockwise and holes the other way.
void orient(std::vector<Line>& rings) {
  for (Line& ring : rings) {
    ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
    if (ring.size() > 1 && ring.front() == ring.back()) ring.pop_back();
  }
  const auto size = [](const Line& ring) { return std::abs(geo::signed_area(ring)); };
  std::erase_if(rings, [&](const Line& ring) { return size(ring) < 0.5F; });
  std::stable_sort(rings.begin(), rings.end(), [&](const Line& a, const Line& b) { return size(a) > size(b); });
  for (auto ring = rings.begin(); ring != rings.end(); ++ring) {
    if (geo::signed_area(*ring) < 0) std::reverse(ring->begin(), ring->end());
    // Probe just inside the ring and not on it, because a hole may touch its outer ring.
    const Vec2 probe = lerp((*ring)[0], (*ring)[1], 0.5F) + right_of(unit((*ring)[1] - (*ring)[0])) * 0.05F;
    const auto depth =
        std::count_if(rings.begin(), ring, [&](const Line& outer) { return geo::encloses(outer, probe); });
    if (depth % 2 == 1) std::reverse(ring->begin(), ring->end());
    // Start each ring at its westmost point, so that the picture does not depend on the order of a file's ways.
    const auto west_of = [](Vec2 a, Vec2 b) { return std::pair(a.x, a.y) < std::pair(b.x, b.y); };
    std::rotate(ring->begin(), std::min_element(ring->begin(), ring->end(), west_of), ring->end());
  }
}

/// Whether a ring is a hole that is too long and thin to be an island. Where an extract has merged the pieces of a
/// river, such cracks are left between those that did not quite meet.
bool is_crack(const Line& ring) {
  constexpr float kLeastShoreM = 60;
  constexpr float kLeastMeanWidthM = 1.8F;
  const float shore_m = geo::length(ring) + distance(ring.back(), ring.front());
  const float hole_m2 = -geo::signed_area(ring);
  return hole_m2 > 0 && shore_m > kLeastShoreM && 2 * hole_m2 / shore_m < kLeastMeanWidthM;
}

void describe_building(const Tags& tags, Shape& building) {
  building.building = building_of(tags);
  const float height_m = tags.length_m("height").value_or(tags.number("building:levels").value_or(0) * city::kStoreyM);
  building.size_m = std::clamp(height_m, 0.0F, 900.0F);
  if (is_landmark(tags)) building.flags |= Traits::kLandmark;
  if (tags["roof:shape"] == "dome") building.flags |= Traits::kDome;
  if (tags.is("building", {"greenhouse", "train_station"}) || tags["man_made"] == "tower")
    building.flags |= Traits::kLattice;
}

/// Drops the centre lines of rivers that have a water area or are culverted. Sparse maps do not tag culverts, so a
/// river's whole line goes if enough of it lies in water areas or under buildings.
void drop_mapped_streams(std::vector<Shape>& land, const geo::Box& area) {
  constexpr int kSamples = 20;
  struct Tally {
    float length_m = 0;
    float in_water_m = 0;
    float under_houses_m = 0;
  };
  const AreaLookup water(land, FeatureKind::water, area);
  const AreaLookup buildings(land, FeatureKind::building, area);
  std::map<std::string, Tally> rivers;
  for (Shape& shape : land) {
    if (shape.kind != FeatureKind::stream) continue;
    if (shape.name.empty()) shape.name = std::to_string(rivers.size());
    Tally& river = rivers[shape.name];
    const float step_m = geo::length(shape.rings.front()) / kSamples;
    for (int i = 0; i < kSamples; ++i) {
      const Vec2 at = geo::pose_along(shape.rings.front(), step_m * (static_cast<float>(i) + 0.5F)).at;
      river.length_m += area.contains(at) ? step_m : 0;
      river.in_water_m += water.at(at) ? step_m : 0;
      river.under_houses_m += buildings.at(at) ? step_m : 0;
    }
  }
  std::erase_if(land, [&](const Shape& shape) {
    if (shape.kind != FeatureKind::stream) return false;
    const Tally& river = rivers[shape.name];
    return river.in_water_m > river.length_m / 3 || river.under_houses_m > river.length_m / 10;
  });
}

/// For each of `land` that is of one `kind`, the length of the ways that `counts(tags)` within it, in whole steps.
template <class Counts>
std::vector<float> way_lengths_m(std::span<const Shape> land, FeatureKind kind, const Survey& survey, float step_m,
                                 Counts counts) {
  std::vector<float> lengths_m(land.size());
  const AreaLookup areas(land, kind, survey.about.extent.box());
  for (const SurveyWay& way : survey.ways) {
    if (!counts(way.tags)) continue;
    const int steps = std::min(geo::round_int(geo::length(way.line) / step_m), 5000);
    for (int step = 0; step < steps; ++step) {
      const Vec2 at = geo::pose_along(way.line, (static_cast<float>(step) + 0.5F) * step_m).at;
      if (const auto found = areas.at(at)) lengths_m[*found] += step_m;
    }
  }
  return lengths_m;
}

/// Drops the outline of a vaulted canal, which sparse maps tag as a tunnel on its centre line alone. A culvert that
/// crosses a pond is too short beside the pond's shore to count.
void drop_vaulted_water(std::vector<Shape>& land, const Survey& survey) {
  constexpr float kStepM = 5;
  constexpr float kLeastShareOfShore = 0.42F;
  const auto vaulted_m = way_lengths_m(land, FeatureKind::water, survey, kStepM, [](const Tags& tags) {
    return tags.is("waterway", {"river", "canal"}) && is_hidden(tags);
  });
  for (size_t i = 0; i < land.size(); ++i) {
    if (vaulted_m[i] == 0) continue;
    const Line& shore = land[i].rings.front();
    if (vaulted_m[i] > kLeastShareOfShore * (geo::length(shore) + distance(shore.back(), shore.front())))
      land[i].rings.clear();
  }
  std::erase_if(land, [](const Shape& shape) { return shape.rings.empty(); });
}

/// A square is often mapped without holes for its gardens, so it lies under parks, unless it is itself in a larger one.
void rank_squares(std::vector<Shape>& land, const geo::Box& area) {
  const AreaLookup parks(land, FeatureKind::park, area);
  const AreaLookup cemeteries(land, FeatureKind::cemetery, area);
  for (Shape& square : land) {
    if (square.kind != FeatureKind::square) continue;
    const Line& ring = square.rings.front();
    const auto is_in_larger = [&](const AreaLookup& greens) {
      return std::ranges::any_of(std::array{geo::centroid(ring), ring.front(), ring[ring.size() / 2]}, [&](Vec2 at) {
        const auto green = greens.at(at);
        return green && area_m2(land[*green]) > area_m2(square);
      });
    };
    square.rank = is_in_larger(parks) || is_in_larger(cemeteries) ? 0 : 1;
  }
}

/// Drops underground buildings, such as stations and car parks, which sparse maps do not tag as such. An archway covers
/// only a little road, so a building whose footprint is largely road is taken to be underground. So is one
/// that a road crosses, if it is too low for an arch.
void drop_buried_buildings(std::vector<Shape>& land, const Survey& survey) {
  constexpr float kStepM = 4;
  constexpr float kRoadWidthM = 10;
  constexpr float kLowestArchM = 4.5F;
  const auto road_m = way_lengths_m(land, FeatureKind::building, survey, kStepM, [](const Tags& tags) {
    const auto street = street_of(tags);
    return street && street->kind <= city::StreetClass::residential && street->walkable() && !tags.has("tunnel") &&
           !tags.has("bridge") && !tags.has("covered");
  });
  for (size_t i = 0; i < land.size(); ++i) {
    const bool is_too_low = land[i].size_m > 0 && land[i].size_m < kLowestArchM && road_m[i] >= 2 * kStepM;
    if (is_too_low || (road_m[i] > 40 && road_m[i] * kRoadWidthM > 0.15F * area_m2(land[i]))) land[i].rings.clear();
  }
  std::erase_if(land, [](const Shape& shape) { return shape.rings.empty(); });
}

/// A point `out_m` outside the wall that starts at point `i`, `share` of the way along it.
Vec2 outside_wall(const Line& ring, size_t i, float share, float out_m) {
  const Vec2 next = ring[(i + 1) % ring.size()];
  return lerp(ring[i], next, share) - right_of(unit(next - ring[i])) * out_m;
}

}  // namespace

float area_m2(const Shape& area) {
  float total = 0;
  for (const Line& ring : area.rings) total += geo::signed_area(ring);
  return total;
}

std::vector<Shape> shape_land(Survey& survey, base::ThreadPool& pool) {
  std::vector<Shape> land;
  // Pages that are never touched cost nothing, whereas each move of a growing vector takes fresh ones.
  land.reserve(2 * survey.areas.size() + 6 * survey.ways.size());
  land.resize(survey.areas.size());
  pool.for_each(land.size(), 1024, [&](size_t number) {
    SurveyArea& area = survey.areas[number];
    const auto kind = area_kind(area.tags);
    orient(area.rings);
    if (!kind || area.rings.empty()) return;
    if (kind == FeatureKind::water) std::erase_if(area.rings, is_crack);
    Shape& shape = land[number] = {{.kind = *kind}, std::move(area.rings), std::string(area.tags["name"])};
    if (kind == FeatureKind::building || kind == FeatureKind::building_part) describe_building(area.tags, shape);
    if (kind == FeatureKind::forest) shape.flags = leaf_flags_of(area.tags);
    if (kind == FeatureKind::pier) shape.rank = static_cast<uint8_t>(pier_kind(area.tags));
    if (kind == FeatureKind::square && area.tags.has("bridge")) shape.kind = FeatureKind::pier;
    if (!place_kind(area.tags)) area.tags = {};
  });
  for (size_t number = 0; number < land.size(); ++number) {
    if (Tags& tags = survey.areas[number].tags; !land[number].rings.empty() && !tags.empty())
      survey.points.push_back({0, geo::centroid(land[number].rings.front()), std::move(tags)});
  }
  std::erase_if(land, [](const Shape& shape) { return shape.rings.empty(); });
  survey.areas = {};
  for (const SurveyWay& way : survey.ways) {
    if (const auto traits = line_traits(way.tags)) {
      const FeatureKind kind =
          traits->kind == FeatureKind::stream && is_dry(way.tags) ? FeatureKind::sand : traits->kind;
      if (!is_area(kind)) {
        land.push_back({*traits, {way.line}, std::string(way.tags["name"])});
      } else if (Region strip = stroked(way.line, traits->size_m); !strip.empty()) {
        land.push_back({{.kind = kind}, std::move(strip)});
        if (way.tags.is("aeroway", {"runway"})) land.push_back({{.kind = FeatureKind::runway_axis}, {way.line}});
      }
    }
    if (way.tags["building:part"] == "ornament") land.push_back({{.kind = FeatureKind::ornament}, {way.line}});
    if (way.tags["building:part"] == "site")
      land.push_back({{.kind = FeatureKind::model_site}, {way.line}, std::string(way.tags["model"])});
  }
  return land;
}

void settle_land(std::vector<Shape>& land, const Survey& survey) {
  rank_squares(land, survey.about.extent.box());
  drop_vaulted_water(land, survey);
  drop_mapped_streams(land, survey.about.extent.box());
  drop_buried_buildings(land, survey);
}

std::vector<Shape> find_banks(std::span<const Shape> land, const Obstacles& obstacles) {
  constexpr size_t kLongestBank = 24;  // Points. Short pieces keep a tile from loading the whole river.
  std::vector<Shape> banks;
  for (const Shape& water : land) {
    if (water.kind != FeatureKind::water) continue;
    const auto rank = static_cast<uint8_t>(area_m2(water) < 4000 ? 1 : 0);
    for (const Line& ring : water.rings) {
      bool joined = false;
      for (size_t i = 0; i < ring.size(); ++i) {
        const bool is_bank = !obstacles.water.at(outside_wall(ring, i, 0.5F, 0.7F));
        if (is_bank && !joined) banks.push_back({{.kind = FeatureKind::bank, .rank = rank}, {{ring[i]}}});
        if (is_bank) banks.back().rings[0].push_back(ring[(i + 1) % ring.size()]);
        joined = is_bank && banks.back().rings[0].size() < kLongestBank;
      }
    }
  }
  return banks;
}

void mark_party_walls(std::span<Shape> land, const AreaLookup& buildings, base::ThreadPool& pool) {
  pool.for_each(land.size(), 512, [&](size_t number) {
    Shape& building = land[number];
    if (building.kind != FeatureKind::building) return;
    for (const Line& ring : building.rings) {
      building.party_walls.reserve(building.party_walls.size() + ring.size());
      for (size_t i = 0; i < ring.size(); ++i) {
        const auto neighbour = buildings.at(outside_wall(ring, i, 0.5F, 0.7F));
        // A dome or a tower rises above the neighbouring roofs, so it has no party walls.
        const bool rises = building.is(Traits::kDome) || building.is(Traits::kLattice);
        building.party_walls.push_back(neighbour && *neighbour != number && !rises ? 1 : 0);
      }
    }
  });
}

void mark_landmarks(const Survey& survey, std::span<Shape> land, const Obstacles& obstacles) {
  for (const SurveyPoint& point : survey.points) {
    if (!is_landmark(point.tags)) continue;
    const auto building = obstacles.buildings.at(point.at);
    const float least_m2 = point.tags["amenity"] == "place_of_worship" ? 500 : 900;
    if (!building || area_m2(land[*building]) <= least_m2) continue;
    land[*building].flags |= Traits::kLandmark;
    city::BuildingKind& kind = land[*building].building.kind;
    if (kind == city::BuildingKind::dwelling) kind = city::BuildingKind::monument;
    // A chapel within a palace or a hospital does not make a church of it.
    if (is_church(point.tags) && land[*building].rings.size() == 1 && area_m2(land[*building]) < 7000)
      kind = city::BuildingKind::church;
  }
}

}  // namespace parisians::bake
