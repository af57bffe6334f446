#include "export.hpp"

#include <fmt/core.h>

#include "map_file.hpp"
#include "parisians/base/thread_pool.hpp"
#include "parisians/paint/tiles.hpp"
#include "parisians/platform/output_file.hpp"
#include "png_file.hpp"

namespace parisians::cli {
namespace {

namespace fs = std::filesystem;
using city::Ground;
using paint::kTilePx;

int tiles_for(int pixels) { return (pixels + kTilePx - 1) / kTilePx; }

std::vector<fs::path> files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
    files.push_back(entry->path());
  return files;
}

bool is_tile(const fs::path& file) {
  return file.filename().string().starts_with("Mara_") && file.extension() == ".png";
}

/// One cell's grey levels in the road and building heatmaps. Footways have the Python program's street values, 255
/// and 85; the intermediate greys keep people on the pavement when the images are baked again.
struct Greys {
  uint8_t road = 0;
  uint8_t building = 0;
};

Greys greys_at(const city::GroundMap& ground, city::Cell cell) {
  constexpr Greys kBuilding{85, 255};
  const Ground here = ground.at(city::Level::top, cell);
  if (city::kFootways.has(here)) return {255, 85};
  if (here == Ground::carriageway) return {192, 64};
  if (here == Ground::open || here == Ground::park) return {112, 37};
  if (here == Ground::building || here == Ground::threshold) return kBuilding;
  // A wall counts as building only if a building is within two cells. Otherwise it is a parapet, and is black.
  for (int i = 0; here == Ground::wall && i < 25; ++i) {
    if (ground.at(city::Level::top, {cell.x + i % 5 - 2, cell.y + i / 5 - 2}) == Ground::building) return kBuilding;
  }
  return {};
}

class Exporter {
 public:
  Exporter(const city::City& city, const bake::Progress& progress)
      : half_{geo::round_int(city.about.extent.half_m.x / geo::kMapPixelM),
              geo::round_int(city.about.extent.half_m.y / geo::kMapPixelM)},
        city_(city),
        progress_(progress) {}

  [[nodiscard]] int width() const { return 2 * half_.x; }
  [[nodiscard]] int height() const { return 2 * half_.y; }

  void write_mask(const fs::path& file, uint8_t Greys::*which, double done_before) const {
    const auto first_m = [](int half) { return static_cast<float>((0.5 - half) * geo::kMapPixelM); };
    const city::Cell corner = city_.ground.frame().cell_at({first_m(half_.x), first_m(half_.y)});
    std::vector<uint8_t> row(static_cast<size_t>(width()));
    write_png(file, width(), height(), 1, [&](int y) {
      progress_("Writing the heatmaps", done_before + 0.1 * y / height());
      for (int x = 0; x < width(); ++x) row[x] = greys_at(city_.ground, {corner.x + x, corner.y + y}).*which;
      return row.data();
    });
  }

  /// TilePainter's grid starts at the map's centre and the exported grid at its corner, so the painted rows are cut
  /// again into new tiles.
  void write_tiles(const fs::path& folder, const paint::Theme& theme) {
    const city::Cell skipped{tiles_for(half_.x) * kTilePx - half_.x, tiles_for(half_.y) * kTilePx - half_.y};
    std::vector<paint::Image> painted(size_t{2} * tiles_for(half_.x));
    std::vector<uint8_t> band(size_t{3} * width() * kTilePx);
    for (int y = 0; y < height(); ++y) {
      progress_("Painting the tiles", 0.2 + 0.79 * y / height());
      const int from_row = (y + skipped.y) % kTilePx;
      if (y == 0 || from_row == 0) paint_row(theme, (y + skipped.y) / kTilePx - tiles_for(half_.y), painted);
      uint8_t* out = &band[size_t{3} * width() * (y % kTilePx)];
      for (int x = skipped.x; x < skipped.x + width(); ++x) {
        const uint32_t pixel = painted[x / kTilePx].pixels[from_row * kTilePx + x % kTilePx];
        for (const unsigned shift : {16U, 8U, 0U}) *out++ = static_cast<uint8_t>(pixel >> shift);
      }
      if ((y + 1) % kTilePx != 0 && y + 1 < height()) continue;
      pool_.for_each(static_cast<size_t>(tiles_for(width())), 1, [&](size_t column) {
        const int left = static_cast<int>(column) * kTilePx;
        write_png(folder / fmt::format("Mara_{}_{}.png", y / kTilePx, column), std::min(kTilePx, width() - left),
                  y % kTilePx + 1, 3, [&](int row) { return &band[size_t{3} * (row * width() + left)]; });
      });
    }
  }

 private:
  void paint_row(const paint::Theme& theme, int row, std::vector<paint::Image>& painted) {
    pool_.for_batches(painted.size(), 3, [&](size_t first, size_t end) {
      paint::TilePainter painter(city_);
      for (size_t i = first; i < end; ++i)
        painted[i] = painter.paint(theme, 1, static_cast<int>(i) - tiles_for(half_.x), row);
    });
  }

  city::Cell half_;
  const city::City& city_;
  const bake::Progress& progress_;
  base::ThreadPool pool_;
};

/// A hidden staging folder for the export, which the destructor removes.
struct Draft {
  explicit Draft(const fs::path& within) : folder(within / ".export.part") {
    std::error_code error;
    fs::remove_all(folder, error);
    fs::create_directories(folder, error);
    if (error) {
      throw std::runtime_error(fmt::format("{}: cannot write there ({}). Give --export-images another folder.",
                                           within.string(), error.message()));
    }
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    std::error_code error;
    fs::remove_all(folder, error);
  }

  void write(const char* name, const std::string& text) const {
    platform::OutputFile file(folder / name);
    file.write(text);
    file.commit();
  }

  fs::path folder;
};

}  // namespace

void check_export_folder(const fs::path& folder) {
  for (const fs::path& file : files_in(folder)) {
    const fs::path name = file.filename();
    if (!is_tile(file) && name != bake::kRoadsImage && name != bake::kBuildingsImage && name != kMapFile) continue;
    if (is_export(folder)) return;
    throw std::runtime_error(
        fmt::format("{}: it is not from an earlier export, and would be lost. Give --export-images an empty folder.",
                    file.string()));
  }
}

void export_images(const city::City& city, paint::Theme theme, const fs::path& folder, const bake::Progress& progress) {
  // No flip, because the heatmaps are not flipped. No stain or grain, because whatever shows the images adds its own.
  theme.flip_across = theme.flip_down = false;
  theme.stain = {};
  theme.grain = 0;
  Exporter exporter(city, progress);
  const Draft draft(folder);
  city::need_disk(folder, static_cast<uint64_t>(exporter.width()) * exporter.height() * 3 / 2);
  exporter.write_mask(draft.folder / bake::kRoadsImage, &Greys::road, 0);
  exporter.write_mask(draft.folder / bake::kBuildingsImage, &Greys::building, 0.1);
  exporter.write_tiles(draft.folder, theme);
  draft.write(kMapFile, map_file_text(city.about, exporter.width()));
  draft.write("Mara.LICENCE.txt", licence_for(city.about.credit));
  // Remove tiles left by an earlier, larger export, which would be taken for part of this city.
  for (const fs::path& file : files_in(folder)) {
    if (is_tile(file) && !fs::exists(draft.folder / file.filename())) fs::remove(file);
  }
  for (const fs::path& file : files_in(draft.folder)) fs::rename(file, folder / file.filename());
}

}  // namespace parisians::cli
