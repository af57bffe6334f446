#include "packing.hpp"

namespace parisians::sim {

bool may_join(const ProximityGrid& proximity, const ProximityGrid::Viewer& viewer, Point end, geo::Vec2 end_m,
              int most) {
  constexpr float kAsideM = 0.8F;
  constexpr int kMostBeside = 18;
  Neighbours there;
  if (!proximity.gather(viewer, end, end, kSensedM + kAsideM, there)) return false;
  return there.count_bound_for(end_m, kSensedM) < most &&
         std::ranges::all_of(std::array<geo::Vec2, 4>{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}}, [&](geo::Vec2 side) {
           return there.count_bound_for(end_m + side * kAsideM, kSensedM) < kMostBeside;
         });
}

}  // namespace parisians::sim
