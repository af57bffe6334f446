#include "surroundings.hpp"

namespace parisians::bake {

using city::FeatureKind;
using city::PathStep;
using city::Shape;
using geo::Vec2;

namespace {

SegmentLookup lines_that_cross(std::span<const Shape> shapes, const geo::Box& area) {
  std::vector<Segment> segments;
  for (uint32_t i = 0; i < shapes.size(); ++i) {
    const FeatureKind kind = shapes[i].kind;
    if (kind == FeatureKind::deck || kind == FeatureKind::grade_crossing || kind == FeatureKind::carriageway ||
        (kind == FeatureKind::railway && shapes[i].layer > 0))
      add_segments(shapes[i].rings.front(), false, i, area, segments);
  }
  return {std::move(segments), area};
}

geo::Pose pose_of(const ServiceDraft& draft, size_t step) {
  return {draft.steps[step].at, draft.path().body_at(PathStep::kStepM * static_cast<float>(step), 0).forward};
}

uint8_t highest_layer_about(const ServiceDraft& draft, size_t step) {
  constexpr size_t kSteps = 3;
  const size_t first = step - std::min(step, kSteps);
  const auto near = std::span(draft.steps).subspan(first, std::min(step + kSteps + 1, draft.steps.size()) - first);
  return std::ranges::max(near, {}, &PathStep::layer).layer;
}

}  // namespace

Surroundings::Surroundings(std::span<const Shape> shapes, const geo::Box& area)
    : shapes_(shapes),
      buildings_(shapes, FeatureKind::building, area),
      canopies_(shapes, FeatureKind::canopy, area),
      lines_(lines_that_cross(shapes, area)) {}

template <class Predicate>
bool Surroundings::is_on(FeatureKind kind, geo::Pose pose, float margin_m, Predicate holds) const {
  constexpr float kWidestHalfM = 20;
  bool found = false;
  lines_.near(geo::Box::around(pose.at, kWidestHalfM + margin_m), [&](const Segment& segment) {
    const Shape& line = shapes_[segment.owner];
    found = found ||
            (line.kind == kind &&
             distance(geo::nearest_on_segment(segment.a, segment.b, pose.at), pose.at) < line.size_m / 2 + margin_m &&
             holds(line, std::abs(dot(unit(segment.b - segment.a), pose.forward))));
  });
  return found;
}

void Surroundings::mark(ServiceDraft& draft) const {
  constexpr float kParallel = 0.94F;
  const bool floats = is_boat(draft.craft);
  const bool is_tram = draft.craft == city::Craft::tram;
  const auto always = [](const Shape& /*line*/, float /*cosine*/) { return true; };
  for (size_t i = 0; i < draft.steps.size(); ++i) {
    PathStep& step = draft.steps[i];
    if (step.is(PathStep::kHidden)) continue;
    const geo::Pose pose = pose_of(draft, i);
    // A tram that runs along a street's bridge is on it, whatever its own tags.
    if (is_tram && step.layer == 0 && is_on(FeatureKind::deck, pose, 0, [&](const Shape& deck, float cosine) {
          return deck.layer == 1 && cosine >= kParallel;
        }))
      step.layer = 1;
    const auto is_overhead = [&](const Shape& line, float cosine) {
      return line.layer > step.layer && (!is_tram || cosine < kParallel);
    };
    const float margin_m = floats ? 8 : (is_tram ? 0 : 2);
    // The next track's bridge may begin a little before a train's own, and is not over it. Nor is its own.
    const auto is_across = [&](const Shape& line, float cosine) {
      return is_overhead(line, cosine) && (floats || cosine < kParallel);
    };
    const auto is_flyover = [&](const Shape& line, float cosine) {
      return is_overhead(line, cosine) && line.layer > highest_layer_about(draft, i);
    };
    if (is_on(FeatureKind::deck, pose, margin_m, is_overhead) ||
        is_on(FeatureKind::railway, pose, margin_m, is_across) || is_on(FeatureKind::railway, pose, 0, is_flyover))
      step.flags |= PathStep::kUnderBridge;
    if (floats) continue;
    if (buildings_.at(step.at) || (!is_tram && canopies_.at(step.at))) step.flags |= PathStep::kRoofed;
    const bool is_shared = is_tram ? step.layer == 0 || is_on(FeatureKind::deck, pose, 2, always)
                                   : step.layer == 0 && is_on(FeatureKind::grade_crossing, pose, 2, always);
    if (is_shared) step.flags |= PathStep::kShared;
  }
}

void Surroundings::infer_stops(ServiceDraft& tram) const {
  constexpr float kUsualGapM = 480;
  constexpr float kDwellS = 16;
  const auto crosses = [](const Shape& /*line*/, float cosine) { return cosine < 0.8F; };
  std::vector<CallDraft> added;
  float clear_m = 0;
  float last_m = -kUsualGapM / 2;
  for (size_t i = 0; i < tram.steps.size(); ++i) {
    const bool is_clear = !tram.steps[i].is(PathStep::kHidden | PathStep::kUnderBridge | PathStep::kContested) &&
                          !is_on(FeatureKind::carriageway, pose_of(tram, i), 3, crosses);
    clear_m = is_clear ? clear_m + PathStep::kStepM : 0;
    const float along_m = PathStep::kStepM * static_cast<float>(i) - tram.length_m() / 2 - PathStep::kStepM;
    const auto is_near = [&](const CallDraft& call) { return std::abs(call.along_m - along_m) < kUsualGapM; };
    if (clear_m < tram.length_m() + 10 || along_m - last_m < kUsualGapM || std::ranges::any_of(tram.calls, is_near))
      continue;
    added.push_back({last_m = along_m, kDwellS, ""});
  }
  tram.calls.insert(tram.calls.end(), added.begin(), added.end());
  std::ranges::sort(tram.calls, {}, &CallDraft::along_m);
}

void mark_contested(std::span<ServiceDraft> trams, const geo::Box& area) {
  constexpr float kSameTrackM = 0.5F;
  constexpr float kClearM = 2.6F;
  // A car's ends and middle stand out by about this share of the sagitta of 10 m of track.
  constexpr float kSwingShare = 0.6F;
  constexpr float kMostSwingM = 0.6F;
  std::vector<Segment> segments;
  std::vector<PathStep> owners;
  for (ServiceDraft& tram : trams) {
    std::vector<PathStep>& steps = tram.steps;
    for (size_t i = 2; i + 2 < steps.size(); ++i) {
      const float sagitta_m = distance(steps[i].at, lerp(steps[i - 2].at, steps[i + 2].at, 0.5F));
      const auto swing_cm = static_cast<uint8_t>(100 * std::min(kSwingShare * sagitta_m, kMostSwingM));
      for (size_t j = i - 1; j <= i + 1; ++j) steps[j].swing_cm = std::max(steps[j].swing_cm, swing_cm);
    }
    for (size_t i = 1; i < steps.size(); ++i) {
      segments.push_back({steps[i - 1].at, steps[i].at, static_cast<uint32_t>(owners.size())});
      owners.push_back(steps[i - 1]);
    }
  }
  const SegmentLookup paths(std::move(segments), area);
  for (ServiceDraft& tram : trams) {
    for (size_t i = 0; i < tram.steps.size(); ++i) {
      const auto [at, forward] = pose_of(tram, i);
      bool is_contested = false;
      paths.near(geo::Box::around(at, kClearM + 2 * kMostSwingM), [&, at = at,
                                                                   forward = forward](const Segment& other) {
        const Vec2 off = geo::nearest_on_segment(other.a, other.b, at) - at;
        const bool is_same_way = dot(unit(other.b - other.a), forward) > 0.8F;
        // The next piece of the same track is near too, but straight ahead.
        const bool is_beside = std::abs(cross(forward, off)) > kSameTrackM + 0.15F * std::abs(dot(forward, off));
        const PathStep& theirs = owners[other.owner];
        const bool is_near = length(off) < kClearM + tram.steps[i].swing_m() + theirs.swing_m();
        is_contested = is_contested || (theirs.layer == tram.steps[i].layer && is_near && (!is_same_way || is_beside));
      });
      for (size_t j = i - std::min<size_t>(i, 2); is_contested && j <= std::min(i + 2, tram.steps.size() - 1); ++j)
        tram.steps[j].flags |= PathStep::kContested;
    }
  }
}

}  // namespace parisians::bake
