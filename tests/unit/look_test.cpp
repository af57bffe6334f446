#include "parisians/sim/walkers/look.hpp"

#include <set>

#include "catch.hpp"
#include "drawn_city.hpp"
#include "parisians/base/random.hpp"

namespace parisians::test {
namespace {

using city::Ground;
using city::GroundMap;
using city::Level;
using sim::Point;

constexpr int kColumns = 200;
constexpr int kRows = 300;

Point middle_of(int x, int y) { return {x * Point::kPerCell + 128, y * Point::kPerCell + 128}; }

/// As often as not, on the edge of a strip, a block or the map.
int awkward(base::Random& random, int cells, int step) {
  const int edge = random.chance(0.3) ? cells : step * static_cast<int>(random.below(cells / step + 1));
  const int near_edge = std::clamp(edge - 2 + static_cast<int>(random.below(4)), 0, cells - 1);
  return random.chance(0.6) ? near_edge : static_cast<int>(random.below(cells));
}

/// Fills `heat`, which the look points to.
sim::Look random_look(base::Random& random, int radius, sim::Heat& heat) {
  // Few walls in a wide window, as the reference pays a whole pass for each cell that is out of sight.
  const bool flat = random.chance(0.3);
  for (uint8_t& value : heat) value = flat ? sim::kFullScore : 1 + random.below(sim::kFullScore);
  const bool walls = random.chance(0.6);
  for (int i = 0; walls && i < 2; ++i) heat[1 + random.below(heat.size() - 1)] = 0;
  heat[static_cast<size_t>(Ground::outside)] = walls ? 0 : 1;
  const int x = awkward(random, kColumns, GroundMap::kStripWidth);
  const int y = awkward(random, kRows, GroundMap::kBlockHeight);
  const int reach = random.chance(0.5) ? radius : static_cast<int>(random.below(radius + 5));
  return {.from = {x * Point::kPerCell + static_cast<int>(random.below(Point::kPerCell)),
                   y * Point::kPerCell + static_cast<int>(random.below(Point::kPerCell))},
          .level = random.chance(0.5) ? Level::top : Level::under,
          .goal = static_cast<geo::Heading>(random.next()),
          .reach = walls && radius > 20 ? std::min(reach, 9) : reach,
          .heat = &heat,
          .random_bits = random.next()};
}

/// Puts the best instruction set back, even when a test fails.
struct UsingInstructionSet {
  explicit UsingInstructionSet(const std::string& name) { sim::use_instruction_set(name); }
  ~UsingInstructionSet() { sim::use_instruction_set(""); }
};

/// Cells whose score is not the reference's. The kernel may have struck out a cell that it found to be out of sight.
int wrong_scores(const GroundMap& ground, const sim::LookTables& tables, const sim::Look& look,
                 const std::vector<uint8_t>& scores, const std::vector<float>& expected) {
  const auto passable = [&](city::Cell cell) {
    return (*look.heat)[static_cast<size_t>(ground.at(look.level, cell))] > 0;
  };
  const int radius = tables.weights.radius;
  int wrong = 0;
  auto reference = expected.begin();
  for (int down = -radius; down <= radius; ++down) {
    for (int right = -radius; right <= radius; ++right, ++reference) {
      const uint8_t score = scores[tables.index(right, down)];
      if (static_cast<float>(score) == *reference) continue;
      if (score != 0 || sim::in_plain_sight(look.from, look.spot(right, down), passable)) ++wrong;
    }
  }
  return wrong;
}

TEST_CASE("Every instruction set gives the reference's choice and scores, bit for bit", "[look]") {
  const int radius = GENERATE(2, 15, 16, 40, 100);
  const sim::LookWeights weights =
      GENERATE_COPY(sim::LookWeights{radius}, sim::LookWeights{radius, 0.1F, 3, 0}, sim::LookWeights{radius, 0, 0, 10});
  const DrawnCity drawn(kColumns, kRows, scattered(1), scattered(2));
  const GroundMap& ground = drawn.city.ground;
  const sim::LookTables tables(weights, 7);
  const std::vector<std::string> sets = sim::instruction_sets();
  REQUIRE_FALSE(sets.empty());
  // Each keeps its scratch from look to look, so that whatever one leaves behind would show in the next.
  std::vector<sim::LookScratch> scratches(sets.size(), sim::LookScratch(tables));
  base::Random random(radius, tables.noise_levels);
  int choices = 0;
  for (int trial = 0; trial < 600 / radius; ++trial) {
    sim::Heat heat;
    const sim::Look look = random_look(random, radius, heat);
    std::vector<float> scores;
    const auto expected = sim::reference_look(ground, tables, look, &scores);
    choices += expected ? 1 : 0;
    for (size_t set = 0; set < sets.size(); ++set) {
      CAPTURE(radius, weights.noise, trial, sets[set], look.from.cell().x, look.from.cell().y, look.reach);
      const UsingInstructionSet chosen(sets[set]);
      REQUIRE((sim::look(ground, tables, look, scratches[set]) == expected));
      REQUIRE(wrong_scores(ground, tables, look, scratches[set].scores, scores) == 0);
      REQUIRE((scratches[set].scores == scratches[0].scores));
    }
  }
  CHECK(choices > 300 / radius);
}

TEST_CASE("With no noise, a look goes as far as it may toward its goal", "[look]") {
  const DrawnCity drawn(100, 100, all_of(Ground::pavement));
  const sim::LookTables tables({.noise = 0}, 1);
  sim::LookScratch scratch(tables);
  sim::Heat heat{};
  heat[static_cast<size_t>(Ground::pavement)] = sim::kFullScore;
  const int reach = GENERATE(6, 15, 99);
  for (int goal = 0; goal < geo::kFullTurn; goal += 3001) {
    const sim::Look look{middle_of(50, 50), Level::top, static_cast<geo::Heading>(goal), reach, &heat, base::mix(goal)};
    const city::Cell cell = sim::look(drawn.city.ground, tables, look, scratch).value().cell();
    const geo::Vec2 step{static_cast<float>(cell.x - 50), static_cast<float>(cell.y - 50)};
    CAPTURE(reach, goal);
    CHECK(length(step) <= std::min(reach, 15));
    CHECK(dot(step, geo::direction(look.goal)) > std::min(reach, 15) - 1.1F);
  }
}

TEST_CASE("A look never picks a spot behind a wall, and picks none when walled in", "[look]") {
  const DrawnCity drawn(100, 100, [](int x, int y) {
    const bool about_a_cell = std::max(std::abs(x - 20), std::abs(y - 20)) == 1;
    return x == 53 || about_a_cell ? Ground::wall : (x > 53 ? Ground::pavement : Ground::open);
  });
  const sim::LookTables tables({}, 1);
  sim::LookScratch scratch(tables);
  sim::Heat heat{};
  heat[static_cast<size_t>(Ground::pavement)] = sim::kFullScore;
  heat[static_cast<size_t>(Ground::open)] = 1;
  for (uint64_t trial = 0; trial < 50; ++trial) {
    sim::Look look{middle_of(50, 50), Level::top, geo::kQuarterTurn, 15, &heat, base::mix(trial)};
    REQUIRE(sim::look(drawn.city.ground, tables, look, scratch).value().cell().x < 53);
    look.from = middle_of(20, 20);
    REQUIRE_FALSE(sim::look(drawn.city.ground, tables, look, scratch).has_value());
  }
}

TEST_CASE("A line of sight visits every cell under it, side to side, and no others", "[look]") {
  base::Random random(3);
  const auto anywhere = [&] {
    // Corners and edges of cells are where it would slip.
    const int grain = random.chance(0.5) ? 128 : 1;
    return (static_cast<int>(random.below(6000)) - 3000) / grain * grain;
  };
  for (int trial = 0; trial < 500; ++trial) {
    const Point from{anywhere(), anywhere()};
    const Point to{anywhere(), anywhere()};
    CAPTURE(from.x, from.y, to.x, to.y);
    city::Cell last = from.cell();
    std::set<std::pair<int, int>> visited{{last.x, last.y}};
    bool side_to_side = true;
    REQUIRE(sim::in_plain_sight(from, to, [&](city::Cell cell) {
      side_to_side &= std::abs(cell.x - last.x) + std::abs(cell.y - last.y) == 1;
      visited.emplace(cell.x, cell.y);
      last = cell;
      return true;
    }));
    REQUIRE(side_to_side);
    REQUIRE((last.x == to.cell().x && last.y == to.cell().y));
    int missed = 0;
    for (int step = 0; step < 200; ++step) {
      const double share = (step + 0.377) / 200;
      const auto cell = [&](int a, int b) { return geo::floor_int((a + 0.5 + (b - a) * share) / Point::kPerCell); };
      missed += visited.contains({cell(from.x, to.x), cell(from.y, to.y)}) ? 0 : 1;
    }
    REQUIRE(missed == 0);
  }
}

TEST_CASE("Sight does not slip through a diagonal wall", "[look]") {
  const auto passable = [](city::Cell cell) { return cell.x + cell.y != 5; };
  CHECK_FALSE(sim::in_plain_sight(middle_of(0, 0), middle_of(5, 5), passable));
  CHECK_FALSE(sim::in_plain_sight(middle_of(5, 5), middle_of(0, 0), passable));
  CHECK(sim::in_plain_sight(middle_of(0, 0), middle_of(2, 2), passable));
}

}  // namespace
}  // namespace parisians::test
