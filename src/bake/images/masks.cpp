#include "masks.hpp"

#include "decoding.hpp"

namespace parisians::bake::images {
namespace {

using city::Ground;

constexpr uint8_t code(Ground ground) { return static_cast<uint8_t>(ground); }

/// In the Python program's assets, streets are 255 in the road mask and 85 in the building mask, and buildings the
/// reverse.
constexpr uint8_t ground_of(uint8_t road, uint8_t building) {
  if (building >= 128 && building > road) return code(Ground::building);
  if (road >= 224) return code(Ground::pavement);
  if (road >= 160) return code(Ground::carriageway);
  return road >= 96 ? code(Ground::open) : code(Ground::outside);
}

/// Resamples a mask to the ground's cells, by rows from the top. Bilinear, so that a coarse mask has no jagged edges.
class StretchedMask {
 public:
  StretchedMask(const ImageFile& image, const city::GroundFrame& frame)
      : rows_(open_rows(image)), size_(image.size), frame_(frame), grey_(static_cast<size_t>(size_.width) + 1) {
    for (int x = 0; x < frame.columns; ++x) across_.push_back(place(x, frame.columns, size_.width));
    upper_ = lower_ = blended_ = std::vector<uint8_t>(across_.size());
  }

  const uint8_t* row(int y) {
    const Place down = place(y, frame_.rows, size_.height);
    while (rows_read_ <= down.pixel + (down.share > 0 ? 1 : 0)) read();
    if (down.share == 0) return (rows_read_ == down.pixel + 1 ? lower_ : upper_).data();
    std::transform(upper_.begin(), upper_.end(), lower_.begin(), blended_.begin(),
                   [down](uint8_t above, uint8_t below) { return blend(above, below, down.share); });
    return blended_.data();
  }

 private:
  struct Place {
    int pixel = 0;
    int share = 0;  ///< The weight of the next pixel, in 256ths.
  };

  static Place place(int cell, int cells, int pixels) {
    const int fine = geo::floor_int(256 * std::clamp((cell + 0.5) * pixels / cells - 0.5, 0.0, pixels - 1.0));
    return {fine / 256, fine % 256};
  }
  static uint8_t blend(int from, int to, int share) {
    return static_cast<uint8_t>((from * (256 - share) + to * share + 128) / 256);
  }

  void read() {
    std::swap(upper_, lower_);
    ++rows_read_;
    const bool same_width = size_.width == frame_.columns;
    to_grey(rows_->next(), rows_->channels, size_.width, (same_width ? lower_ : grey_).data());
    if (same_width) return;
    std::transform(across_.begin(), across_.end(), lower_.begin(),
                   [grey = grey_.data()](Place at) { return blend(grey[at.pixel], grey[at.pixel + 1], at.share); });
  }

  std::unique_ptr<Rows> rows_;
  ImageSize size_;
  city::GroundFrame frame_;
  int rows_read_ = 0;
  std::vector<Place> across_;
  std::vector<uint8_t> grey_, upper_, lower_, blended_;
};

/// The columns of a row that lie within the city, a cell short of its edge.
std::pair<int, int> span_of(const city::GroundFrame& frame, const city::Extent& extent, float y_m) {
  const float radius_m = extent.half_m.x - frame.cell_m;
  if (!extent.round) return {0, frame.columns};
  const float half_m = std::sqrt(std::max(radius_m * radius_m - y_m * y_m, 0.0F));
  const int first = std::clamp(geo::ceil_int((-half_m - frame.origin_m.x) / frame.cell_m), 0, frame.columns);
  return {first, std::max(first, frame.columns - first)};
}

}  // namespace

GroundRows read_masks(const ImageSet& images, const city::GroundFrame& frame, const city::Extent& extent) {
  return [frame, extent, y = 0, roads = std::make_shared<StretchedMask>(images.roads, frame),
          buildings = std::make_shared<StretchedMask>(images.buildings, frame)](std::span<uint8_t> cells) mutable {
    const auto [first, end] = span_of(frame, extent, frame.origin_m.y + (static_cast<float>(y) + 0.5F) * frame.cell_m);
    const uint8_t* road = roads->row(y);
    const uint8_t* building = buildings->row(y++);
    std::fill(cells.begin(), cells.end(), code(Ground::outside));
    std::transform(road + first, road + end, building + first, cells.data() + first,
                   [](uint8_t road_grey, uint8_t building_grey) { return ground_of(road_grey, building_grey); });
  };
}

}  // namespace parisians::bake::images
