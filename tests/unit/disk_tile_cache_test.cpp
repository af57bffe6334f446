#include "parisians/view/map/disk_tile_cache.hpp"

#include <fstream>

#include "catch.hpp"
#include "files.hpp"
#include "parisians/paint/tiles.hpp"

namespace parisians::test {
namespace {

namespace fs = std::filesystem;

struct CacheFolder {
  CacheFolder() {
    for (size_t i = 0; i < tile.pixels.size(); ++i)
      tile.pixels[i] = 0xFF000000U | static_cast<uint32_t>(i / 4000 * 0x030507U);
  }
  /// One run of the program, in which one tile is painted.
  void keep(const view::TileKey& painted, uint64_t most_bytes = 1U << 20U) const {
    view::DiskTileCache(folder.path(), 1, most_bytes).offer(painted, tile);
  }
  [[nodiscard]] bool finds(const view::TileKey& wanted, uint64_t city = 1) const {
    const auto found = view::DiskTileCache(folder.path(), city, 1).find(wanted);
    return found && found->pixels == tile.pixels;
  }
  [[nodiscard]] std::vector<fs::path> files() const {
    return {fs::directory_iterator(folder.path()), fs::directory_iterator()};
  }

  TempFolder folder;
  paint::Image tile{paint::kTilePx, paint::kTilePx, std::vector<uint32_t>(size_t{paint::kTilePx} * paint::kTilePx)};
  view::TileKey key{{std::make_shared<paint::Theme>(), 0.25}, -1, 2};
};

TEST_CASE_METHOD(CacheFolder, "A far tile is kept for its city, theme and zoom alone", "[disk_cache]") {
  keep({{key.sheet.theme, 4}, -1, 2});
  CHECK(files().empty());
  keep(key);
  CHECK(finds({{std::make_shared<paint::Theme>(), 0.25}, -1, 2}));
  CHECK_FALSE(finds(key, 2));
  CHECK_FALSE(finds({{key.sheet.theme, 0.125}, -1, 2}));
  CHECK_FALSE(finds({{std::make_shared<paint::Theme>(paint::Theme{.water = {0, 0, 1, 255}}), 0.25}, -1, 2}));
}

TEST_CASE_METHOD(CacheFolder, "A damaged tile is not found, and makes way for a new one", "[disk_cache]") {
  keep(key);
  const fs::path file = files().at(0);
  const auto size = static_cast<std::streamoff>(fs::file_size(file));
  SECTION("cut short") { fs::resize_file(file, static_cast<uintmax_t>(size / 2)); }
  SECTION("empty") { fs::resize_file(file, 0); }
  SECTION("scribbled on") { std::fstream(file).seekp(GENERATE_COPY(std::streamoff{17}, size / 2)) << "dust"; }
  CHECK_FALSE(view::DiskTileCache(folder.path(), 1, 1).find(key));
  CHECK(files().empty());
}

TEST_CASE_METHOD(CacheFolder, "The disk cache keeps within its bound, by dropping the oldest", "[disk_cache]") {
  keep(key);
  const uintmax_t most_bytes = fs::file_size(files().at(0)) * 9 / 2;
  for (int row = 10; row < 16; ++row) keep({key.sheet, 0, row}, most_bytes);
  CHECK(files().size() == 4);
  CHECK_FALSE(finds(key));
  CHECK(finds({key.sheet, 0, 15}));
}

}  // namespace
}  // namespace parisians::test
