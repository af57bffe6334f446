#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <vector>

#include "parisians/city/section.hpp"
#include "parisians/geo/vec.hpp"

namespace parisians::city {

/// The ground class of a cell. The values are stored in city files, in four bits.
enum class Ground : uint8_t {
  outside,
  open,  ///< Yards, courtyards and whatever else the map leaves blank.
  pavement,
  carriageway,
  crossing,
  path,
  square,
  park,
  forest,
  building,
  water,
  railway,
  motorway,
  threshold,  ///< A door: the only gap in a building's wall.
  wall,
  underpass,  ///< A way under a bridge, and its approaches.
};
inline constexpr size_t kGroundCount = 16;

/// A set of ground classes, as a bit mask.
class GroundSet {
 public:
  constexpr GroundSet(std::initializer_list<Ground> members = {}) {
    for (const Ground member : members) add(member);
  }
  constexpr void add(Ground ground) { bits_ |= 1U << static_cast<unsigned>(ground); }
  [[nodiscard]] constexpr GroundSet others() const {
    GroundSet rest;
    rest.bits_ = ~bits_;
    return rest;
  }
  [[nodiscard]] constexpr bool meets(GroundSet other) const { return (bits_ & other.bits_) != 0; }
  [[nodiscard]] constexpr bool is_within(GroundSet other) const { return (bits_ & ~other.bits_) == 0; }
  [[nodiscard]] constexpr bool has(Ground ground) const { return ((bits_ >> static_cast<unsigned>(ground)) & 1U) != 0; }

 private:
  uint32_t bits_ = 0;
};

/// Ground that is made for walking.
inline constexpr GroundSet kFootways{Ground::pavement, Ground::crossing, Ground::path, Ground::square,
                                     Ground::underpass};
/// Ground that a parisian can be on out of doors.
inline constexpr GroundSet kWalkable{Ground::pavement, Ground::crossing,  Ground::path,
                                     Ground::square,   Ground::underpass, Ground::carriageway,
                                     Ground::park,     Ground::open,      Ground::threshold};

/// Which of the two ground rasters to read. `top` is the city seen from above. `under` differs only at underpasses,
/// where it holds the way below, walled in by the rest of the bridge.
enum class Level : uint8_t { top, under };

/// A column and row of the ground raster.
struct Cell {
  int32_t x = 0;
  int32_t y = 0;
};

/// Places the ground raster on the map: its origin, cell size and dimensions.
struct GroundFrame {
  geo::Vec2 origin_m;
  float cell_m = 1;
  int32_t columns = 0;
  int32_t rows = 0;

  static GroundFrame over(const geo::Box& box, float cell_m);
  [[nodiscard]] Cell cell_at(geo::Vec2 p) const {
    return {geo::floor_int((p.x - origin_m.x) / cell_m), geo::floor_int((p.y - origin_m.y) / cell_m)};
  }
};

/// How many blocks of `block_cells` cover `cells`.
constexpr int blocks_for(int cells, int block_cells) { return (cells + block_cells - 1) / block_cells; }

/// The heatmap store: every cell's ground class, from which lookup tables give both road heat and building heat.
///
/// A block is 64 cells by 128, in two strips 32 wide. A byte holds a cell and the one below it, so one load and one
/// shift give two rows of a look's window. Most such row pairs occur all over the city and are stored once, so a block
/// is only a table of where its row pairs start. Uniform blocks of one class share a table, and so do the two levels
/// of a block that is the same on both.
class GroundMap {
 public:
  static constexpr int kVersion = 2;
  static constexpr int kStripWidth = 32;
  static constexpr int kBlockWidth = 64;
  static constexpr int kBlockHeight = 128;
  static constexpr size_t kPairsInBlock = kBlockWidth / kStripWidth * kBlockHeight / 2;

  explicit GroundMap(Section section);

  [[nodiscard]] const GroundFrame& frame() const { return frame_; }

  /// The table of the block that holds cell (x, y), which may be off the map.
  [[nodiscard]] const uint32_t* block_at(Level level, int x, int y) const {
    const auto column = static_cast<uint32_t>(x) / kBlockWidth;
    const auto row = static_cast<uint32_t>(y) / kBlockHeight;
    const bool on_map = column < block_columns_ && row < block_rows_;
    const size_t block = on_map ? index_[(row * block_columns_ + column) * 2 + static_cast<size_t>(level)] : 0;
    return starts_ + block * kPairsInBlock;
  }
  /// A cell's entry in the table of its block. The strip's later row pairs follow, to the bottom of the block.
  static constexpr size_t pair_in_block(int x, int y) {
    return static_cast<size_t>(x & kStripWidth) / kStripWidth * (kBlockHeight / 2) +
           static_cast<size_t>(y & (kBlockHeight - 1)) / 2;
  }
  [[nodiscard]] const uint32_t* starts_at(Level level, int x, int y) const {
    return block_at(level, x, y) + pair_in_block(x, y);
  }
  /// What the starts count from, for column `x`.
  [[nodiscard]] const uint8_t* column(int x) const { return pairs_ + (x & (kStripWidth - 1)); }

  [[nodiscard]] Ground in_block(const uint32_t* block, Cell cell) const {
    return static_cast<Ground>((column(cell.x)[block[pair_in_block(cell.x, cell.y)]] >> ((cell.y & 1) * 4)) & 15);
  }
  [[nodiscard]] Ground at(Level level, Cell cell) const { return in_block(block_at(level, cell.x, cell.y), cell); }
  [[nodiscard]] Ground at(geo::Vec2 point, Level level = Level::top) const { return at(level, frame_.cell_at(point)); }
  /// Whether the two levels are the same ground at `cell`, so that people on either would meet there.
  [[nodiscard]] bool is_one_level(Cell cell) const {
    return block_at(Level::top, cell.x, cell.y) == block_at(Level::under, cell.x, cell.y) ||
           at(Level::top, cell) == at(Level::under, cell);
  }

 private:
  Section section_;
  GroundFrame frame_;
  uint32_t block_columns_ = 0;
  uint32_t block_rows_ = 0;
  const uint8_t* pairs_ = nullptr;
  const uint32_t* starts_ = nullptr;
  std::span<const uint32_t> index_;
  /// Version 1 stores every block's row pairs in order, and no tables.
  std::shared_ptr<const std::vector<uint32_t>> tables_of_version_1_;
};

/// The fraction of all pavement that lies in the largest connected component, connecting through `kFootways` alone.
double pavement_connected_share(const GroundMap& ground);

}  // namespace parisians::city
