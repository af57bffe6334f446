#include "drawn_city.hpp"

#include "parisians/base/random.hpp"
#include "parisians/city/ground_writer.hpp"

namespace parisians::test {
namespace {

using city::GroundMap;

geo::Vec2 half_m(int columns, int rows) {
  return geo::Vec2{static_cast<float>(columns), static_cast<float>(rows)} * (kCellM / 2);
}

int rounded_up(int count, int step) { return (count + step - 1) / step * step; }

city::City draw(const TempFolder& folder, int columns, int rows, const Drawing& top, const Drawing& under) {
  city::CityWriter writer(folder.path());
  write_ground(writer, columns, rows, top, under);
  writer.commit({.name = "Drawn", .centre = {48.85, 2.35}, .extent = {half_m(columns, rows), false}});
  return city::City::open(folder.path());
}

}  // namespace

void write_ground(city::CityWriter& writer, int columns, int rows, const Drawing& top, const Drawing& under) {
  city::GroundPatch patch{{}, rounded_up(columns, GroundMap::kBlockWidth), rounded_up(rows, GroundMap::kBlockHeight)};
  const auto cells_of = [&](const Drawing& drawing) {
    std::vector<uint8_t> cells(static_cast<size_t>(patch.width) * patch.height);
    for (int y = 0; y < rows; ++y) {
      for (int x = 0; x < columns; ++x) cells[y * patch.width + x] = static_cast<uint8_t>(drawing(x, y));
    }
    return cells;
  };
  patch.top = cells_of(top);
  if (under) patch.under = cells_of(under);
  city::GroundWriter ground(writer.begin("ground"), {-half_m(columns, rows), kCellM, columns, rows});
  ground.add(patch);
  writer.keep("ground", ground.finish());
}

DrawnCity::DrawnCity(int columns, int rows, const Drawing& top, const Drawing& under)
    : city(draw(folder, columns, rows, top, under)) {}

Drawing scattered(uint64_t seed) {
  return [seed](int x, int y) {
    return static_cast<city::Ground>(base::mix(base::mix(seed, x / 3), (y + x % 2) / 3) % city::kGroundCount);
  };
}

}  // namespace parisians::test
