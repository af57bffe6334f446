#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "parisians/base/random.hpp"
#include "parisians/geo/heading.hpp"
#include "parisians/sim/leg.hpp"

/// The look is how a walker picks its next spot: the argmax of f = normalise(h + p) + g over a round window, where g is
/// the ground's heat, h the vision cone and p noise. Scores are integers: 127 stands for 1.
namespace parisians::sim {

inline constexpr int kFullScore = 127;

/// The heat (attractiveness) of each ground class. A class with heat 0 can be neither chosen nor crossed.
using Heat = std::array<uint8_t, city::kGroundCount>;

/// The size of the look's window, and the weights of its cone and noise terms.
struct LookWeights {
  int radius = 15;       ///< In cells.
  float forward = 0.5F;  ///< A cell's cone term is (`forward` * cells ahead + `distance` * cells away) / `radius`.
  float distance = 0.25F;
  float noise = 0.2F;  ///< The noise is uniform from 0 to this.

  /// h + p is normalised by its possible range, not by its actual range in one window, which would cost a second pass
  /// and differs by only a hundredth.
  [[nodiscard]] float lowest() const { return std::min(0.0F, distance - forward); }
  [[nodiscard]] float scale() const { return kFullScore / std::max(forward + distance + noise - lowest(), 1e-6F); }
};

/// The inputs of one look.
struct Look {
  Point from;
  city::Level level = city::Level::top;
  geo::Heading goal = 0;
  int reach = 0;  ///< In cells. Limits the look to less than the window's radius.
  const Heat* heat = nullptr;
  uint64_t random_bits = 0;  ///< Random bits that pick the noise, break ties, and place the spot within its cell.

  /// The tie-breaker: of cells with equal scores, the highest `tie_break` wins. Taking the first would drift the whole
  /// crowd north. `index` is the cell's LookTables::index.
  [[nodiscard]] uint64_t tie_break(size_t index) const { return base::mix(random_bits + index); }
  /// A random point in the cell that is `right` and `down` cells from the leader's.
  [[nodiscard]] Point spot(int right, int down) const {
    return {(from.cell().x + right) * Point::kPerCell + static_cast<int32_t>((random_bits >> 48U) & 0xFFU),
            (from.cell().y + down) * Point::kPerCell + static_cast<int32_t>(random_bits >> 56U)};
  }
};

/// The precomputed cone, distance and noise tables that all looks share. Each covers the window with rows padded to
/// whole SIMD vectors, and has a blank row above and below, because the ground map stores rows in pairs.
class LookTables {
 public:
  static constexpr int kHeadings = 64;

  LookTables(const LookWeights& look_weights, uint64_t seed);

  static int heading_step(geo::Heading heading) {
    return geo::turned(heading, geo::kFullTurn / kHeadings / 2) / (geo::kFullTurn / kHeadings);
  }
  static geo::Vec2 direction_of_step(int step) {
    return geo::direction(static_cast<geo::Heading>(step * (geo::kFullTurn / kHeadings)));
  }

  [[nodiscard]] size_t index(int right, int down) const {
    return static_cast<size_t>(down + weights.radius + 1) * stride + static_cast<size_t>(right + weights.radius);
  }
  [[nodiscard]] const uint8_t* cone(geo::Heading goal) const {
    return &cones_[static_cast<size_t>(heading_step(goal)) * size];
  }
  /// Each cell's distance, rounded up, less one. The leader's own cell and those outside the window have 255.
  [[nodiscard]] const uint8_t* distances() const { return distances_.data(); }

  /// A look's noise is the sum, modulo `noise_levels`, of two slices of one random table. The sum is uniform, has 67
  /// million patterns, and costs two loads, where a random generator would cost more than the rest of the look.
  [[nodiscard]] const uint8_t* noise_stretch(uint64_t random_bits, unsigned which) const {
    return &noise_[which * (kNoiseStarts + size) + ((random_bits >> (16U * which)) % kNoiseStarts)];
  }
  [[nodiscard]] uint8_t noise(uint64_t random_bits, size_t at) const {
    const int sum = noise_stretch(random_bits, 0)[at] + noise_stretch(random_bits, 1)[at];
    return static_cast<uint8_t>(sum >= noise_levels ? sum - noise_levels : sum);
  }

  LookWeights weights;
  size_t stride;
  size_t size;
  uint8_t noise_levels;

 private:
  static constexpr size_t kNoiseStarts = 8192;

  std::vector<uint8_t> cones_;
  std::vector<uint8_t> distances_;
  std::vector<uint8_t> noise_;
};

/// One thread's working memory for looks, indexed by LookTables::index. After a look it holds that look's terms.
struct LookScratch {
  /// A strip of consecutive cells starting at index `first`. `cells` has a bit set for each cell with the best score.
  struct Run {
    uint32_t first = 0;
    uint32_t cells = 0;
  };

  explicit LookScratch(const LookTables& tables)
      : heat(tables.size),
        scores(tables.size),
        best(tables.size / city::GroundMap::kStripWidth),
        staged(size_t{2} * city::GroundMap::kStripWidth * (tables.weights.radius + 1)) {}

  std::vector<uint8_t> heat;
  std::vector<uint8_t> scores;  ///< 0 where a cell is forbidden, out of reach or found to be out of sight.
  std::vector<Run> best;        ///< The cells that have the highest score.
  std::vector<uint8_t> staged;  ///< The ground of two neighbouring strips, row pair by row pair.
};

/// Whether the line to `spot` crosses only cells with heat. `scratch.heat` must already hold the look's window.
inline bool can_see(const LookTables& tables, const Look& request, const LookScratch& scratch, Point spot) {
  const auto stride = static_cast<int>(tables.stride);
  const int origin = static_cast<int>(tables.index(0, 0)) - request.from.cell().y * stride - request.from.cell().x;
  const uint8_t* const heat = scratch.heat.data();
  return in_plain_sight(request.from, spot,
                        [=](city::Cell cell) { return heat[origin + cell.y * stride + cell.x] != 0; });
}

/// Runs a look. Returns the best-scoring spot with a clear line of sight, if there is one.
std::optional<Point> look(const city::GroundMap& ground, const LookTables& tables, const Look& request,
                          LookScratch& scratch);

/// Two stages of prefetching for a look from `from`: the tables of its blocks, and then its cells.
void prefetch_tables(const city::GroundMap& ground, Point from, city::Level level, int radius);
void prefetch_window(const city::GroundMap& ground, Point from, city::Level level, int radius);

/// The same formula written plainly, in floating point, to test and measure `look` against. `scores` receives f, row by
/// row over the square window.
std::optional<Point> reference_look(const city::GroundMap& ground, const LookTables& tables, const Look& request,
                                    std::vector<float>* scores = nullptr);

/// The instruction sets that this machine can run `look` with, best first.
std::vector<std::string> instruction_sets();
/// Makes `look` use the named instruction set from now on. An empty name restores the best.
void use_instruction_set(const std::string& name);

}  // namespace parisians::sim
