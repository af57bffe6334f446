#include "service_draft.hpp"

namespace parisians::bake {

using city::PathStep;
using geo::Vec2;

namespace {

std::vector<PathStep> unseen_beyond(const PathStep& end, Vec2 outward, float length_m) {
  std::vector<PathStep> steps;
  for (int i = 1; i <= geo::ceil_int(length_m / PathStep::kStepM) + 1; ++i)
    steps.push_back({end.at + outward * (PathStep::kStepM * static_cast<float>(i)), 0, end.layer, PathStep::kHidden});
  return steps;
}

}  // namespace

geo::Line evenly_spaced(geo::LineView line) {
  geo::Line points;
  float next_m = 0;
  for (size_t i = 1; i < line.size(); ++i) {
    const float span_m = distance(line[i - 1], line[i]);
    for (; next_m < span_m; next_m += PathStep::kStepM) points.push_back(lerp(line[i - 1], line[i], next_m / span_m));
    next_m -= span_m;
  }
  return points;
}

void ServiceDraft::add_steps(geo::LineView line) {
  for (const Vec2 at : line) steps.push_back({at});
}

void ServiceDraft::lead_in() {
  const auto lead = unseen_beyond(steps[0], unit(steps[0].at - steps[1].at), length_m());
  steps.insert(steps.begin(), lead.rbegin(), lead.rend());
  for (CallDraft& call : calls) {
    call.along_m += PathStep::kStepM * static_cast<float>(lead.size());
    if (call.resumes_m) *call.resumes_m += PathStep::kStepM * static_cast<float>(lead.size());
  }
}

void ServiceDraft::lead_out() {
  const auto lead = unseen_beyond(steps.back(), unit(steps.back().at - steps[steps.size() - 2].at), length_m());
  steps.insert(steps.end(), lead.begin(), lead.end());
}

void ServiceDraft::turn_back(std::span<const PathStep> way_back, float short_m, float dwell_s,
                             const std::string& stop_name) {
  const float end_m = path().length_m();
  const float back_m = short_m + length_m() / 2;
  calls.push_back({end_m - back_m, dwell_s, stop_name, end_m + PathStep::kStepM + back_m});
  steps.insert(steps.end(), way_back.begin(), way_back.end());
}

void ServiceDraft::limit_speeds() {
  const city::CraftSpec spec = city::spec_of(craft);
  const float sideways_m_s2 = is_boat(craft) ? 0.16F : 0.7F;
  const float slowest_m_s = is_boat(craft) ? 0.4F * spec.speed_m_s : 0.3F * spec.speed_m_s;
  // A bend is measured over some steps, or each corner of a surveyed line would count as a tight one.
  const size_t reach = craft == city::Craft::train ? 14 : 5;
  const auto half = static_cast<size_t>(length_m() / 2 / PathStep::kStepM);
  for (PathStep& step : steps) step.limit_m_s = spec.speed_m_s;
  for (size_t i = reach; i + reach < steps.size(); ++i) {
    const Vec2 before = unit(steps[i].at - steps[i - reach].at);
    const Vec2 after = unit(steps[i + reach].at - steps[i].at);
    const float radius_m = static_cast<float>(reach) * PathStep::kStepM / std::max(distance(before, after), 1e-4F);
    const float limit_m_s = std::max(std::sqrt(sideways_m_s2 * radius_m), slowest_m_s);
    if (limit_m_s >= spec.speed_m_s) continue;
    for (size_t j = i - std::min(i, half); j <= std::min(i + half, steps.size() - 1); ++j)
      steps[j].limit_m_s = std::min(steps[j].limit_m_s, limit_m_s);
  }
  for (size_t i = steps.size() - 1; i-- > 0;) {
    const float next = steps[i + 1].limit_m_s;
    steps[i].limit_m_s = std::min(steps[i].limit_m_s, std::sqrt(next * next + 2 * spec.accel_m_s2 * PathStep::kStepM));
  }
}

std::optional<std::string> name_near(std::span<const SurveyPoint* const> places, Vec2 at, float within_m) {
  const auto nearest = std::ranges::min_element(places, {}, [&](const SurveyPoint* p) { return distance(p->at, at); });
  if (nearest == places.end() || distance((*nearest)->at, at) > within_m) return std::nullopt;
  return std::string((*nearest)->tags["name"]);
}

void call_at(ServiceDraft& draft, std::span<const SurveyPoint* const> places, float within_m, float dwell_s) {
  const float apart_m = 2 * draft.length_m() + 40;
  std::vector<std::pair<float, CallDraft>> found;
  for (const SurveyPoint* place : places) {
    const auto away_m = [&](size_t i) { return distance(draft.steps[i].at, place->at); };
    for (size_t i = 1; i + 1 < draft.steps.size(); ++i) {
      const float along_m = PathStep::kStepM * static_cast<float>(i);
      if (away_m(i) < within_m && away_m(i) <= away_m(i - 1) && away_m(i) < away_m(i + 1) &&
          !draft.steps[i].is(PathStep::kHidden) && along_m > draft.length_m() &&
          along_m < draft.path().length_m() - draft.length_m())
        found.push_back({away_m(i), {along_m, dwell_s, std::string(place->tags["name"])}});
    }
  }
  std::ranges::stable_sort(found, {}, &std::pair<float, CallDraft>::first);
  for (auto& [away_m, call] : found) {
    const auto is_too_near = [&, along_m = call.along_m](const CallDraft& other) {
      return along_m > other.along_m - apart_m && along_m < other.resumes_m.value_or(other.along_m) + apart_m;
    };
    if (std::ranges::none_of(draft.calls, is_too_near)) draft.calls.push_back(std::move(call));
  }
  std::ranges::sort(draft.calls, {}, &CallDraft::along_m);
}

}  // namespace parisians::bake
