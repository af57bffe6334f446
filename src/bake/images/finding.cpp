#include <fmt/core.h>

#include <map>

#include "decoding.hpp"
#include "parisians/base/parse.hpp"
#include "parisians/base/text.hpp"

namespace parisians::bake {
namespace {

namespace fs = std::filesystem;

/// Limited because all the tile files of a row are open at once.
constexpr int kMostTilesAcross = 128;

/// Files by their lower-case names, as the Python program's documents write both "Mara" and "mara".
using Listing = std::map<std::string, fs::path>;
using RowAndColumn = std::pair<int, int>;

void list(const fs::path& folder, Listing& listing) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    const std::string name = base::lower_case(entry->path().filename().string());
    if (!name.starts_with('.')) listing.try_emplace(name, entry->path());
  }
}

std::optional<RowAndColumn> tile_place(std::string_view name) {
  if (!name.starts_with("mara_") || !name.ends_with(".png")) return std::nullopt;
  const std::vector<std::string_view> parts = base::split(name.substr(0, name.rfind('.')), '_');
  if (parts.size() != 3) return std::nullopt;
  const auto row = base::parse<uint16_t>(parts[1]);
  const auto column = base::parse<uint16_t>(parts[2]);
  if (!row || !column) return std::nullopt;
  return RowAndColumn(*row, *column);
}

ImageFile find_mask(const fs::path& folder, const Listing& listing, const std::string& name) {
  if (const auto found = listing.find(name); found != listing.end()) return images::measure(found->second);
  for (const char* ending : {".b", ".pkl", ".pickle"}) {
    const auto pickle = listing.find(fs::path(name).replace_extension(ending).string());
    if (pickle != listing.end()) refuse_loose_asset(pickle->second);
  }
  throw BakeError(
      fmt::format("{}: there is no {} here. A folder needs a map image or Mara_ROW_COL.png tiles, with {} and {}. For "
                  "OpenStreetMap data, name the files themselves.",
                  folder.string(), name, kRoadsImage, kBuildingsImage));
}

fs::path find_single_map(const fs::path& folder, const Listing& listing) {
  std::vector<fs::path> maps;
  for (const auto& [name, path] : listing) {
    const fs::path ending = fs::path(name).extension();
    if (name.starts_with("heatmap_") || (ending != ".png" && ending != ".jpg" && ending != ".jpeg" && ending != ".bmp"))
      continue;
    if (fs::path(name).stem() == "mara" || fs::path(name).stem() == "map") return path;
    maps.push_back(path);
  }
  if (maps.size() == 1) return maps.front();
  if (maps.empty()) {
    throw BakeError(fmt::format("{}: there are heatmaps here, but no map. Add map.png, or the Mara_ROW_COL.png tiles.",
                                folder.string()));
  }
  throw BakeError(fmt::format("{}: either {} or {} could be the map. Name the right one map.png.", folder.string(),
                              maps[0].filename().string(), maps[1].filename().string()));
}

std::vector<std::vector<ImageFile>> arrange(const std::map<RowAndColumn, fs::path>& tiles) {
  const fs::path folder = tiles.begin()->second.parent_path();
  const int rows = tiles.rbegin()->first.first + 1;
  int columns = 0;
  for (const auto& [place, path] : tiles) columns = std::max(columns, place.second + 1);
  if (columns > kMostTilesAcross) {
    throw BakeError(fmt::format("{}: the tiles run {} across, and the limit is {}. Cut larger ones, or give one image.",
                                folder.string(), columns, kMostTilesAcross));
  }
  std::vector<std::vector<ImageFile>> grid(static_cast<size_t>(rows));
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const auto found = tiles.find({row, column});
      if (found == tiles.end()) {
        throw BakeError(fmt::format("{}: Mara_{}_{}.png is missing from {} rows of {} tiles. Cut the tiles again.",
                                    folder.string(), row, column, rows, columns));
      }
      const ImageSize size = grid[row].emplace_back(images::measure(found->second)).size;
      const ImageSize needed{grid.front()[column].size.width, grid[row].front().size.height};
      if (size != needed) {
        throw BakeError(
            fmt::format("{}: it is {} by {} px, where its row and column need {} by {}. Cut the tiles again.",
                        found->second.string(), size.width, size.height, needed.width, needed.height));
      }
    }
  }
  return grid;
}

}  // namespace

ImageSet find_images(const fs::path& folder) {
  Listing listing;
  // The Python program's checkout keeps the images in maps/ and tiles/.
  for (const fs::path& place : {folder, folder / "maps", folder / "tiles"}) list(place, listing);
  ImageSet set;
  set.roads = find_mask(folder, listing, kRoadsImage);
  set.buildings = find_mask(folder, listing, kBuildingsImage);

  std::map<RowAndColumn, fs::path> tiles;
  for (const auto& [name, path] : listing) {
    if (const auto place = tile_place(name)) tiles.try_emplace(*place, path);
  }
  if (tiles.empty()) tiles[{0, 0}] = find_single_map(folder, listing);
  set.tiles = arrange(tiles);
  int64_t width = 0;
  int64_t height = 0;
  for (const ImageFile& tile : set.tiles.front()) width += tile.size.width;
  for (const std::vector<ImageFile>& row : set.tiles) height += row.front().size.height;
  if (std::max(width, height) > kLargestImagePx) {
    throw BakeError(fmt::format("{}: the tiles make {} by {} px, and the limit is {} a side. Scale the map down.",
                                folder.string(), width, height, kLargestImagePx));
  }
  set.size = {static_cast<int>(width), static_cast<int>(height)};
  return set;
}

}  // namespace parisians::bake
