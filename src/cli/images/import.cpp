#include "import.hpp"

#include <fmt/core.h>

#include "map_file.hpp"
#include "output/progress.hpp"
#include "parisians/platform/clock.hpp"
#include "parisians/platform/log.hpp"

namespace parisians::cli {
namespace {

/// Estimates the baked city's size on disk: at most half a byte a cell for the ground, and about twice the size of the
/// PNGs for the picture.
uint64_t likely_bytes(const bake::ImageSet& images, const city::Extent& extent) {
  const auto frame = city::GroundFrame::over(extent.box(), static_cast<float>(geo::kMapPixelM));
  uint64_t bytes = static_cast<uint64_t>(frame.columns) * frame.rows / 2;
  for (const std::vector<bake::ImageFile>& row : images.tiles) {
    for (const bake::ImageFile& tile : row) bytes += 2 * file_size(tile.path);
  }
  return bytes;
}

}  // namespace

city::City import_images(const std::filesystem::path& folder, const bake::Framing& framing,
                         const std::filesystem::path& out) {
  const bake::ImageSet images = bake::find_images(folder);
  const bake::ImagePlan plan = plan_images(folder, images, framing);
  city::CityWriter writer(out);
  city::need_disk(out, likely_bytes(images, plan.about.extent));
  std::optional<ProgressBar> bar(std::in_place);
  bake::ImageCity baked =
      bake::bake_images(images, plan, writer, [&](std::string_view doing, double done) { bar->show(doing, done); });
  bar.reset();
  for (const std::string& warning : baked.warnings) platform::say("warning: " + warning + ".");
  platform::say(
      "images have no street network, so whatever needs one is off: street names, cafés and sights, routes and "
      "traffic. People stroll and visit buildings.");
  if (baked.dark_streets)
    platform::say("this map's streets are dark. Show it with --theme classic, whose prints are white.");
  const geo::Vec2 size_m = plan.about.extent.box().size();
  platform::say(fmt::format("baked {} into {}: {} by {} px as {:.0f} by {:.0f} m, with {} doors, in {:.1f} s.",
                            plan.about.name, out.string(), images.size.width, images.size.height, size_m.x, size_m.y,
                            baked.doors, platform::uptime_s()));
  return std::move(baked.city);
}

}  // namespace parisians::cli
