#include "parisians/city/point.hpp"

namespace parisians::city {

GroundSet ground_along(const GroundMap& ground, Level level, Point from, Point to) {
  GroundSet found;
  const auto trace = [&](auto&& byte_of) {
    in_plain_sight(from, to, [&](Cell cell) {
      found.add(static_cast<Ground>((byte_of(cell) >> ((cell.y & 1) * 4)) & 15));
      return true;
    });
    return found;
  };
  const Cell first = from.cell();
  const Cell last = to.cell();
  const auto apart = [](int a, int b) { return static_cast<uint32_t>(a ^ b); };
  if (apart(first.x, last.x) >= GroundMap::kBlockWidth || apart(first.y, last.y) >= GroundMap::kBlockHeight)
    return trace([&](Cell cell) { return *ground.address(level, cell.x, cell.y); });
  // Most lines keep to one block, and finding it is most of the cost of a cell.
  const uint8_t* const block = ground.address(level, first.x, first.y) - GroundMap::offset_in_block(first.x, first.y);
  return trace([&](Cell cell) { return block[GroundMap::offset_in_block(cell.x, cell.y)]; });
}

}  // namespace parisians::city
