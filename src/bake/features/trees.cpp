#include "trees.hpp"

#include "land.hpp"
#include "parisians/base/random.hpp"

namespace parisians::bake {

using city::FeatureKind;
using city::Ground;
using geo::Vec2;

namespace {

constexpr uint8_t kFir = city::Traits::kEvergreen | city::Traits::kConifer;

class Nursery {
 public:
  Nursery(const city::GroundMap& ground, const geo::Box& area, double latitude)
      : ground_(ground),
        conifers_(0.04F + 0.5F * geo::smoothstep(52, 62, static_cast<float>(std::abs(latitude)))),
        plots_(geo::Grid::over(area, 4)),
        taken_(plots_.cells()),
        districts_(geo::Grid::over(area, 80)),
        surveyed_(districts_.cells()) {}

  void add_mapped(Vec2 at, uint8_t flags) {
    districts_.for_cells(geo::Box::around(at, 20), [&](size_t cell) { surveyed_[cell] = true; });
    add(at, random_.between(5.5F, 8), 0, flags);
  }

  void keep_clear(geo::LineView track) {
    constexpr float kStepM = 2;
    const float length_m = std::min(geo::length(track), 20e3F);
    for (int step = 0; static_cast<float>(step) * kStepM < length_m; ++step)
      take(geo::pose_along(track, static_cast<float>(step) * kStepM).at);
  }

  void plant_avenue(const city::StreetEdge& edge, geo::LineView line, bool keeps_left) {
    constexpr float kSpacingM = 11;
    constexpr float kLeastPavementM = 4.4F;
    const int count = static_cast<int>((edge.length_m - 12) / kSpacingM);
    for (const float side : {-1.0F, 1.0F}) {
      if ((side < 0 ? edge.left_pavement_m : edge.right_pavement_m) < kLeastPavementM) continue;
      const geo::Pose middle = pose_along(line, edge.length_m / 2);
      const Vec2 outward = right_of(middle.forward) * side;
      // A lesser street has trees only where it is a quay.
      if (edge.kind > city::StreetClass::tertiary &&
          !backs_on_river({middle.at + outward * (edge.width_m / 2), outward}))
        continue;
      // A row round the island of a roundabout would hide its monument.
      if (edge.is(city::StreetEdge::kRoundabout) && (side > 0) == keeps_left) continue;
      for (int i = 0; i < count; ++i) {
        const geo::Pose pose =
            pose_along(line, edge.length_m / 2 + (static_cast<float>(2 * i - count + 1) / 2) * kSpacingM);
        const Vec2 at = pose.at + right_of(pose.forward) * (side * (edge.width_m / 2 + 1.2F));
        if (has_room(at, {Ground::pavement},
                     {Ground::pavement, Ground::carriageway, Ground::open, Ground::path, Ground::park, Ground::square},
                     2.8F) &&
            !backs_on_open_square({at, right_of(pose.forward) * side})) {
          add(at, random_.between(4.2F, 5.2F), 1, 0);
        }
      }
    }
  }

  /// Woods are planted all over. Parks get trees beside their paths and in scattered groves, which leaves lawns.
  /// What is mapped as a lawn stays open, and a park whose woods are mapped needs no groves.
  void plant_green(const city::Shape& green, const geo::Box& area, const AreaLookup& lawns, bool has_woods) {
    constexpr city::GroundSet kGreen{Ground::park, Ground::forest};
    const bool is_wood = green.kind == FeatureKind::forest;
    const float spacing_m = is_wood ? 9 : 7.5F;
    const geo::Box box = green.box();
    const geo::Grid plots = geo::Grid::over(area, spacing_m);
    plots.for_cells(box, [&](size_t plot) {
      const size_t row = plot / plots.columns;
      const Vec2 corner{static_cast<float>(plot % plots.columns), static_cast<float>(row)};
      const Vec2 at =
          plots.origin + (corner + Vec2{random_.between(0.1F, 0.9F), random_.between(0.1F, 0.9F)}) * spacing_m;
      if (!has_room(at, kGreen, {Ground::park, Ground::forest, Ground::path, Ground::pavement, Ground::square}, 2.5F))
        return;
      const bool in_grove =
          base::mix(districts_.cell(at * 0.999F + Vec2{random_.bell(), random_.bell()} * 12)) % 3 == 0;
      const bool by_path = !has_room(at, kGreen, kGreen, 6);
      const float in_park = has_woods ? (by_path ? 0.2F : 0.03F) : (in_grove ? 0.7F : (by_path ? 0.5F : 0.05F));
      const float share = is_wood ? 0.95F : in_park * (lawns.at(at) ? 0.03F : 1);
      if (!random_.chance(share) || !covers(green, at)) return;
      const bool is_conifer = green.flags == 0 && base::Random(plot).chance(conifers_ * (is_wood ? 1 : 0.5));
      add(at, random_.between(5.5F, is_wood ? 11.5F : 9), 0, is_conifer ? kFir : green.flags);
    });
  }

  std::vector<city::Shape> trees;

 private:
  [[nodiscard]] bool has_room(Vec2 at, city::GroundSet soil, city::GroundSet around, float radius_m) const {
    if (!soil.has(ground_.at(at)) || taken_[plots_.cell(at)] || surveyed_[districts_.cell(at)]) return false;
    const auto steps = {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}};
    return std::all_of(steps.begin(), steps.end(),
                       [&](Vec2 step) { return around.has(ground_.at(at + step * radius_m)); });
  }

  /// A river is told from a fountain by its width.
  [[nodiscard]] bool backs_on_river(geo::Pose outward) const {
    return ground_.at(outward.at + outward.forward * 17) == Ground::water &&
           ground_.at(outward.at + outward.forward * 38) == Ground::water;
  }

  /// Whether there is only paving behind a pavement. Trees there would stand about on a square or a traffic island.
  [[nodiscard]] bool backs_on_open_square(geo::Pose outward) const {
    constexpr city::GroundSet kFrontage{Ground::building, Ground::wall, Ground::park, Ground::forest};
    const auto behind = [&](float away_m) { return ground_.at(outward.at + outward.forward * away_m); };
    return !backs_on_river(outward) &&
           std::ranges::none_of(std::array{4.0F, 8.0F, 12.0F, 17.0F, 23.0F, 30.0F, 38.0F},
                                [&](float away_m) { return kFrontage.has(behind(away_m)); });
  }

  void take(Vec2 at) {
    plots_.for_cells(geo::Box::around(at, 1.5F), [&](size_t plot) { taken_[plot] = true; });
  }

  void add(Vec2 at, float crown_m, uint8_t rank, uint8_t flags) {
    take(at);
    trees.push_back({{.kind = FeatureKind::tree, .rank = rank, .flags = flags, .size_m = crown_m}, {{at}}});
  }

  const city::GroundMap& ground_;
  float conifers_;  ///< Their share of a wood whose tags name no evergreens. It is greater toward the poles.
  base::Random random_{1};
  geo::Grid plots_;
  std::vector<bool> taken_;
  geo::Grid districts_;
  std::vector<bool> surveyed_;
};

}  // namespace

uint8_t leaf_flags_of(const Tags& tags) {
  const uint8_t shape = tags["leaf_type"] == "needleleaved" ? city::Traits::kConifer : 0;
  const bool keeps_leaves =
      tags.is("leaf_cycle", {"evergreen", "semi_evergreen"}) || (shape != 0 && tags["leaf_cycle"] != "deciduous");
  return keeps_leaves ? shape | city::Traits::kEvergreen : shape;
}

std::vector<city::Shape> plant_trees(const Survey& survey, const StreetGraph& graph,
                                     std::span<const city::Shape> shapes, const city::GroundMap& ground) {
  const geo::Box area = survey.about.extent.box();
  Nursery nursery(ground, area, survey.about.centre.lat);
  for (const SurveyPoint& point : survey.points) {
    if (point.tags["natural"] == "tree") nursery.add_mapped(point.at, leaf_flags_of(point.tags));
  }
  for (const city::Shape& shape : shapes) {
    if (shape.kind == FeatureKind::tramway || (shape.kind == FeatureKind::railway && shape.layer > 0))
      nursery.keep_clear(shape.rings[0]);
  }
  for (const city::StreetEdge& edge : graph.edges) {
    if (edge.walkable() && edge.kind <= city::StreetClass::residential && !edge.is(city::StreetEdge::kBridge)) {
      nursery.plant_avenue(edge, graph.view().line(edge), graph.keeps_left);
    }
  }
  const AreaLookup lawns(shapes, FeatureKind::lawn, area);
  const AreaLookup parks(shapes, FeatureKind::park, area);
  std::vector<float> woods_m2(shapes.size());
  for (const city::Shape& wood : shapes) {
    if (wood.kind != FeatureKind::forest) continue;
    if (const auto park = parks.at(geo::centroid(wood.rings[0]))) woods_m2[*park] += area_m2(wood);
  }
  for (size_t i = 0; i < shapes.size(); ++i) {
    const city::Shape& shape = shapes[i];
    if (shape.kind == FeatureKind::forest || shape.kind == FeatureKind::park || shape.kind == FeatureKind::cemetery) {
      nursery.plant_green(shape, area, lawns, woods_m2[i] > 0.15F * area_m2(shape));
    }
  }
  // From north to south, so that each crown is drawn over the one behind it.
  std::stable_sort(nursery.trees.begin(), nursery.trees.end(),
                   [](const city::Shape& a, const city::Shape& b) { return a.rings[0][0].y < b.rings[0][0].y; });
  return std::move(nursery.trees);
}

}  // namespace parisians::bake
