#include "parisians/geo/heading.hpp"

namespace parisians::geo {
namespace {

float sine(Heading heading) {
  int angle = turn_between(0, heading);
  if (angle > kQuarterTurn) angle = kHalfTurn - angle;
  if (angle < -kQuarterTurn) angle = -kHalfTurn - angle;
  const double x = angle * (std::numbers::pi / kHalfTurn);
  const double xx = x * x;
  double series = 1;
  for (const double factor : {1.0 / 110, 1.0 / 72, 1.0 / 42, 1.0 / 20, 1.0 / 6}) series = 1 - xx * factor * series;
  return static_cast<float>(x * series);
}

}  // namespace

Vec2 direction(Heading heading) { return {sine(heading), -sine(turned(heading, kQuarterTurn))}; }

Heading heading_of(Vec2 step) {
  const float east = std::abs(step.x);
  const float north = std::abs(step.y);
  if (east == 0 && north == 0) return 0;
  const float slope = std::min(east, north) / std::max(east, north);
  const float radians = slope * (kPi / 4 + (1 - slope) * (0.2447F + 0.0663F * slope));
  int angle = round_int(radians * (kHalfTurn / kPi));
  if (east > north) angle = kQuarterTurn - angle;
  if (step.y > 0) angle = kHalfTurn - angle;
  return static_cast<Heading>(step.x < 0 ? -angle : angle);
}

}  // namespace parisians::geo
