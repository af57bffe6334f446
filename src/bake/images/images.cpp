#include "parisians/bake/images.hpp"

#include <fmt/core.h>

#include "decoding.hpp"
#include "parisians/base/thread_pool.hpp"
#include "paving.hpp"

namespace parisians::bake {
namespace {

/// Measures the mean lightness of the map image over the pavement, from 0 to 255.
class StreetLight {
 public:
  StreetLight(const city::Section& ground, ImageSize size) : ground_(ground), size_(size) {}

  void sample(int y, std::span<const uint8_t> rgb) {
    constexpr int kStepPx = 7;
    const city::GroundFrame& frame = ground_.frame();
    const auto row = static_cast<int>(int64_t{y} * frame.rows / size_.height);
    for (int x = 0; y % kStepPx == 0 && x < size_.width; x += kStepPx) {
      const city::Cell cell{static_cast<int>(int64_t{x} * frame.columns / size_.width), row};
      if (ground_.at(city::Level::top, cell) != city::Ground::pavement) continue;
      total_ += rgb[size_t{3} * x + 1];
      ++count_;
    }
  }
  [[nodiscard]] bool dark() const { return total_ < 100 * count_; }

 private:
  city::GroundMap ground_;
  ImageSize size_;
  int64_t total_ = 0;
  int64_t count_ = 0;
};

void for_each_row(const ImageSet& images, const std::function<void(int, std::span<const uint8_t>)>& take,
                  base::ThreadPool& pool) {
  std::vector<uint8_t> rgb(size_t{3} * images.size.width);
  int y = 0;
  for (const std::vector<ImageFile>& tiles : images.tiles) {
    std::vector<std::unique_ptr<images::Rows>> open(tiles.size());
    pool.for_each(tiles.size(), 1,
                  [&](size_t i) { open[i] = images::open_rows(tiles[i], static_cast<int>(tiles.size())); });
    for (int row = 0; row < tiles.front().size.height; ++row) {
      uint8_t* out = rgb.data();
      for (size_t i = 0; i < tiles.size(); out += 3 * tiles[i++].size.width)
        images::to_rgb(open[i]->next(), open[i]->channels, tiles[i].size.width, out);
      take(y++, rgb);
    }
  }
}

std::vector<std::string> warnings_about(const ImageSet& images, const images::Paving& paving) {
  std::vector<std::string> warnings;
  for (const ImageFile& mask : {images.roads, images.buildings}) {
    const double stretch =
        static_cast<double>(mask.size.width) * images.size.height / mask.size.height / images.size.width;
    if (std::abs(stretch - 1) < 0.02) continue;
    warnings.push_back(fmt::format("{} is {} by {} px, another shape than the map's {} by {}, and is stretched to fit",
                                   mask.path.string(), mask.size.width, mask.size.height, images.size.width,
                                   images.size.height));
  }
  if (paving.pavement_share > 0.6) {
    warnings.push_back(
        fmt::format("{:.0f}% of {} is white, and people walk on all of that. If its streets are black, invert it",
                    100 * paving.pavement_share, images.roads.path.string()));
  }
  if (paving.doors == 0) {
    warnings.push_back(fmt::format("nothing white in {} is large enough and near enough to a street to have a door",
                                   images.buildings.path.string()));
  }
  return warnings;
}

}  // namespace

ImageCity bake_images(const ImageSet& images, ImagePlan plan, city::CityWriter& writer, const Progress& progress) {
  const images::Paving paving = images::pave(images, plan, writer.begin("ground"),
                                             [&](double done) { progress("Paving the ground", 0.3 * done); });
  // Walkers spawn by sampling random cells, and would not find a smaller share of pavement.
  constexpr double kLeastPavementShare = 1e-4;
  if (paving.pavement_share < kLeastPavementShare) {
    throw BakeError(fmt::format("{}: there is next to nowhere to walk. Paint the streets white (224 or more) on black.",
                                images.roads.path.string()));
  }
  writer.keep("ground", paving.ground);

  base::ThreadPool pool;
  city::PictureWriter picture(writer.begin("picture"), images.size.width, images.size.height, pool);
  StreetLight light(paving.ground, images.size);
  const auto take = [&](int y, std::span<const uint8_t> rgb) {
    progress("Reading the map", 0.3 + 0.69 * y / images.size.height);
    picture.add_row(rgb);
    light.sample(y, rgb);
  };
  for_each_row(images, take, pool);
  writer.keep("picture", picture.finish());

  plan.about.home_m = plan.home_m.value_or(paving.central_pavement_m);
  ImageCity baked{writer.commit(plan.about), paving.doors, light.dark(), warnings_about(images, paving)};
  progress("Done", 1);
  return baked;
}

}  // namespace parisians::bake
