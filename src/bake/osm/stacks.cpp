#include "stacks.hpp"

#include <fmt/core.h>

#include <bit>
#include <unordered_set>

#include "geometry/region.hpp"
#include "parisians/base/random.hpp"
#include "parisians/geo/box_index.hpp"
#include "tagging.hpp"

namespace parisians::bake::osm {
namespace {

constexpr float kSpotM = 40;
constexpr float kMostWaysM = 5000;
constexpr float kMostAreas = 2000;
constexpr float kMostNodes = 2000;

uint64_t hash_of(geo::LineView line, uint64_t hash) {
  for (const geo::Vec2 point : line) hash = base::mix(hash, std::bit_cast<uint64_t>(point));
  return hash;
}

/// Adds up an amount in each square of kSpotM, and refuses the map once a square is over its limit.
class SpotTally {
 public:
  SpotTally(const city::About& about, float most, std::string_view what)
      : about_(about), grid_(geo::Grid::over(about.extent.box(), kSpotM)), most_(most), what_(what) {}

  void add(geo::Vec2 at, float amount) {
    if (!about_.extent.box().contains(at)) return;
    float& sum = sums_[grid_.cell(at)];
    sum += amount;
    if (sum <= most_) return;
    const geo::LatLon place = geo::Projection(about_.centre).to_globe(at);
    throw BakeError(fmt::format(
        "over {} {} lie on top of each other in the {} m about {:.5f},{:.5f}. Mend the map there in an editor, or "
        "choose another part with --center and --radius.",
        most_, what_, kSpotM, place.lat, place.lon));
  }

  void add_length(geo::LineView line) {
    constexpr float kStepM = 10;
    for (size_t i = 1; i < line.size(); ++i) {
      const float length_m = distance(line[i - 1], line[i]);
      const int steps = geo::ceil_int(length_m / kStepM);
      for (int step = 0; step < steps; ++step) {
        add(lerp(line[i - 1], line[i], (static_cast<float>(step) + 0.5F) / static_cast<float>(steps)),
            length_m / static_cast<float>(steps));
      }
    }
  }

 private:
  const city::About& about_;
  geo::Grid grid_;
  std::vector<float> sums_ = std::vector<float>(grid_.cells());
  float most_;
  std::string_view what_;
};

}  // namespace

void merge_copies(Survey& survey) {
  std::unordered_set<uint64_t> seen(std::max(survey.ways.size(), survey.areas.size()));
  size_t copies = std::erase_if(
      survey.ways, [&](const SurveyWay& way) { return !seen.insert(hash_of(way.line, way.tags.hash())).second; });
  seen.clear();
  copies += std::erase_if(survey.areas, [&](const SurveyArea& area) {
    uint64_t hash = area.tags.hash();
    for (const geo::Line& ring : area.rings) hash = hash_of(ring, hash);
    return !seen.insert(hash).second;
  });
  if (copies > 0) survey.skipped.push_back(fmt::format("{} exact copies", copies));
}

void refuse_stacks(const Survey& survey) {
  SpotTally ways(survey.about, kMostWaysM, "m of ways");
  for (const SurveyWay& way : survey.ways) {
    if (street_of(way.tags) || line_traits(way.tags) || barrier_traits(way.tags)) ways.add_length(way.line);
  }
  SpotTally areas(survey.about, kMostAreas, "buildings or other areas");
  for (const SurveyArea& area : survey.areas) {
    if (!area.rings.empty()) areas.add(bounds(area.rings).centre(), 1);
  }
}

void refuse_tangle(std::span<const geo::Line> pieces, const city::About& about) {
  constexpr ptrdiff_t kFewPoints = 1000;
  constexpr ptrdiff_t kMostPoints = 100000;
  ptrdiff_t points = 0;
  for (const geo::Line& piece : pieces)
    points += std::ranges::count_if(piece, [&](geo::Vec2 at) { return about.extent.box().contains(at); });
  if (points <= kFewPoints) return;
  if (points > kMostPoints) {
    const geo::LatLon place = geo::Projection(about.centre).to_globe(pieces.front().front());
    throw BakeError(fmt::format(
        "the outline through {:.5f},{:.5f} has over {} nodes. Simplify it in an editor, or bake a smaller --radius.",
        place.lat, place.lon, kMostPoints));
  }
  SpotTally outline(about, kMostWaysM, "m of one outline");
  SpotTally nodes(about, kMostNodes, "nodes of one outline");
  for (const geo::Line& piece : pieces) {
    outline.add_length(piece);
    for (const geo::Vec2 point : piece) nodes.add(point, 1);
  }
}

}  // namespace parisians::bake::osm
