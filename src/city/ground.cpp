#include "parisians/city/ground.hpp"

#include <algorithm>
#include <utility>

namespace parisians::city {
namespace {

constexpr int blocks_for(int cells, int block_cells) { return (cells + block_cells - 1) / block_cells; }

std::array<uint8_t, GroundMap::kBlockBytes> pack(const uint8_t* cells, size_t stride) {
  std::array<uint8_t, GroundMap::kBlockBytes> block{};
  for (int y = 0; y < GroundMap::kBlockHeight; y += 2) {
    for (int x = 0; x < GroundMap::kBlockWidth; x += GroundMap::kStripWidth) {
      const uint8_t* upper = cells + y * stride + x;
      uint8_t* packed = &block[GroundMap::offset_in_block(x, y)];
      for (size_t i = 0; i < GroundMap::kStripWidth; ++i) {
        packed[i] = static_cast<uint8_t>(upper[i] | (upper[i + stride] << 4U));
      }
    }
  }
  return block;
}

}  // namespace

GroundFrame GroundFrame::over(const geo::Box& box, float cell_m) {
  return {box.min, cell_m, geo::round_int(box.size().x / cell_m), geo::round_int(box.size().y / cell_m)};
}

GroundMap::GroundMap(Section section) : section_(std::move(section)), frame_(section_.value<GroundFrame>()) {
  const auto blocks = section_.array<uint8_t>();
  index_ = section_.array<uint32_t>();
  blocks_ = blocks.data();
  block_columns_ = static_cast<uint32_t>(blocks_for(frame_.columns, kBlockWidth));
  block_rows_ = static_cast<uint32_t>(blocks_for(frame_.rows, kBlockHeight));
  if (index_.empty() || index_.size() != size_t{2} * block_columns_ * block_rows_ ||
      *std::max_element(index_.begin(), index_.end()) >= blocks.size() / kBlockBytes) {
    section_.damaged();
  }
}

GroundWriter::GroundWriter(SectionWriter file, const GroundFrame& frame)
    : file_(std::move(file)),
      block_columns_(blocks_for(frame.columns, GroundMap::kBlockWidth)),
      block_rows_(blocks_for(frame.rows, GroundMap::kBlockHeight)),
      index_(size_t{2} * block_columns_ * block_rows_) {
  file_.value(frame);
  file_.begin_array();
  // The first blocks are the uniform ones: block n is filled with ground class n.
  for (size_t ground = 0; ground < kGroundCount; ++ground) {
    Block plain{};
    plain.fill(static_cast<uint8_t>(ground * 17));
    file_.append(std::as_bytes(std::span(plain)));
  }
}

void GroundWriter::add(const GroundPatch& patch) {
  const auto stride = static_cast<size_t>(patch.width);
  for (int y = 0; y < patch.height; y += GroundMap::kBlockHeight) {
    for (int x = 0; x < patch.width; x += GroundMap::kBlockWidth) {
      const int column = (patch.corner.x + x) / GroundMap::kBlockWidth;
      const int row = (patch.corner.y + y) / GroundMap::kBlockHeight;
      if (column >= block_columns_ || row >= block_rows_) continue;
      const Block top = pack(&patch.top[y * stride + x], stride);
      const Block under = patch.under.empty() ? top : pack(&patch.under[y * stride + x], stride);
      const size_t entry = (static_cast<size_t>(row) * block_columns_ + column) * 2;
      index_[entry] = store(top);
      index_[entry + 1] = under == top ? index_[entry] : store(under);
    }
  }
}

uint32_t GroundWriter::store(const Block& block) {
  const uint8_t first = block.front();
  if (first % 17 == 0 && std::all_of(block.begin(), block.end(), [first](uint8_t pair) { return pair == first; })) {
    return first / 17U;
  }
  const std::lock_guard lock(mutex_);
  file_.append(std::as_bytes(std::span(block)));
  return blocks_written_++;
}

Section GroundWriter::finish() {
  file_.array(index_);
  return file_.finish();
}

}  // namespace parisians::city
