#include "paving.hpp"

#include <array>

#include "islands.hpp"
#include "masks.hpp"
#include "parisians/city/ground_writer.hpp"

namespace parisians::bake::images {
namespace {

using city::Cell;
using city::Ground;

constexpr uint8_t class_code(Ground ground) { return static_cast<uint8_t>(ground); }
constexpr city::GroundSet kBuilt{Ground::building, Ground::wall, Ground::threshold};

/// A window of three bands of rows that slides down the map. New rows enter the lowest band. Doors are opened in the
/// middle one, which may change both others. The highest is finished.
class Bands {
 public:
  static constexpr int kRows = city::GroundMap::kBlockHeight;

  Bands(int columns, int doorstep_cells)
      : width_((columns / city::GroundMap::kBlockWidth + 1) * city::GroundMap::kBlockWidth),
        doorstep_cells_(std::min(doorstep_cells, kFarthestStreetCells)),
        cells_(size_t{3} * kRows * width_),
        enclosed_(static_cast<size_t>(width_)) {}

  uint8_t* row(int y) { return &cells_[static_cast<size_t>(y) * width_]; }

  /// Makes wall of a building's outermost cells in row `y`, corners too, so that no leg slips through diagonally.
  void raise_walls(int y) {
    const auto built = [](uint8_t cell) {
      return static_cast<uint8_t>(cell == class_code(Ground::building)) |
             static_cast<uint8_t>(cell == class_code(Ground::wall));
    };
    const int width = width_;
    uint8_t* here = row(y);
    uint8_t* enclosed = enclosed_.data();
    for (int x = 0; x < width; ++x) enclosed[x] = built(here[x - width]) & built(here[x]) & built(here[x + width]);
    if (here[0] == class_code(Ground::building)) here[0] = class_code(Ground::wall);
    for (int x = 1; x + 1 < width; ++x) {
      const int inside = enclosed[x - 1] & enclosed[x] & enclosed[x + 1];
      here[x] = here[x] == class_code(Ground::building) && inside == 0 ? class_code(Ground::wall) : here[x];
    }
  }

  /// Opens at most one door per facing direction in each square of kSquareCells, so that both sides of a street get
  /// doors. Returns the number opened.
  size_t open_doors() {
    size_t opened = 0;
    for (int top = kRows; top < 2 * kRows; top += kSquareCells) {
      for (int left = 0; left < width_; left += kSquareCells) {
        for (const std::optional<Door>& door : best_doors({left, top})) {
          if (door) open(*door);
          opened += door ? 1 : 0;
        }
      }
    }
    return opened;
  }

  /// Returns the highest band, and shifts the others up to make room for the next.
  city::GroundPatch slide(int top_row) {
    const auto band = static_cast<ptrdiff_t>(kRows) * width_;
    city::GroundPatch patch{{0, top_row}, width_, kRows, {cells_.begin(), cells_.begin() + band}};
    std::fill(std::copy(cells_.begin() + band, cells_.end(), cells_.begin()), cells_.end(),
              class_code(Ground::outside));
    return patch;
  }

 private:
  static constexpr int kSquareCells = 32;
  static constexpr int kFarthestStreetCells = 30;
  static constexpr int kLeastDepthCells = 5;
  static constexpr std::array<Cell, 4> kWays{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

  struct Door {
    Cell at;
    Cell out;
    int street_cells = 0;
    int cost = 0;

    [[nodiscard]] Cell cell(int outward, int aside) const {
      return {at.x + out.x * outward + out.y * aside, at.y + out.y * outward + out.x * aside};
    }
  };

  Ground at(Cell cell) {
    return cell.x >= 0 && cell.x < width_ ? static_cast<Ground>(row(cell.y)[cell.x]) : Ground::outside;
  }

  /// A door needs a room behind it, or it would be a hole through a thin wall, and a street in front.
  bool suits(Door& door) {
    if (kBuilt.has(at(door.cell(1, 0)))) return false;
    for (const int aside : {0, -2, 2}) {
      if (at(door.cell(-kLeastDepthCells + 1, aside)) != Ground::building) return false;
    }
    for (int depth = 1; depth < kLeastDepthCells; ++depth) {
      if (!kBuilt.has(at(door.cell(-depth, 0)))) return false;
    }
    int black = 0;
    for (door.street_cells = 1; door.street_cells <= kFarthestStreetCells; ++door.street_cells) {
      const Ground ground = at(door.cell(door.street_cells, 0));
      if (ground == Ground::pavement) return true;
      black += ground == Ground::outside ? 1 : 0;
      if (kBuilt.has(ground) || black > doorstep_cells_) break;
    }
    return false;
  }

  std::array<std::optional<Door>, 4> best_doors(Cell corner) {
    std::array<std::optional<Door>, 4> best;
    for (int y = 0; y < kSquareCells; ++y) {
      const uint8_t* cells = row(corner.y + y) + corner.x;
      for (int x = 0; x < kSquareCells; ++x) {
        for (size_t way = 0; cells[x] == class_code(Ground::wall) && way < kWays.size(); ++way) {
          Door door{{corner.x + x, corner.y + y}, kWays[way]};
          door.cost = std::abs(x - kSquareCells / 2) + std::abs(y - kSquareCells / 2);
          if ((best[way] && best[way]->cost <= door.cost) || !suits(door)) continue;
          door.cost += 2 * (door.street_cells - 1);
          if (!best[way] || door.cost < best[way]->cost) best[way] = door;
        }
      }
    }
    return best;
  }

  void open(const Door& door) {
    const auto change = [&](Cell cell, Ground from, Ground to) {
      if (cell.x >= 0 && cell.x < width_ && at(cell) == from) row(cell.y)[cell.x] = class_code(to);
    };
    for (int aside = -1; aside <= 1; ++aside) {
      for (int outward = -2; outward <= 1; ++outward)
        change(door.cell(outward, aside), Ground::wall, Ground::threshold);
      // The Python program draws its streets narrow, and leaves black between them and the houses.
      for (int outward = 0; doorstep_cells_ > 0 && outward <= door.street_cells; ++outward)
        change(door.cell(outward, aside), Ground::outside, Ground::open);
    }
  }

  int width_;
  int doorstep_cells_;
  std::vector<uint8_t> cells_;
  std::vector<uint8_t> enclosed_;
};

Islands survey_islands(const GroundRows& next_row, const city::GroundFrame& frame,
                       const std::function<void(double)>& done) {
  Islands islands;
  std::vector<uint8_t> cells(static_cast<size_t>(frame.columns));
  for (int y = 0; y < frame.rows; ++y) {
    done(0.4 * y / frame.rows);
    next_row(cells);
    islands.survey(cells);
  }
  islands.end_survey();
  return islands;
}

}  // namespace

Paving pave(const ImageSet& images, const ImagePlan& plan, city::SectionWriter file,
            const std::function<void(double)>& done) {
  const auto frame = city::GroundFrame::over(plan.about.extent.box(), static_cast<float>(geo::kMapPixelM));
  city::GroundWriter writer(std::move(file), frame);
  Islands islands = survey_islands(read_masks(images, frame, plan.about.extent), frame, done);
  const GroundRows next_row = read_masks(images, frame, plan.about.extent);
  Bands bands(frame.columns, geo::round_int(plan.doorstep_m / frame.cell_m));
  size_t doors = 0;
  double pavement_cells = 0;
  geo::Vec2 central_m = plan.about.extent.half_m * 2;

  const auto lay_row = [&](int y, uint8_t* cells) {
    const float y_m = frame.origin_m.y + (static_cast<float>(y) + 0.5F) * frame.cell_m;
    const std::span row(cells, static_cast<size_t>(frame.columns));
    next_row(row);
    islands.unpave(row);
    const auto paved = std::count(row.begin(), row.end(), class_code(Ground::pavement));
    pavement_cells += static_cast<double>(paved);
    for (int out = 0; paved > 0; ++out) {
      const int x = frame.columns / 2 + (out % 2 == 0 ? out / 2 : -out / 2 - 1);
      if (cells[x] != class_code(Ground::pavement)) continue;
      const geo::Vec2 at_m{frame.origin_m.x + (static_cast<float>(x) + 0.5F) * frame.cell_m, y_m};
      if (length(at_m) < length(central_m)) central_m = at_m;
      break;
    }
  };

  for (int top = 0; top < frame.rows + 2 * Bands::kRows; top += Bands::kRows) {
    done(std::min(1.0, 0.4 + 0.6 * top / frame.rows));
    for (int y = 0; y < Bands::kRows; ++y) {
      if (top + y < frame.rows) lay_row(top + y, bands.row(2 * Bands::kRows + y));
      bands.raise_walls(2 * Bands::kRows + y - 1);
    }
    doors += bands.open_doors();
    const city::GroundPatch finished = bands.slide(top - 2 * Bands::kRows);
    if (finished.corner.y >= 0) writer.add(finished);
  }
  return {writer.finish(), doors, pavement_cells / frame.columns / frame.rows, central_m};
}

}  // namespace parisians::bake::images
