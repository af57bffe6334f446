#pragma once

#include <deque>
#include <mutex>

#include "parisians/base/large_vector.hpp"
#include "parisians/city/ground.hpp"

namespace parisians::city {

/// The input to `GroundWriter`: a rectangle of cells, a byte each, aligned to block edges.
struct GroundPatch {
  Cell corner;
  int width = 0;
  int height = 0;
  std::vector<uint8_t> top;
  std::vector<uint8_t> under;  ///< Empty when it is the same as `top`.
};

/// Packs patches of cells into blocks, and writes the section that `GroundMap` reads.
class GroundWriter {
 public:
  GroundWriter(SectionWriter file, const GroundFrame& frame);

  /// Thread-safe. Cells that are never added are `outside`.
  void add(const GroundPatch& patch);
  Section finish();

 private:
  using RowPair = std::array<uint8_t, GroundMap::kStripWidth>;
  using Block = std::array<RowPair, GroundMap::kPairsInBlock>;
  struct Stored {
    RowPair pair{};
    uint32_t start = 0;
  };

  static Block pack(const uint8_t* cells, size_t stride);
  uint32_t store(const Block& block);

  SectionWriter file_;
  int block_columns_;
  int block_rows_;
  std::mutex mutex_;
  std::vector<uint32_t> index_;
  std::deque<std::array<uint32_t, GroundMap::kPairsInBlock>> tables_;
  /// A direct-mapped cache of the row pairs written so far. It bounds the memory, and misses only a few rare ones.
  base::LargeVector<Stored> stored_;
  uint64_t bytes_written_ = 0;
};

}  // namespace parisians::city
