#include "shunned_links.hpp"

#include "parisians/sim/journeys/router.hpp"
#include "parisians/sim/leg.hpp"

namespace parisians::sim {

std::vector<uint8_t> delays_to_shun(const city::GroundMap& ground, const city::Walkways& ways,
                                    city::GroundSet allowed) {
  constexpr uint32_t kDetourCm = 6000;
  if (city::kWalkable.is_within(allowed)) return {};
  std::vector<uint8_t> delays(ways.links.size());
  for (const city::WalkNode& node : ways.nodes) {
    for (uint32_t number = node.first_link; number < node.first_link + node.link_count; ++number) {
      const city::WalkLink& link = ways.links[number];
      if (!allowed.has(ground.at(link.level, Leg{node.at, ways.nodes[link.to].at}.middle().cell())))
        delays[number] = std::min<uint32_t>((kDetourCm + 3 * link.length_cm) / Toll::kDelayCm, UINT8_MAX);
    }
  }
  return delays;
}

}  // namespace parisians::sim
