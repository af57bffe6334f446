#include "parisians/sim/leg_index.hpp"

namespace parisians::sim {

LegIndex::LegIndex(const city::GroundFrame& frame, size_t actors)
    : columns_((frame.columns >> (kSquareShift - Point::kShift)) + 1),
      rows_((frame.rows >> (kSquareShift - Point::kShift)) + 1),
      first_(static_cast<size_t>(columns_) * rows_, kNobody),
      links_(actors) {}

void LegIndex::add(uint32_t id, Point middle) {
  if (id == links_.size()) links_.emplace_back();
  uint32_t& first = first_[square(middle)];
  links_[id] = {kNobody, first};
  if (first != kNobody) links_[first].previous = id;
  first = id;
}

void LegIndex::remove(uint32_t id, Point middle) {
  const Link link = links_[id];
  (link.previous == kNobody ? first_[square(middle)] : links_[link.previous].next) = link.next;
  if (link.next != kNobody) links_[link.next].previous = link.previous;
}

void LegIndex::move(uint32_t id, Point old_middle, Point new_middle) {
  if (!is_move(old_middle, new_middle)) return;
  remove(id, old_middle);
  add(id, new_middle);
}

}  // namespace parisians::sim
