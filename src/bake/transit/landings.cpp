#include "landings.hpp"

namespace parisians::bake {

using city::FeatureKind;
using city::PathStep;
using geo::Line;
using geo::Vec2;

namespace {

/// The pontoon lies this far off the quay, clear of the wall that a theme in relief draws over the water.
constexpr float kGangwayM = 3;
constexpr float kPontoonM = 2.5F;
/// The water between a boat and its pontoon, which is wider than either's outline and side.
constexpr float kFenderM = 0.9F;
/// A boat is alongside within the first of these of its berth, and back in its lane by the second.
constexpr int kAlongsideSteps = 8;
constexpr int kApproachSteps = 42;

template <class Wanted>
SegmentLookup outlines_of(std::span<const city::Shape> shapes, const geo::Box& area, Wanted is_wanted) {
  std::vector<Segment> segments;
  for (const city::Shape& shape : shapes) {
    if (!is_wanted(shape)) continue;
    for (const Line& ring : shape.rings) add_segments(ring, is_area(shape.kind), 0, area, segments);
  }
  return {std::move(segments), area};
}

size_t round_ring(const Line& ring, size_t step, int further) {
  return static_cast<size_t>(static_cast<int>(step + 4 * ring.size()) + further) % ring.size();
}

geo::Pose pose_in(const Line& ring, size_t step) {
  return {ring[step], unit(ring[round_ring(ring, step, 3)] - ring[round_ring(ring, step, -3)])};
}

float nearness_of(int steps_away) {
  return geo::smoothstep(kApproachSteps, kAlongsideSteps, static_cast<float>(std::abs(steps_away)));
}

float shift_of(float quay_m, float beam_m) { return quay_m - kGangwayM - kPontoonM - beam_m / 2 - kFenderM; }

city::Shape pontoon_at(geo::Pose boat, float beam_m, float length_m) {
  const auto at = [&](float ahead_m, float out_m) {
    return boat.at + boat.forward * ahead_m + right_of(boat.forward) * (beam_m / 2 + kFenderM + out_m);
  };
  const float half_m = 0.36F * length_m;
  const float quay_m = kPontoonM + kGangwayM + 0.6F;
  return {{.kind = FeatureKind::pier, .rank = static_cast<uint8_t>(city::PierKind::pontoon)},
          {{at(-half_m, 0), at(half_m, 0), at(half_m, kPontoonM), at(0.8F, kPontoonM), at(0.8F, quay_m),
            at(-0.8F, quay_m), at(-0.8F, kPontoonM), at(-half_m, kPontoonM)}}};
}

}  // namespace

LandingFinder::LandingFinder(const WaterChart& chart, std::span<const city::Shape> shapes, const geo::Box& area,
                             std::span<const SurveyPoint* const> terminals)
    : chart_(chart),
      terminals_(terminals),
      banks_(outlines_of(shapes, area, [](const city::Shape& shape) { return shape.kind == FeatureKind::bank; })),
      hazards_(outlines_of(shapes, area, [](const city::Shape& shape) {
        return shape.kind == FeatureKind::deck || shape.kind == FeatureKind::pier ||
               (shape.kind == FeatureKind::railway && shape.layer > 0);
      })) {}

std::optional<LandingFinder::Berth> LandingFinder::berth_at(const Line& ring, size_t step, float beam_m) const {
  constexpr float kFarthestQuayM = 55;
  constexpr float kClearOfHazardsM = 32;
  const auto [at, forward] = pose_in(ring, step);
  const float quay_m = banks_.ray(at, right_of(forward), kFarthestQuayM);
  if (quay_m >= kFarthestQuayM || shift_of(quay_m, beam_m) < 0) return std::nullopt;
  for (int away = -kApproachSteps; away <= kApproachSteps; away += 2) {
    const geo::Pose pose = pose_in(ring, round_ring(ring, step, away));
    const bool is_alongside = std::abs(away) <= kAlongsideSteps;
    if (dot(pose.forward, forward) < (is_alongside ? 0.995F : 0.85F) ||
        (is_alongside && std::abs(banks_.ray(pose.at, right_of(forward), kFarthestQuayM) - quay_m) > 1.6F) ||
        chart_.clearance_at(pose.at + right_of(pose.forward) * (shift_of(quay_m, beam_m) * nearness_of(away))) <
            beam_m / 2 + 1.5F)
      return std::nullopt;
  }
  const Vec2 quay = at + right_of(forward) * quay_m;
  bool is_clear = true;
  hazards_.near(geo::Box::around(quay, kClearOfHazardsM), [&](const Segment& hazard) {
    is_clear = is_clear && distance(geo::nearest_on_segment(hazard.a, hazard.b, quay), quay) > kClearOfHazardsM;
  });
  constexpr float kMappedWorthM = 5000;
  return is_clear ? std::optional(Berth{step, quay_m, name_near(terminals_, quay, 100) ? -kMappedWorthM : 0})
                  : std::nullopt;
}

void LandingFinder::lay_circuit(ServiceDraft& draft, const Line& ring, size_t most, Vec2 near) const {
  constexpr float kLeastApartM = 600;
  const float beam_m = city::spec_of(draft.craft).width_m;
  std::vector<Berth> candidates;
  for (size_t step = 0; most > 0 && step < ring.size(); step += 4) {
    if (const auto berth = berth_at(ring, step, beam_m))
      candidates.push_back({step, berth->quay_m, berth->cost + distance(ring[step], near)});
  }
  std::ranges::stable_sort(candidates, {}, &Berth::cost);
  Line bent = ring;
  Line moorings;
  for (const Berth& berth : candidates) {
    const auto is_too_near = [&](Vec2 other) { return distance(other, ring[berth.step]) < kLeastApartM; };
    if (moorings.size() == most || std::ranges::any_of(moorings, is_too_near)) continue;
    for (int away = -kApproachSteps; away <= kApproachSteps; ++away) {
      const size_t step = round_ring(ring, berth.step, away);
      bent[step] += right_of(pose_in(ring, step).forward) * (shift_of(berth.quay_m, beam_m) * nearness_of(away));
    }
    moorings.push_back(bent[berth.step]);
  }
  const auto step_of = [&](Vec2 at) {
    return std::ranges::min_element(bent, {}, [&](Vec2 point) { return distance(point, at); });
  };
  if (!moorings.empty()) std::rotate(bent.begin(), step_of(moorings.front()), bent.end());
  bent.push_back(bent.front());
  const float stretch = geo::length(bent) / (PathStep::kStepM * std::round(geo::length(bent) / PathStep::kStepM));
  // The ring is scaled for the spacing and back again, so that it closes on a whole step.
  for (Vec2& at : bent) at = at / stretch;
  bent = evenly_spaced(bent);
  for (Vec2& at : bent) at = at * stretch;
  if (distance(bent.back(), bent.front()) < PathStep::kStepM / 2) bent.pop_back();

  const int overlap = geo::round_int(draft.length_m() / PathStep::kStepM);
  for (int step = -overlap; step <= static_cast<int>(bent.size()) + overlap; ++step)
    draft.steps.push_back({bent[round_ring(bent, 0, step)]});
  draft.is_circuit = true;
  constexpr float kDwellS = 30;
  for (const Vec2 mooring : moorings) {
    const float along_m = PathStep::kStepM * static_cast<float>(overlap + (step_of(mooring) - bent.begin()));
    draft.calls.push_back({along_m, kDwellS, name_near(terminals_, mooring, 120).value_or("")});
    draft.pontoons.push_back(pontoon_at(draft.path().body_at(along_m, draft.length_m()), beam_m, draft.length_m()));
  }
  if (moorings.empty()) return;
  std::ranges::sort(draft.calls, {}, &CallDraft::along_m);
  draft.calls.push_back(draft.calls.front());
  draft.calls.back().along_m += PathStep::kStepM * static_cast<float>(bent.size());
}

}  // namespace parisians::bake
