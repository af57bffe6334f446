#include "ground_raster.hpp"

#include <cairo.h>

#include <cstring>
#include <memory>
#include <mutex>

namespace parisians::bake {

using city::FeatureKind;
using city::Ground;
using city::Shape;
using geo::Vec2;

namespace {

constexpr int kPatchCells = 1024;
constexpr size_t kRunCells = 16;

/// Rasterises shapes into a patch of cells as ground classes, without antialiasing or blending.
class Pen {
 public:
  Pen(std::vector<uint8_t>& cells, Vec2 origin_m, float cell_m)
      : surface_(
            cairo_image_surface_create_for_data(cells.data(), CAIRO_FORMAT_A8, kPatchCells, kPatchCells, kPatchCells),
            cairo_surface_destroy),
        context_(cairo_create(surface_.get()), cairo_destroy) {
    cairo_t* cr = context_.get();
    cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE);
    cairo_set_operator(cr, CAIRO_OPERATOR_SOURCE);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_set_tolerance(cr, 0.3);
    cairo_scale(cr, 1 / cell_m, 1 / cell_m);
    cairo_translate(cr, -origin_m.x, -origin_m.y);
  }

  void draw(const Shape& shape, Ground ground, float wider_m = 0) {
    cairo_t* cr = context_.get();
    cairo_set_source_rgba(cr, 0, 0, 0, static_cast<double>(ground) / 255);
    for (const geo::Line& ring : shape.rings) {
      cairo_new_sub_path(cr);
      for (const Vec2 point : ring) cairo_line_to(cr, point.x, point.y);
    }
    if (is_area(shape.kind)) return cairo_fill(cr);
    const bool flat = shape.is(city::Traits::kFlatStart) && shape.is(city::Traits::kFlatEnd);
    const auto flat_cap = shape.kind == FeatureKind::crossing ? CAIRO_LINE_CAP_SQUARE : CAIRO_LINE_CAP_BUTT;
    cairo_set_line_cap(cr, flat ? flat_cap : CAIRO_LINE_CAP_ROUND);
    cairo_set_line_width(cr, shape.size_m + wider_m);
    cairo_stroke(cr);
  }

 private:
  std::unique_ptr<cairo_surface_t, void (*)(cairo_surface_t*)> surface_;
  std::unique_ptr<cairo_t, void (*)(cairo_t*)> context_;
};

/// One square patch of the ground raster, drawn layer by layer from the bottom up.
class Patch {
 public:
  Patch(const city::GroundFrame& frame, city::Cell corner)
      : cell_m_(frame.cell_m),
        origin_m_(frame.origin_m + Vec2{static_cast<float>(corner.x), static_cast<float>(corner.y)} * frame.cell_m),
        cells_{corner, kPatchCells, kPatchCells, filled(Ground::open), {}},
        pen_(cells_.top, origin_m_, cell_m_) {}

  [[nodiscard]] geo::Box box() const { return {origin_m_, origin_m_ + Vec2{kPatchCells, kPatchCells} * cell_m_}; }

  void take(const Shape& shape) { shapes_[static_cast<size_t>(shape.kind)].push_back(&shape); }

  void lay_land() {
    lay(FeatureKind::rail_yard, Ground::railway);
    lay(FeatureKind::airfield, Ground::motorway);
    lay(FeatureKind::square, Ground::square);
    lay(FeatureKind::park, Ground::park);
    lay(FeatureKind::cemetery, Ground::park);
    for (const Shape* square : of(FeatureKind::square)) {
      if (square->rank == 0) pen_.draw(*square, Ground::square);
    }
    lay(FeatureKind::lawn, Ground::park);
    lay(FeatureKind::forest, Ground::forest);
    lay(FeatureKind::wetland, Ground::forest);
    for (const bool is_private : {true, false}) {
      for (const Shape* path : of(FeatureKind::path)) {
        if (path->is(Shape::kPrivate) == is_private) pen_.draw(*path, is_private ? Ground::open : Ground::path);
      }
    }
    lay(FeatureKind::pavement, Ground::pavement);
    lay(FeatureKind::motorway, Ground::motorway);
    lay(FeatureKind::carriageway, Ground::carriageway);
    lay(FeatureKind::corner, Ground::carriageway);
    lay(FeatureKind::crossing, Ground::crossing);
    lay_barriers();
    lay(FeatureKind::railway, Ground::railway);
    lay(FeatureKind::building, Ground::building);
    for (const Shape* building : of(FeatureKind::building)) lay_walls(*building);
  }

  /// Turns the wall cells about `door` into threshold.
  void lay_door(Vec2 door) {
    const Vec2 at = (door - origin_m_) / cell_m_;
    for (int y = geo::floor_int(at.y) - 1; y <= geo::floor_int(at.y) + 1; ++y) {
      for (int x = geo::floor_int(at.x) - 1; x <= geo::floor_int(at.x) + 1; ++x) {
        if (uint8_t* cell = cell_at(x, y); cell != nullptr && *cell == code(Ground::wall))
          *cell = code(Ground::threshold);
      }
    }
  }

  /// Water wins over everything but a bridge, a pier or a ford.
  void lay_water() {
    lay(FeatureKind::passage, Ground::path);
    lay(FeatureKind::stream, Ground::water);
    lay(FeatureKind::water, Ground::water);
    lay(FeatureKind::pier, Ground::square);
    using Part = city::GradeCrossingPart;
    for (const auto& [part, ground] : {std::pair{Part::path, Ground::path},
                                       {Part::pavement, Ground::pavement},
                                       {Part::carriageway, Ground::carriageway}}) {
      for (const Shape* way : of(FeatureKind::grade_crossing)) {
        if (way->rank == static_cast<uint8_t>(part)) pen_.draw(*way, ground);
      }
    }
  }

  void lay_bridges(std::span<const Shape* const> underpasses, std::span<const Shape* const> subways) {
    if (!underpasses.empty() || !subways.empty()) split_levels(underpasses, subways);
    for (uint8_t layer = 1; layer <= 5; ++layer) {
      for (const Shape* deck : of(FeatureKind::deck)) {
        if (deck->layer == layer && carries_people(*deck)) pen_.draw(*deck, Ground::pavement, -1);
      }
      lay(FeatureKind::carriageway, Ground::carriageway, layer);
      lay(FeatureKind::crossing, Ground::crossing, layer);
    }
  }

  /// Turns the footway that `slab` sweeps into carriageway, on the vehicle's own level. Crossings are kept.
  void lay_traffic(const Slab& slab) {
    const bool is_below = slab.cover == city::Cover::under_bridge;
    if (is_below && decks_.empty()) mark_decks();
    const auto pave = [](uint8_t& cell) {
      if (city::kWalkable.has(static_cast<Ground>(cell)) && cell != code(Ground::crossing))
        cell = code(Ground::carriageway);
    };
    for_cells_near(slab, [&](size_t i) {
      const bool is_deck = !decks_.empty() && decks_[i] != 0;
      if (!is_deck || !is_below) pave(cells_.top[i]);
      if (!cells_.under.empty() && (!is_deck || is_below)) pave(cells_.under[i]);
    });
  }

  const city::GroundPatch& finish(const city::Extent& extent) {
    const Vec2 farthest{std::max(-box().min.x, box().max.x), std::max(-box().min.y, box().max.y)};
    for (size_t run = 0; extent.beyond_m(farthest) > -1 && run < cells_.top.size(); run += kRunCells)
      cut_off(run, extent);
    if (!cells_.under.empty()) {
      // Away from underpasses the lower level copies the top, so that the two share their stored blocks.
      const uint8_t* const top = cells_.top.data();
      const uint8_t* const near = near_underpass_.data();
      uint8_t* const under = cells_.under.data();
      for (size_t i = 0; i < size_t{kPatchCells} * kPatchCells; ++i) {
        const std::array both{top[i], under[i]};
        under[i] = near[i] == 0 ? both[0] : both[1];
      }
    }
    return cells_;
  }

 private:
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
  void cut_off(size_t run, const city::Extent& extent) {
    const auto beyond_cells = [&](size_t i) {
      const size_t row = i / kPatchCells;
      const Vec2 centre{static_cast<float>(i % kPatchCells) + 0.5F, static_cast<float>(row) + 0.5F};
      return extent.beyond_m(origin_m_ + centre * cell_m_) / cell_m_;
    };
    const float first = beyond_cells(run);
    if (first < -1.0F - kRunCells) return;
    for (size_t i = run; i < run + kRunCells; ++i) {
      if (first < kRunCells && beyond_cells(i) <= -1) continue;
      cells_.top[i] = code(Ground::outside);
      if (!cells_.under.empty()) cells_.under[i] = code(Ground::outside);
    }
  }

  uint8_t* cell_at(int x, int y) {
    return x >= 0 && y >= 0 && x < kPatchCells && y < kPatchCells
               ? &cells_.top[static_cast<size_t>(y) * kPatchCells + x]
               : nullptr;
  }

  void lay(FeatureKind kind, Ground ground, uint8_t layer = 0) {
    for (const Shape* shape : of(kind)) {
      if (shape->layer == layer) pen_.draw(*shape, ground);
    }
  }

  /// Barriers lie over the carriageway, whose width is often guessed so wide that it takes in the fence on a median.
  void lay_barriers() {
    const float least_m = 1.5F * cell_m_;  // A slanting line any thinner would have gaps at the cells' corners.
    for (const Shape* barrier : of(FeatureKind::barrier))
      pen_.draw(*barrier, Ground::wall, std::max(least_m - barrier->size_m, 0.0F));
  }

  /// Walls are the building's own outermost cells, so they take nothing from the pavement.
  void lay_walls(const Shape& building) {
    for (const geo::Line& ring : building.rings) {
      for (size_t i = 0; i < ring.size(); ++i) {
        const Vec2 a = (ring[i] - origin_m_) / cell_m_;
        const Vec2 b = (ring[(i + 1) % ring.size()] - origin_m_) / cell_m_;
        const int steps = std::min(geo::ceil_int(distance(a, b) * 1.5F), 4 * kPatchCells);
        for (int step = 0; step < steps; ++step) {
          const Vec2 at = lerp(a, b, static_cast<float>(step) / static_cast<float>(steps));
          const city::Cell nearest{geo::round_int(at.x), geo::round_int(at.y)};
          for (int corner = 0; corner < 4; ++corner) {
            uint8_t* cell = cell_at(nearest.x - corner % 2, nearest.y - corner / 2);
            // Branchless, because a branch here would be mispredicted half the time.
            if (cell != nullptr)
              *cell +=
                  static_cast<int>(*cell == code(Ground::building)) * (code(Ground::wall) - code(Ground::building));
          }
        }
      }
    }
  }

  /// Visits every cell that is at least partly within kElbowRoomM of the vehicle bodies in `slab`.
  template <class Visit>
  void for_cells_near(const Slab& slab, Visit&& visit) const {
    constexpr float kElbowRoomM = 0.3F;
    const Vec2 at = (slab.at - origin_m_) / cell_m_ - Vec2{0.5F, 0.5F};
    const Vec2 forward = slab.forward;
    const float spare = (kElbowRoomM - Slab::kMarginM) / cell_m_ + (std::abs(forward.x) + std::abs(forward.y)) / 2;
    const float half_length = slab.half_length_m / cell_m_ + spare;
    const float half_width = slab.half_width_m / cell_m_ + spare;
    const float half_height = half_length * std::abs(forward.y) + half_width * std::abs(forward.x);
    const auto inverse = [](float value) { return 1 / (std::abs(value) < 1e-4F ? 1e-4F : value); };
    const Vec2 per{inverse(forward.x), inverse(forward.y)};
    const int bottom = std::min(geo::floor_int(at.y + half_height), kPatchCells - 1);
    for (int y = std::max(geo::ceil_int(at.y - half_height), 0); y <= bottom; ++y) {
      // The span of this row that lies both between the slab's two ends and between its two sides.
      const float down = static_cast<float>(y) - at.y;
      const float ends = at.x - down * forward.y * per.x;
      const float sides = at.x + down * forward.x * per.y;
      const float left = std::max({ends - half_length * std::abs(per.x), sides - half_width * std::abs(per.y), 0.0F});
      const float right =
          std::min({ends + half_length * std::abs(per.x), sides + half_width * std::abs(per.y), kPatchCells - 1.0F});
      if (left > right) continue;
      for (int x = geo::ceil_int(left); x <= static_cast<int>(right); ++x)
        visit(static_cast<size_t>(y) * kPatchCells + x);
    }
  }

  void mark_decks() {
    decks_ = filled(Ground::outside);
    Pen pen(decks_, origin_m_, cell_m_);
    for (const Shape* deck : of(FeatureKind::deck)) {
      if (carries_people(*deck)) pen.draw(*deck, Ground::wall, 1);
    }
  }

  /// Bits of a cell that is over a subway.
  enum Roof : uint8_t { kSideWall = 1, kCorridor = 2, kOverMouth = 4 };

  /// Each cell's Roof bits, or no cells if there is no subway.
  [[nodiscard]] std::vector<uint8_t> mark_roofs(std::span<const Shape* const> subways) const {
    constexpr float kSideWallsM = 2.2F;
    if (subways.empty()) return {};
    std::vector<uint8_t> roofs = filled(Ground::outside);
    const auto mark = [&](FeatureKind kind, float wider_m, Roof bit) {
      std::vector<uint8_t> cells = filled(Ground::outside);
      Pen pen(cells, origin_m_, cell_m_);
      for (const Shape* shape : subways) {
        if (shape->kind == kind) pen.draw(*shape, Ground::wall, wider_m);
      }
      for (size_t i = 0; i < cells.size(); ++i) roofs[i] |= cells[i] != 0 ? bit : 0;
    };
    mark(FeatureKind::passage, kSideWallsM, kSideWall);
    mark(FeatureKind::passage, 0, kCorridor);
    mark(FeatureKind::barrier, kSideWallsM, kOverMouth);
    return roofs;
  }

  /// Puts a subway below cell `i`. The top level stays as it is, but for a parapet over the mouth. From then on the
  /// cell counts as a deck, so that the traffic above does not pave the subway.
  void roof_over(size_t i, uint8_t roof) {
    cells_.under[i] = code((roof & kCorridor) != 0 ? Ground::underpass : Ground::wall);
    const auto top = static_cast<Ground>(cells_.top[i]);
    if ((roof & kOverMouth) != 0 && top != Ground::carriageway && top != Ground::crossing)
      cells_.top[i] = code(Ground::wall);
    decks_[i] = code(Ground::wall);
  }

  /// Builds the lower level, where each underpass runs through and the rest of the deck is wall. On the top level, a
  /// parapet separates the deck from the underpass's approaches.
  void split_levels(std::span<const Shape* const> underpasses, std::span<const Shape* const> subways) {
    constexpr float kLongestLookM = 110;
    near_underpass_ = filled(Ground::outside);
    mark_decks();
    Pen way_pen(near_underpass_, origin_m_, cell_m_);

    for (const Shape* way : underpasses) way_pen.draw(*way, Ground::open, kLongestLookM);
    for (const Shape* way : subways)
      way_pen.draw({{.kind = FeatureKind::path}, way->rings}, Ground::open, kLongestLookM);
    for (const Shape* way : underpasses) way_pen.draw(*way, Ground::underpass);
    for (const Shape* way : underpasses) {
      if (way->kind == FeatureKind::carriageway) way_pen.draw(*way, Ground::carriageway);
    }

    constexpr city::GroundSet kWalkable{Ground::open, Ground::pavement, Ground::carriageway, Ground::crossing,
                                        Ground::path, Ground::square,   Ground::park};
    cells_.under = cells_.top;
    const std::vector<uint8_t> roofs = mark_roofs(subways);
    for (size_t i = 0; i < decks_.size(); ++i) {
      // Fast path: most runs of cells have neither a deck nor an underpass.
      constexpr std::array<uint8_t, kRunCells> kBlank{};
      if (i % kRunCells == 0 && std::memcmp(&near_underpass_[i], kBlank.data(), kRunCells) == 0 &&
          std::memcmp(&decks_[i], kBlank.data(), kRunCells) == 0) {
        i += kRunCells - 1;
        continue;
      }
      if (!roofs.empty() && roofs[i] != 0 && decks_[i] == 0) {
        roof_over(i, roofs[i]);
        continue;
      }
      const auto ground = static_cast<Ground>(cells_.top[i]);
      const auto way = static_cast<Ground>(near_underpass_[i]);
      const bool on_way = (way == Ground::underpass || way == Ground::carriageway) && kWalkable.has(ground);
      // Under a deck, `ground` may be the bridge's own carriageway, which must not cut the underpass.
      const bool is_carriageway = (decks_[i] != 0 ? way : ground) == Ground::carriageway;
      if (decks_[i] != 0) cells_.under[i] = code(Ground::wall);
      // A carriageway below keeps its class, or walkers would take it for a footway.
      if (on_way && !is_carriageway) cells_.top[i] = cells_.under[i] = code(Ground::underpass);
      if (on_way && decks_[i] != 0) cells_.top[i] = code(Ground::wall);
    }
  }

  float cell_m_;
  Vec2 origin_m_;
  city::GroundPatch cells_;
  Pen pen_;
  std::vector<uint8_t> near_underpass_;
  std::vector<uint8_t> decks_;  ///< Non-zero under a walkable deck. Empty until it is needed.
  std::array<std::vector<const Shape*>, city::kFeatureKindCount> shapes_;
};

template <class Range, class BoxOf>
geo::BoxIndex index_by_patch(const Range& items, const city::Extent& extent, BoxOf box_of) {
  std::vector<geo::Box> boxes;
  boxes.reserve(items.size());
  for (const auto& item : items) boxes.push_back(box_of(item));
  const float patch_m = kPatchCells * static_cast<float>(geo::kMapPixelM);
  return {boxes, extent.box(), patch_m};
}

}  // namespace

city::Section rasterise_ground(std::span<const Shape> shapes, const GroundMarks& marks,
                               std::span<const std::vector<Slab>> driven, const city::Extent& extent,
                               city::SectionWriter file, base::ThreadPool& pool,
                               const std::function<void(double)>& done) {
  const auto frame = city::GroundFrame::over(extent.box(), static_cast<float>(geo::kMapPixelM));
  city::GroundWriter writer(std::move(file), frame);
  const auto shape_index = index_by_patch(shapes, extent, [](const Shape& shape) { return shape.box().grown(3); });
  const auto surroundings = [](const Shape& way) { return way.box().grown(60); };
  const auto way_index = index_by_patch(marks.underpasses, extent, surroundings);
  const auto subway_index = index_by_patch(marks.subways, extent, surroundings);
  const auto door_index = index_by_patch(marks.doors, extent, [](Vec2 door) { return geo::Box::around(door, 2); });
  const auto traffic_index = index_by_patch(driven, extent, [](const std::vector<Slab>& slabs) {
    geo::Box box;
    for (const Slab& slab : slabs) {
      box.add(slab.box().min);
      box.add(slab.box().max);
    }
    return box.grown(2);
  });
  const int columns = (frame.columns + kPatchCells - 1) / kPatchCells;
  const int patches = columns * ((frame.rows + kPatchCells - 1) / kPatchCells);
  std::mutex mutex;
  int finished = 0;
  pool.for_each(static_cast<size_t>(patches), 1, [&](size_t number) {
    Patch patch(frame,
                {static_cast<int>(number) % columns * kPatchCells, static_cast<int>(number) / columns * kPatchCells});
    if (extent.beyond_m(patch.box().centre()) < length(patch.box().size()) / 2) {
      const geo::Box middle = geo::Box::around(patch.box().centre(), 0);
      shape_index.view().near(middle, [&](uint32_t shape) { patch.take(shapes[shape]); });
      patch.lay_land();
      door_index.view().near(middle, [&](uint32_t door) { patch.lay_door(marks.doors[door]); });
      patch.lay_water();
      std::vector<const Shape*> underpasses;
      way_index.view().near(middle, [&](uint32_t way) { underpasses.push_back(&marks.underpasses[way]); });
      std::vector<const Shape*> subways;
      subway_index.view().near(middle, [&](uint32_t way) { subways.push_back(&marks.subways[way]); });
      patch.lay_bridges(underpasses, subways);
      traffic_index.view().near(middle, [&](uint32_t track) {
        for (const Slab& slab : driven[track]) patch.lay_traffic(slab);
      });
      writer.add(patch.finish(extent));
    }
    const std::lock_guard lock(mutex);
    done(static_cast<double>(++finished) / patches);
  });
  return writer.finish();
}

}  // namespace parisians::bake
