#include "parisians/city/ground.hpp"

#include <algorithm>
#include <utility>

namespace parisians::city {

GroundFrame GroundFrame::over(const geo::Box& box, float cell_m) {
  return {box.min, cell_m, geo::round_int(box.size().x / cell_m), geo::round_int(box.size().y / cell_m)};
}

GroundMap::GroundMap(Section section) : section_(std::move(section)), frame_(section_.value<GroundFrame>()) {
  const auto pairs = section_.array<uint8_t>();
  index_ = section_.array<uint32_t>();
  if (!section_.has_more()) {
    std::vector<uint32_t> in_order(pairs.size() / kStripWidth);
    for (size_t pair = 0; pair < in_order.size(); ++pair) in_order[pair] = static_cast<uint32_t>(pair * kStripWidth);
    tables_of_version_1_ = std::make_shared<const std::vector<uint32_t>>(std::move(in_order));
  }
  const std::span<const uint32_t> starts = tables_of_version_1_ ? *tables_of_version_1_ : section_.array<uint32_t>();
  pairs_ = pairs.data();
  starts_ = starts.data();
  block_columns_ = static_cast<uint32_t>(blocks_for(frame_.columns, kBlockWidth));
  block_rows_ = static_cast<uint32_t>(blocks_for(frame_.rows, kBlockHeight));
  if (index_.empty() || index_.size() != size_t{2} * block_columns_ * block_rows_ ||
      std::ranges::max(index_) >= starts.size() / kPairsInBlock ||
      std::ranges::max(starts) + uint64_t{kStripWidth} > pairs.size()) {
    section_.damaged();
  }
}

}  // namespace parisians::city
