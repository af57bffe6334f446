#pragma once

#include <array>

#include "steps.hpp"

namespace parisians::bake {

/// Traces the footways of one square of the ground. Seeds are spread over them and flood-filled together, and two seeds
/// are linked where their floods meet. Adjacent tiles share their edge cells, and put the same seeds there.
class Tile {
 public:
  static constexpr int kCells = 512;

  Tile(const city::GroundMap& ground, city::Cell corner) : ground_(ground), corner_(corner) {}

  std::vector<Stroke> trace(std::span<const Site> sites);

 private:
  using Spot = int32_t;  ///< An index into `cells_`.
  struct Meeting {
    Spot here;
    Spot there;
  };

  static constexpr int kMargin = 4;
  static constexpr int kStride = kCells + 1 + 2 * kMargin;
  static constexpr std::array<int, 4> kSteps{1, -1, kStride, -kStride};
  /// Values of `cells_`. A flooded cell holds 4 * (seed index + 1), plus the kSteps index of the step that led to it.
  static constexpr uint16_t kBlocked = 0;
  static constexpr uint16_t kDry = 1;
  static constexpr size_t kMostSeeds = UINT16_MAX / 4;
  static constexpr int kBucketCells = 32;
  static constexpr int kBuckets = kStride / kBucketCells + 1;

  static constexpr Spot spot_at(int x, int y) { return (y + kMargin) * kStride + x + kMargin; }
  [[nodiscard]] Spot spot_of(city::Cell cell) const { return spot_at(cell.x - corner_.x, cell.y - corner_.y); }
  [[nodiscard]] city::Point point_of(Spot spot) const {
    return middle_of({corner_.x + spot % kStride - kMargin, corner_.y + spot / kStride - kMargin});
  }

  [[nodiscard]] bool has_two_levels() const;
  void load(city::Level level, city::GroundSet allowed);
  [[nodiscard]] int room_at(Spot spot) const;
  [[nodiscard]] std::optional<Spot> roomiest_near(Spot spot) const;
  [[nodiscard]] bool in_sight(Spot a, Spot b) const;

  void add_seed(Spot spot);
  void seed_edges();
  void seed_site(Spot spot, float spacing_m);
  void seed_squares();
  /// The first dry cell from `from` on, or the end of `cells_`.
  [[nodiscard]] Spot next_dry(Spot from) const;
  void seed_islands(size_t least_cells);

  void flood(size_t first_seed);
  void link_meetings();
  void link_round(const Meeting& meeting);
  bool stroke(Spot a, Spot b);

  const city::GroundMap& ground_;
  city::Cell corner_;
  city::Level level_ = city::Level::top;
  std::vector<uint16_t> cells_;
  std::vector<Spot> seeds_;
  std::vector<std::vector<Spot>> buckets_;
  std::vector<Spot> queue_;
  std::vector<Meeting> meetings_;
  std::vector<Stroke> strokes_;
};

}  // namespace parisians::bake
