#include "parisians/city/point.hpp"

namespace parisians::city {

GroundSet ground_along(const GroundMap& ground, Level level, Point from, Point to) {
  GroundSet found;
  const auto trace = [&](auto&& block_of) {
    in_plain_sight(from, to, [&](Cell cell) {
      found.add(ground.in_block(block_of(cell), cell));
      return true;
    });
    return found;
  };
  const Cell first = from.cell();
  const Cell last = to.cell();
  // The block lookup is most of a cell's cost, so do it up front: nearly every line stays in one block, or in 2 x 2.
  const auto apart = [](int a, int b) { return static_cast<uint32_t>(a ^ b); };
  if (apart(first.x, last.x) < GroundMap::kBlockWidth && apart(first.y, last.y) < GroundMap::kBlockHeight)
    return trace([block = ground.block_at(level, first.x, first.y)](Cell) { return block; });
  if (std::abs(first.x - last.x) > GroundMap::kBlockWidth || std::abs(first.y - last.y) > GroundMap::kBlockHeight)
    return trace([&](Cell cell) { return ground.block_at(level, cell.x, cell.y); });
  const auto quarter = [](int x, int y) {
    return static_cast<uint32_t>(x) / GroundMap::kBlockWidth % 2 +
           static_cast<uint32_t>(y) / GroundMap::kBlockHeight % 2 * 2;
  };
  std::array<const uint32_t*, 4> blocks{};
  for (const int y : {first.y, last.y}) {
    for (const int x : {first.x, last.x}) blocks[quarter(x, y)] = ground.block_at(level, x, y);
  }
  return trace([&](Cell cell) { return blocks[quarter(cell.x, cell.y)]; });
}

}  // namespace parisians::city
