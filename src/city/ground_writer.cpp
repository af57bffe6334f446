#include "parisians/city/ground_writer.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "parisians/base/prefetch.hpp"
#include "parisians/base/random.hpp"

namespace parisians::city {
namespace {

constexpr size_t kMostStored = size_t{1} << 20U;
/// A byte whose two cells are of one class is that class times this.
constexpr uint8_t kBothCells = 17;

}  // namespace

GroundWriter::GroundWriter(SectionWriter file, const GroundFrame& frame)
    : file_(std::move(file)),
      block_columns_(blocks_for(frame.columns, GroundMap::kBlockWidth)),
      block_rows_(blocks_for(frame.rows, GroundMap::kBlockHeight)),
      index_(size_t{2} * block_columns_ * block_rows_),
      tables_(kGroundCount),
      stored_(std::min(std::bit_ceil(index_.size() * GroundMap::kPairsInBlock / 4), kMostStored)) {
  file_.value(frame);
  file_.begin_array();
  // The first blocks are the uniform ones: block n is filled with ground class n.
  for (size_t ground = 0; ground < kGroundCount; ++ground) {
    RowPair plain{};
    plain.fill(static_cast<uint8_t>(ground * kBothCells));
    tables_[ground].fill(static_cast<uint32_t>(bytes_written_));
    file_.append(std::as_bytes(std::span(plain)));
    bytes_written_ += plain.size();
  }
}

GroundWriter::Block GroundWriter::pack(const uint8_t* cells, size_t stride) {
  Block block{};
  for (int y = 0; y < GroundMap::kBlockHeight; y += 2) {
    for (int x = 0; x < GroundMap::kBlockWidth; x += GroundMap::kStripWidth) {
      const uint8_t* upper = cells + y * stride + x;
      RowPair pair;
      for (size_t i = 0; i < pair.size(); ++i) pair[i] = static_cast<uint8_t>(upper[i] | (upper[i + stride] << 4U));
      block[GroundMap::pair_in_block(x, y)] = pair;
    }
  }
  return block;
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
  const uint8_t first = block[0][0];
  if (first % kBothCells == 0 && std::ranges::all_of(std::as_bytes(std::span(block)),
                                                     [first](std::byte cells) { return cells == std::byte{first}; }))
    return first / kBothCells;
  std::array<Stored*, GroundMap::kPairsInBlock> slots{};
  for (size_t i = 0; i < block.size(); ++i) {
    uint64_t hash = 0;
    for (const uint64_t word : std::bit_cast<std::array<uint64_t, 4>>(block[i])) hash = base::mix(hash + word);
    slots[i] = &stored_[hash & (stored_.size() - 1)];
    base::prefetch(slots[i]);
  }
  const std::lock_guard lock(mutex_);
  auto& table = tables_.emplace_back();
  Block fresh;
  size_t count = 0;
  for (size_t i = 0; i < block.size(); ++i) {
    if (slots[i]->pair != block[i]) {
      *slots[i] = {block[i], static_cast<uint32_t>(bytes_written_)};
      fresh[count++] = block[i];
      bytes_written_ += sizeof(RowPair);
    }
    table[i] = slots[i]->start;
  }
  file_.append(std::as_bytes(std::span(fresh).first(count)));
  return static_cast<uint32_t>(tables_.size() - 1);
}

Section GroundWriter::finish() {
  if (bytes_written_ > UINT32_MAX) throw CityError("This map's ground would take over 4 GB. Bake a smaller area.");
  stored_ = {};
  file_.array(index_);
  file_.begin_array();
  for (; !tables_.empty(); tables_.pop_front()) file_.append(std::as_bytes(std::span(tables_.front())));
  return file_.finish();
}

}  // namespace parisians::city
