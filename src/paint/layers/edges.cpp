#include "edges.hpp"

namespace parisians::paint {

using city::Feature;
using geo::Vec2;

std::vector<geo::Line> runs_beside(const TileContext& context, geo::LineView line, float right_m, float least_m,
                                   const std::function<bool(Vec2, Vec2)>& holds) {
  constexpr float kStepM = 0.75F;
  const geo::Line edge = geo::offset(line, right_m);
  // A run is followed for `least_m` past the canvas, so that neighbouring tiles agree on whether it is long enough.
  const geo::Box near = context.box_m(context.px(8 + least_m));
  std::vector<geo::Line> runs;
  bool is_in_run = false;
  for (size_t i = 1; i < edge.size(); ++i) {
    const Vec2 outward = right_of(unit(edge[i] - edge[i - 1])) * std::copysign(1.0F, right_m);
    const int steps = std::max(1, geo::ceil_int(distance(edge[i - 1], edge[i]) / kStepM));
    for (int step = i == 1 ? 0 : 1; step <= steps; ++step) {
      const Vec2 at = lerp(edge[i - 1], edge[i], static_cast<float>(step) / static_cast<float>(steps));
      const bool goes_on = near.contains(at) && holds(at, outward);
      if (goes_on && !is_in_run) runs.emplace_back();
      if (goes_on) runs.back().push_back(context.to_px(at));
      is_in_run = goes_on;
    }
  }
  std::erase_if(runs, [&](const geo::Line& run) { return run.size() < 2 || geo::length(run) < context.px(least_m); });
  return runs;
}

std::vector<const Feature*> neighbours_of(const TileContext& context, const Feature& feature,
                                          std::initializer_list<city::FeatureKind> kinds, float within_m) {
  std::vector<const Feature*> neighbours;
  for (const city::FeatureKind kind : kinds) {
    std::ranges::copy_if(context.of(kind), std::back_inserter(neighbours), [&](const Feature* other) {
      return other != &feature && other->layer == feature.layer && other->box.touches(feature.box.grown(within_m));
    });
  }
  return neighbours;
}

bool is_within(const TileContext& context, std::span<const Feature* const> lines, Vec2 at, float inset_m) {
  return std::ranges::any_of(lines, [&](const Feature* line) {
    return line->box.contains(at) &&
           geo::distance_to_line(context.features->ring(*line), at) < line->size_m / 2 - inset_m;
  });
}

}  // namespace parisians::paint
