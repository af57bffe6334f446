#include "catch.hpp"
#include "drawn_city.hpp"

namespace parisians::test {
namespace {

using city::Ground;
using city::Level;

uintmax_t bytes_in(const TempFolder& folder) {
  uintmax_t bytes = 0;
  for (const auto& file : std::filesystem::directory_iterator(folder.path())) bytes += file.file_size();
  return bytes;
}

TEST_CASE("The ground reads back cell for cell on both levels, and is outside beyond its edges", "[city]") {
  const Drawing top = scattered(1);
  const Drawing other = scattered(2);
  const Drawing under = [&](int x, int y) { return x > 100 && y < 50 ? other(x, y) : top(x, y); };
  const DrawnCity drawn(131, 257, top, under);
  int wrong = 0;
  for (int y = -130; y < 400; ++y) {
    for (int x = -70; x < 210; ++x) {
      const bool on_map = x >= 0 && y >= 0 && x < 131 && y < 257;
      wrong += drawn.city.ground.at(Level::top, {x, y}) != (on_map ? top(x, y) : Ground::outside) ? 1 : 0;
      wrong += drawn.city.ground.at(Level::under, {x, y}) != (on_map ? under(x, y) : Ground::outside) ? 1 : 0;
    }
  }
  CHECK(wrong == 0);
  CHECK(drawn.city.ground.at(Level::top, {INT32_MAX, INT32_MIN}) == Ground::outside);
  CHECK(drawn.city.ground.at(drawn.city.ground.frame().origin_m + geo::Vec2{10.1F, 20.4F}) == top(20, 40));
}

TEST_CASE("A cell costs at most four and a half bits; plain blocks and a second level that is the same cost nothing",
          "[city]") {
  const uintmax_t least = bytes_in(DrawnCity(64, 128, all_of(Ground::park)).folder);
  CHECK(bytes_in(DrawnCity(512, 512, all_of(Ground::park)).folder) < least + 1000);
  CHECK(bytes_in(DrawnCity(512, 512, scattered(1), scattered(1)).folder) < least + 5000 + 512 * 512 * 9 / 16);
}

TEST_CASE("Ground that repeats costs little more than its tables", "[city]") {
  const auto street = [](int x, int) { return x % 40 < 9 ? Ground::pavement : Ground::building; };
  const DrawnCity drawn(2048, 2048, street);
  CHECK(bytes_in(drawn.folder) < 2048 * 2048 / 2 / 6);
  for (int x = 0; x < 2048; ++x) REQUIRE(drawn.city.ground.at(Level::top, {x, x}) == street(x, x));
}

TEST_CASE("A city keeps its description, and the sections that it lacks read as empty", "[city]") {
  const DrawnCity drawn(40, 20, all_of(Ground::park));
  CHECK(drawn.city.about.name == "Drawn");
  CHECK(drawn.city.about.centre.lat == 48.85);
  CHECK((drawn.city.about.extent.half_m == geo::Vec2{10, 5}));
  CHECK(drawn.city.streets.edges.empty());
  CHECK(drawn.city.places.all.empty());
  CHECK(drawn.city.features.names.find(geo::Box::around({}, 100)).empty());
}

TEST_CASE("A city changes only at the commit, and never under someone who has it open", "[city]") {
  const DrawnCity drawn(40, 40, all_of(Ground::park));
  const auto ground_on_disk = [&] { return city::City::open(drawn.folder.path()).ground.at({0, 0}); };
  const uintmax_t bytes = bytes_in(drawn.folder);
  const bool commits = GENERATE(false, true);
  {
    city::CityWriter writer(drawn.folder.path());
    CHECK_THROWS_WITH(city::CityWriter(drawn.folder.path()), mentions("another bake"));
    write_ground(writer, 40, 40, all_of(Ground::water));
    CHECK(ground_on_disk() == Ground::park);
    if (commits) writer.commit(drawn.city.about);
  }
  CHECK(ground_on_disk() == (commits ? Ground::water : Ground::park));
  CHECK(drawn.city.ground.at({0, 0}) == Ground::park);
  CHECK(bytes_in(drawn.folder) < bytes + 100);
}

TEST_CASE("Pavements are joined by a crossing, and not by a carriageway", "[city]") {
  const bool has_crossing = GENERATE(false, true);
  const DrawnCity drawn(90, 200, [&](int x, int y) {
    if (x < 60 || x >= 70) return Ground::pavement;
    return has_crossing && y / 10 == 15 ? Ground::crossing : Ground::carriageway;
  });
  CHECK(city::pavement_connected_share(drawn.city.ground) == Approx(has_crossing ? 1 : 0.75).margin(0.01));
}

}  // namespace
}  // namespace parisians::test
