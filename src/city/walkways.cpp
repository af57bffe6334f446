#include "parisians/city/walkways.hpp"

#include <tuple>
#include <vector>

#include "parisians/geo/line.hpp"

namespace parisians::city {
namespace {

static_assert(sizeof(WalkNode) == 16 && sizeof(WalkLink) == 8 && sizeof(WalkGuide) == 32,
              "a change of layout needs a new version of the section");

constexpr float kReachM = 30;

struct Offer {
  float away = 0;  ///< In the units of a Point.
  Walkways::Entry entry;
  Level level = Level::top;

  [[nodiscard]] auto order() const { return std::tie(away, entry.from, entry.to, entry.at.x, entry.at.y); }
};

/// Candidate entries, nearest first: the nearest point of each link within reach, and the link's ends, which may be in
/// sight when that point is not.
std::vector<Offer> offers_near(const Walkways& ways, const GroundFrame& frame, Point from, float reach_m) {
  const float reach = reach_m / frame.cell_m * Point::kPerCell;
  const float half_link = Walkways::kLongestLinkM / 2 / frame.cell_m * Point::kPerCell;
  const float per_cm = Point::kPerCell / (100 * frame.cell_m);
  std::vector<Offer> offers;
  offers.reserve(64);
  const auto offer_links = [&](uint32_t node) {
    const geo::Vec2 a = from.step_to(ways.nodes[node].at);
    if (length(a) > reach + half_link) return;
    for (const WalkLink& link : ways.links_of(node)) {
      if (length(a) > reach + static_cast<float>(link.length_cm + 10) / 2 * per_cm) continue;
      const geo::Vec2 b = from.step_to(ways.nodes[link.to].at);
      if (length(a) <= reach) offers.push_back({length(a), {node, link.to, ways.nodes[node].at}, link.level});
      if (dot(a, a) > dot(b, b) || dot(a, b - a) >= 0) continue;  // Handle a link from its nearer end.
      const geo::Vec2 foot = geo::nearest_on_segment(a, b, {});
      if (length(foot) > reach) continue;
      offers.push_back({length(foot), {node, link.to, from.moved(foot)}, link.level});
    }
  };
  ways.grid.for_cells(geo::Box::around(to_map(frame, from), reach_m + Walkways::kLongestLinkM / 2), [&](size_t cell) {
    for (uint32_t node = ways.first_in_cell[cell]; node < ways.first_in_cell[cell + 1]; ++node) {
      if (ways.nodes[node].component < ways.served_components) offer_links(node);
    }
  });
  std::sort(offers.begin(), offers.end(), [](const Offer& a, const Offer& b) { return a.order() < b.order(); });
  return offers;
}

}  // namespace

Walkways Walkways::read(Section& section) {
  Walkways ways{section.array<WalkNode>(), section.array<WalkLink>(), section.value<geo::Grid>(),
                section.array<uint32_t>(), section.array<WalkGuide>()};
  if (section.has_more()) ways.served_components = section.value<uint32_t>();
  if (ways.first_in_cell.size() != ways.grid.cells() + 1 || ways.guide.size() != ways.nodes.size()) section.damaged();
  return ways;
}

void Walkways::write(SectionWriter& file) const {
  file.array(nodes);
  file.array(links);
  file.value(grid);
  file.array(first_in_cell);
  file.array(guide);
  file.value(served_components);
}

const WalkLink* Walkways::link_between(uint32_t from, uint32_t to) const {
  for (const WalkLink& link : links_of(from)) {
    if (link.to == to) return &link;
  }
  return nullptr;
}

std::optional<Walkways::Entry> Walkways::entry_near(const GroundMap& ground, Point from, Level level) const {
  if (nodes.empty()) return std::nullopt;

  const auto leads_on = [&](const Offer& offer) {
    const Entry& entry = offer.entry;
    return ground.at(level, entry.at.cell()) == ground.at(offer.level, entry.at.cell()) &&
           is_clear(ground, offer.level, entry.at, nodes[entry.from].at, kWalkable) &&
           is_clear(ground, offer.level, entry.at, nodes[entry.to].at, kWalkable);
  };
  // Try a small radius first: it nearly always finds the same entry as the wide search, at a fraction of the cost.
  constexpr float kCloseM = 4;
  for (const auto& [reach_m, allowed] : {std::pair(kCloseM, kOffRoad), {kReachM, kOffRoad}, {kReachM, kWalkable}}) {
    for (const Offer& offer : offers_near(*this, ground.frame(), from, reach_m)) {
      if (is_clear(ground, level, from, offer.entry.at, allowed) && leads_on(offer)) return offer.entry;
    }
  }
  return std::nullopt;
}

}  // namespace parisians::city
