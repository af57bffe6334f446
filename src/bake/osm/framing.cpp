#include "framing.hpp"

#include <fmt/core.h>

#include <map>
#include <numbers>

#include "parisians/base/disjoint_sets.hpp"
#include "parisians/base/random.hpp"
#include "source.hpp"

namespace parisians::bake::osm {
namespace {

constexpr double kGreatestLatitude = 89;

/// A fixed number of points, drawn evenly from any number.
class Sample {
 public:
  void add(geo::LatLon at) {
    constexpr size_t kSize = 50000;
    if (++seen_ <= kSize) return points.push_back(at);
    if (const uint64_t slot = random_.next() % seen_; slot < kSize) points[static_cast<size_t>(slot)] = at;
  }

  std::vector<geo::LatLon> points;

 private:
  base::Random random_;
  uint64_t seen_ = 0;
};

/// `bounds` may reach past longitude 180.
geo::LatLon middle_of(const Bounds& bounds) {
  return {(bounds.south_west.lat + bounds.north_east.lat) / 2,
          std::remainder((bounds.south_west.lon + bounds.north_east.lon) / 2, 360)};
}

/// The value of `axis` below which `share` of the points lie.
double quantile(const std::vector<geo::LatLon>& points, double geo::LatLon::*axis, double share) {
  std::vector<double> values;
  values.reserve(points.size());
  for (const geo::LatLon& point : points) values.push_back(point.*axis);
  const auto at = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
  std::nth_element(values.begin(), at, values.end());
  return *at;
}

/// Drops the points in sparse cells, which only a few long ways reach, and then any small cluster far from the rest.
void keep_dense(std::vector<geo::LatLon>& points) {
  const auto middle_half = [&](double geo::LatLon::*axis) {
    return quantile(points, axis, 0.75) - quantile(points, axis, 0.25);
  };
  const double lon_per_lat =
      1 / std::max(std::cos(quantile(points, &geo::LatLon::lat, 0.5) * std::numbers::pi / 180), 0.02);
  const double cell_lat =
      std::max({0.0009, middle_half(&geo::LatLon::lat) / 8, middle_half(&geo::LatLon::lon) / lon_per_lat / 8});
  using Cell = std::pair<int, int>;
  const auto cell_of = [&](geo::LatLon at) {
    return Cell{geo::floor_int(at.lat / cell_lat), geo::floor_int(at.lon / cell_lat / lon_per_lat)};
  };
  std::map<Cell, size_t> counts;
  for (const geo::LatLon& point : points) ++counts[cell_of(point)];
  size_t squares = 0;
  for (const auto& [cell, count] : counts) squares += count * count;
  // A cell is sparse if it holds under a tenth as many points as the average point's cell.
  std::erase_if(counts, [&](const auto& entry) { return entry.second * 10 < squares / points.size(); });

  std::map<Cell, uint32_t> numbers;
  for (const auto& [cell, count] : counts) numbers.emplace(cell, numbers.size());
  base::DisjointSets patches(numbers.size());
  constexpr int kGapCells = 4;  // Wide enough that a river or a park does not split a town.
  for (const auto& [cell, number] : numbers) {
    for (int row = cell.first - kGapCells; row <= cell.first; ++row) {
      for (auto other = numbers.lower_bound({row, cell.second - kGapCells});
           other != numbers.end() && other->first <= Cell{row, cell.second + kGapCells}; ++other)
        patches.join(number, other->second);
    }
  }
  std::vector<size_t> sizes(numbers.size());
  for (const auto& [cell, count] : counts) sizes[patches.find(numbers[cell])] += count;
  const size_t greatest = *std::max_element(sizes.begin(), sizes.end());
  std::erase_if(points, [&](geo::LatLon point) {
    const auto found = numbers.find(cell_of(point));
    return found == numbers.end() || sizes[patches.find(found->second)] * 2 < greatest;
  });
}

/// Samples the nodes that lie within their own file's bounds, since an export also holds the far ends of its ways. If
/// none does, the bounds are wrong, and all the nodes are sampled.
std::vector<geo::LatLon> sample_nodes(const std::vector<std::filesystem::path>& files) {
  Sample within;
  Sample beyond;
  for (size_t number = files.size(); number-- > 0;) {
    std::vector<Bounds> declared;
    const auto take = [&](int64_t, geo::LatLon at, const TagReader&) {
      const auto holds = [&](const Bounds& bounds) { return bounds.contains(at); };
      (declared.empty() || std::ranges::any_of(declared, holds) ? within : beyond).add(at);
    };
    scan(files[number], number, {.node = take, .bounds = [&](const Bounds& bounds) { declared.push_back(bounds); }});
  }
  return within.points.empty() ? beyond.points : within.points;
}

/// The box round the dense part of the data. Across the antimeridian, its longitudes run on past 180.
Bounds measure(const std::vector<std::filesystem::path>& files) {
  std::vector<geo::LatLon> points = sample_nodes(files);
  if (points.empty()) {
    throw BakeError(
        fmt::format("{}: it has no nodes, so there is nothing to map. Export the area again; from Overpass, end the "
                    "query with `out geom`.",
                    files.front().string()));
  }
  const double usual_lon = quantile(points, &geo::LatLon::lon, 0.5);
  for (geo::LatLon& point : points) point.lon -= 360 * std::round((point.lon - usual_lon) / 360);
  // The density of a smaller sample means nothing.
  if (points.size() > 500) keep_dense(points);
  const auto at = [&](double share) {
    return geo::LatLon{quantile(points, &geo::LatLon::lat, share), quantile(points, &geo::LatLon::lon, share)};
  };
  const double stragglers = points.size() > 500 ? 0.002 : 0;
  return {at(stragglers), at(1 - stragglers)};
}

}  // namespace

void frame(const std::vector<std::filesystem::path>& files, const Framing& framing, city::About& about) {
  const Bounds spread = framing.centre && framing.radius_m ? Bounds{} : measure(files);
  about.centre = framing.centre.value_or(middle_of(spread));
  if (std::abs(about.centre.lat) > kGreatestLatitude) {
    throw BakeError(
        fmt::format("{}: the centre is within a degree of a pole, where the map would tear. Choose another --center.",
                    files.front().string()));
  }
  if (framing.radius_m) {
    about.extent = city::Extent::disc(*framing.radius_m);
    return;
  }
  const geo::Projection projection(about.centre);
  const geo::Box data = geo::Box::spanning(projection.to_map(spread.south_west), projection.to_map(spread.north_east));
  if (!data.grown(1000).contains({})) refuse_empty_frame(files, about);
  constexpr float kBorderM = 5;
  const geo::Vec2 half{std::max({-data.min.x, data.max.x, kLeastRadiusM}) + kBorderM,
                       std::max({-data.min.y, data.max.y, kLeastRadiusM}) + kBorderM};
  if (std::max(half.x, half.y) > kGreatestRadiusM) {
    throw BakeError(
        fmt::format("{}: the data spans {:.0f} by {:.0f} km, and a city is at most {:.0f} km across. Choose a part "
                    "with --center LAT,LON and --radius METRES.",
                    files.front().string(), half.x / 500, half.y / 500, kGreatestRadiusM / 500));
  }
  about.extent = {half, false};
}

void refuse_empty_frame(const std::vector<std::filesystem::path>& files, const city::About& about) {
  const geo::LatLon middle = middle_of(measure(files));
  throw BakeError(
      fmt::format("{}: it has no streets near {:.5f},{:.5f}. Its data lies about {:.5f},{:.5f}. Check --center "
                  "(latitude comes first), or use a file that has this place's streets.",
                  files.front().string(), about.centre.lat, about.centre.lon, middle.lat, middle.lon));
}

}  // namespace parisians::bake::osm
