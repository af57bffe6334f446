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
  const auto block_of = [&](int x, int y) { return ground.address(level, x, y) - GroundMap::offset_in_block(x, y); };
  // The block lookup is most of a cell's cost, so do it up front: nearly every line stays in one block, or in 2 x 2.
  const auto apart = [](int a, int b) { return static_cast<uint32_t>(a ^ b); };
  if (apart(first.x, last.x) < GroundMap::kBlockWidth && apart(first.y, last.y) < GroundMap::kBlockHeight)
    return trace(
        [block = block_of(first.x, first.y)](Cell cell) { return block[GroundMap::offset_in_block(cell.x, cell.y)]; });
  if (std::abs(first.x - last.x) > GroundMap::kBlockWidth || std::abs(first.y - last.y) > GroundMap::kBlockHeight)
    return trace([&](Cell cell) { return *ground.address(level, cell.x, cell.y); });
  const auto quarter = [](int x, int y) {
    return static_cast<uint32_t>(x) / GroundMap::kBlockWidth % 2 +
           static_cast<uint32_t>(y) / GroundMap::kBlockHeight % 2 * 2;
  };
  std::array<const uint8_t*, 4> blocks{};
  for (const int y : {first.y, last.y}) {
    for (const int x : {first.x, last.x}) blocks[quarter(x, y)] = block_of(x, y);
  }
  return trace([&](Cell cell) { return blocks[quarter(cell.x, cell.y)][GroundMap::offset_in_block(cell.x, cell.y)]; });
}

}  // namespace parisians::city
