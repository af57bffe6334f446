#include <unordered_map>
#include <utility>

#include "tile.hpp"

namespace parisians::bake {

using city::Level;

Tracing trace_footways(const city::GroundMap& ground, std::span<const Site> sites, base::ThreadPool& pool) {
  const geo::Grid tiles = geo::Grid::over(Draft(ground).box(), Tile::kCells * ground.frame().cell_m);
  std::vector<std::vector<Site>> sites_of(tiles.cells());
  for (const Site& site : sites) sites_of[tiles.cell(site.at)].push_back(site);
  Tracing strokes(tiles.cells());
  pool.for_each(tiles.cells(), 1, [&](size_t number) {
    const auto tile = static_cast<int>(number);
    const city::Cell corner{tile % tiles.columns * Tile::kCells, tile / tiles.columns * Tile::kCells};
    strokes[number] = Tile(ground, corner).trace(sites_of[number]);
  });
  return strokes;
}

Draft join_strokes(const city::GroundMap& ground, Tracing tracing) {
  constexpr size_t kUsualNodesInTile = 200;
  Draft draft(ground);
  std::unordered_map<uint64_t, uint32_t> numbers(tracing.size() * kUsualNodesInTile);
  const auto node_at = [&](city::Point at, Level level) {
    if (ground.at(level, at.cell()) == ground.at(Level::top, at.cell())) level = Level::top;
    const uint64_t key = static_cast<uint64_t>(at.cell().y) << 32U | static_cast<uint64_t>(at.cell().x) << 1U |
                         static_cast<uint64_t>(level);
    const auto [known, is_new] = numbers.try_emplace(key, draft.size());
    if (is_new) draft.add_node(at, level);
    return known->second;
  };
  for (std::vector<Stroke>& some : tracing) {
    for (Stroke stroke : std::exchange(some, {})) {
      stroke.link.to = node_at(stroke.to, stroke.link.level);
      draft.join(node_at(stroke.from, stroke.link.level), stroke.link);
    }
  }
  return draft;
}

}  // namespace parisians::bake
