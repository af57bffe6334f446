// Eigen's fast square root is an approximation, and the SIMD kernel must match this reference bit for bit.
#define EIGEN_FAST_MATH 0
#include <Eigen/Core>

#include "parisians/sim/walkers/look.hpp"

namespace parisians::sim {

using Window = Eigen::Array<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

std::optional<Point> reference_look(const city::GroundMap& ground, const LookTables& tables, const Look& request,
                                    std::vector<float>* scores) {
  const LookWeights& weights = tables.weights;
  const int r = weights.radius;
  const int side = 2 * r + 1;
  const auto radius = static_cast<float>(r);
  const city::Cell centre = request.from.cell();
  const auto heat_at = [&](city::Cell cell) {
    return (*request.heat)[static_cast<size_t>(ground.at(request.level, cell))];
  };
  const auto window_of = [&](auto value_at) -> Window {
    return Window::NullaryExpr(side, side, [&](Eigen::Index row, Eigen::Index column) {
      return static_cast<float>(value_at(static_cast<int>(column) - r, static_cast<int>(row) - r));
    });
  };

  const Window x = window_of([](int right, int) { return right; });
  const Window y = x.transpose();
  const Window away = (x.square() + y.square()).sqrt();
  const geo::Vec2 ahead = LookTables::direction_of_step(LookTables::heading_step(request.goal));
  const Window cone = ((x * ahead.x + y * ahead.y) * weights.forward + away * weights.distance) / radius;

  const Window g = window_of([&](int right, int down) { return heat_at({centre.x + right, centre.y + down}); });
  const Window h = ((cone - weights.lowest()) * weights.scale() + 0.5F).floor();
  const Window p =
      window_of([&](int right, int down) { return tables.noise(request.random_bits, tables.index(right, down)); });
  Window f = (g > 0 && away > 0 && away <= static_cast<float>(std::min(request.reach, r))).select(h + p + g, 0);
  if (scores != nullptr) scores->assign(f.data(), f.data() + f.size());

  for (float best = f.maxCoeff(); best > 0; best = f.maxCoeff()) {
    std::vector<int> equals;
    for (int at = 0; at < side * side; ++at) {
      if (f(at) == best) equals.push_back(at);
    }
    const int at = std::ranges::max(
        equals, {}, [&](int one) { return request.tie_break(tables.index(one % side - r, one / side - r)); });
    const Point spot = request.spot(at % side - r, at / side - r);
    if (in_plain_sight(request.from, spot, [&](city::Cell cell) { return heat_at(cell) > 0; })) return spot;
    f(at) = 0;
  }
  return std::nullopt;
}

}  // namespace parisians::sim
