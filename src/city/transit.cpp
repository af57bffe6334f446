#include "parisians/city/transit.hpp"

namespace parisians::city {

size_t TransitPath::index_at(float along_m) const {
  return static_cast<size_t>(std::clamp(along_m / PathStep::kStepM, 0.0F, static_cast<float>(steps.size() - 1)));
}

geo::Vec2 TransitPath::point_at(float along_m) const {
  const size_t before = std::min(index_at(along_m), steps.size() - 2);
  return lerp(steps[before].at, steps[before + 1].at,
              geo::clamp01(along_m / PathStep::kStepM - static_cast<float>(before)));
}

geo::Pose TransitPath::body_at(float along_m, float car_m) const {
  const float bogie_m = std::max(0.36F * car_m, PathStep::kStepM);
  const geo::Vec2 rear = point_at(along_m - bogie_m);
  const geo::Vec2 front = point_at(along_m + bogie_m);
  return {lerp(rear, front, 0.5F), unit(front - rear)};
}

std::vector<geo::Vec2> Transit::shared_track() const {
  std::vector<geo::Vec2> points;
  for (const PathStep& step : steps) {
    if (step.is(PathStep::kShared) && !step.is(PathStep::kUnderBridge)) points.push_back(step.at);
  }
  return points;
}

Transit Transit::read(Section& section) {
  return {section.array<Service>(), section.array<PathStep>(),    section.array<Call>(),
          section.array<float>(),   section.array<TransitStop>(), section.array<char>()};
}

void Transit::write(SectionWriter& file) const {
  file.array(services);
  file.array(steps);
  file.array(calls);
  file.array(runs);
  file.array(stops);
  file.array(letters);
}

}  // namespace parisians::city
