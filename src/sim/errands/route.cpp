#include "parisians/sim/errands/route.hpp"

#include <bit>

namespace parisians::sim {

using city::Point;
using city::Walkways;

namespace {

/// The bits needed to store the choice at a node. The link just arrived by is never a choice.
unsigned bits_of_fork(const city::WalkNode& node) {
  return static_cast<unsigned>(std::bit_width(std::max<unsigned>(node.link_count, 2) - 2));
}

}  // namespace

Route::Route(const Walkways& ways, float cell_m, std::span<const uint32_t> nodes, Point start, Point end,
             city::Level level)
    : from_(nodes[0]), link_(ways.link_number(nodes[0], nodes[1])), level_(level) {
  const auto into_cm = [&](uint32_t node, uint32_t link, Point at) {
    const int cm = geo::round_int(length(ways.nodes[node].at.step_to(at)) * cell_m * 100 / Point::kPerCell);
    return std::min<uint32_t>(cm, ways.links[link].length_cm);
  };
  along_cm_ = static_cast<uint16_t>(into_cm(from_, link_, start));
  uint32_t behind_cm = 0;
  uint32_t link = link_;
  unsigned bit = 0;
  for (size_t i = 1; i + 1 < nodes.size(); ++i) {
    const city::WalkNode& node = ways.nodes[nodes[i]];
    cut_ = bit + bits_of_fork(node) > kBits;
    if (cut_) break;
    behind_cm += ways.links[link].length_cm;
    link = ways.link_number(nodes[i], nodes[i + 1]);
    const uint32_t choice = link - node.first_link - (link > ways.link_number(nodes[i], nodes[i - 1]) ? 1 : 0);
    for (unsigned k = 0; k < bits_of_fork(node); ++k, ++bit) choices_[bit / 32] |= ((choice >> k) & 1U) << (bit % 32);
  }
  const uint32_t end_cm = behind_cm + (cut_ ? ways.links[link].length_cm : into_cm(nodes[nodes.size() - 2], link, end));
  left_cm_ = end_cm - std::min<uint32_t>(end_cm, along_cm_);
}

Point Route::mark(const Walkways& ways) const {
  const city::WalkLink& link = ways.links[link_];
  const Point from = ways.nodes[from_].at;
  const Point to = ways.nodes[link.to].at;
  return {from.x + (to.x - from.x) * along_cm_ / link.length_cm, from.y + (to.y - from.y) * along_cm_ / link.length_cm};
}

void Route::take_fork(const Walkways& ways) {
  const uint32_t here = ways.links[link_].to;
  uint32_t link = ways.nodes[here].first_link;
  for (unsigned k = 0; k < bits_of_fork(ways.nodes[here]); ++k, ++bit_)
    link += ((choices_[bit_ / 32U] >> (bit_ % 32U)) & 1U) << k;
  link_ = link + (link >= ways.link_number(here, from_) ? 1 : 0);
  from_ = here;
  along_cm_ = 0;
}

uint32_t Route::slide(const Walkways& ways, uint32_t most_cm) {
  const uint32_t cm = std::min({most_cm, left_cm_, static_cast<uint32_t>(ways.links[link_].length_cm - along_cm_)});
  along_cm_ = static_cast<uint16_t>(along_cm_ + cm);
  left_cm_ -= cm;
  return cm;
}

void Route::advance(const Walkways& ways, float metres) {
  for (auto cm = static_cast<uint32_t>(metres * 100); cm > 0 && !is_over(); cm -= slide(ways, cm)) {
    if (is_at_node(ways)) take_fork(ways);
    if (ways.links[link_].level != level_) return;
  }
}

void Route::follow_link(const Walkways& ways, float metres) {
  if (is_over()) return;
  if (is_at_node(ways)) take_fork(ways);
  level_ = ways.links[link_].level;
  slide(ways, static_cast<uint32_t>(metres * 100));
}

}  // namespace parisians::sim
