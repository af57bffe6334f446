#include "parisians/paint/landmark_points.hpp"

#include "landmarks.hpp"
#include "parisians/base/random.hpp"

namespace parisians::paint {

geo::Line points_on_landmark(const city::City& city, const Theme& theme, float px_per_m, geo::Vec2 at, size_t count) {
  constexpr float kScatterM = 32;
  const geo::Line ends = theme.relief.show ? Landmarks(city, theme, px_per_m).edges_at(at) : geo::Line();
  std::vector<float> lengths_m{0};
  for (size_t i = 1; i < ends.size(); i += 2) lengths_m.push_back(lengths_m.back() + distance(ends[i - 1], ends[i]));
  base::Random random(count);
  geo::Line points;
  while (points.size() < count) {
    const auto edge =
        static_cast<size_t>(std::ranges::lower_bound(lengths_m, random.unit() * lengths_m.back()) - lengths_m.begin());
    const float share = random.unit();
    points.push_back(edge > 0 ? lerp(ends[2 * edge - 2], ends[2 * edge - 1], share)
                              : at + geo::polar(random.between(0, 2 * geo::kPi)) * (kScatterM * share));
  }
  return points;
}

}  // namespace parisians::paint
