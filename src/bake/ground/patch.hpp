#pragma once

#include "ground_pen.hpp"
#include "lanes/sweeps.hpp"
#include "parisians/city/extent.hpp"
#include "parisians/city/ground_writer.hpp"

namespace parisians::bake {

/// One square patch of the ground raster, drawn layer by layer from the bottom up.
class Patch {
 public:
  using FeatureKind = city::FeatureKind;
  using Ground = city::Ground;
  using Shape = city::Shape;
  using Vec2 = geo::Vec2;

  Patch(const city::GroundFrame& frame, city::Cell corner)
      : cell_m_(frame.cell_m),
        origin_m_(frame.origin_m + Vec2{static_cast<float>(corner.x), static_cast<float>(corner.y)} * frame.cell_m),
        cells_{corner, kPatchCells, kPatchCells, filled(Ground::open), {}},
        pen_(cells_.top, origin_m_, cell_m_) {}

  [[nodiscard]] geo::Box box() const { return {origin_m_, origin_m_ + Vec2{kPatchCells, kPatchCells} * cell_m_}; }

  void take(const Shape& shape) { shapes_[static_cast<size_t>(shape.kind)].push_back(&shape); }

  void lay_land();
  /// Turns the wall cells about `door` into threshold.
  void lay_door(Vec2 door);
  /// Water wins over everything but a bridge, a pier or a ford.
  void lay_water();
  void lay_bridges(std::span<const Shape* const> underpasses, std::span<const Shape* const> subways);
  /// Turns the footway that `slab` sweeps into carriageway, on the vehicle's own level. Crossings are kept.
  void lay_traffic(const Slab& slab);
  const city::GroundPatch& finish(const city::Extent& extent);

 private:
  static constexpr size_t kRunCells = 16;

  static constexpr uint8_t code(Ground ground) { return static_cast<uint8_t>(ground); }
  static std::vector<uint8_t> filled(Ground ground) {
    std::vector<uint8_t> cells(size_t{kPatchCells} * kPatchCells, code(ground));
    return cells;
  }
  static bool carries_people(const Shape& deck) {
    return deck.rank != static_cast<uint8_t>(city::StreetClass::motorway);
  }

  [[nodiscard]] const std::vector<const Shape*>& of(FeatureKind kind) const {
    return shapes_[static_cast<size_t>(kind)];
  }

  /// Marks the cells beyond the city's rim as outside, in the kRunCells cells from index `run`. Only the few runs near
  /// the rim are tested cell by cell.
  void cut_off(size_t run, const city::Extent& extent);
  uint8_t* cell_at(int x, int y);
  void lay(FeatureKind kind, Ground ground, uint8_t layer = 0);
  /// Barriers lie over the carriageway, whose width is often guessed so wide that it takes in the fence on a median.
  void lay_barriers();
  /// Walls are the building's own outermost cells, so they take nothing from the pavement.
  void lay_walls();
  /// Calls `visit(first, end)` for each row's cells that are at least partly within kElbowRoomM of the bodies in
  /// `slab`.
  template <class Visit>
  void for_runs_near(const Slab& slab, Visit&& visit) const;
  void mark_decks();

  /// Bits of a cell that is over a subway.
  enum Roof : uint8_t { kSideWall = 1, kCorridor = 2, kOverMouth = 4 };

  /// Each cell's Roof bits, or no cells if there is no subway.
  [[nodiscard]] std::vector<uint8_t> mark_roofs(std::span<const Shape* const> subways) const;
  /// Puts a subway below cell `i`. The top level stays as it is, but for a parapet over the mouth. From then on the
  /// cell counts as a deck, so that the traffic above does not pave the subway.
  void roof_over(size_t i, uint8_t roof);
  /// Builds the lower level, where each underpass runs through and the rest of the deck is wall. On the top level, a
  /// parapet separates the deck from the underpass's approaches.
  void split_levels(std::span<const Shape* const> underpasses, std::span<const Shape* const> subways);

  float cell_m_;
  Vec2 origin_m_;
  city::GroundPatch cells_;
  GroundPen pen_;
  std::vector<uint8_t> near_underpass_;
  std::vector<uint8_t> decks_;  ///< Non-zero under a walkable deck. Empty until it is needed.
  std::array<std::vector<const Shape*>, city::kFeatureKindCount> shapes_;
};

}  // namespace parisians::bake
