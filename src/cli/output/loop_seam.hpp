#pragma once

#include <fstream>
#include <string>

#include "film.hpp"

namespace parisians::cli {

/// Makes a film's end run into its start. The first frames that are drawn are held back, and the film's last frames
/// dissolve into them. So the film's first frame is the one that was drawn just after them.
class LoopSeam {
 public:
  /// `film`, which must outlive this, is to get `frames` frames. Those held back wait in a temporary file beside `out`.
  LoopSeam(Film& film, int64_t frames, const std::string& out);

  /// How many times `add` must be called.
  [[nodiscard]] int64_t frames_to_draw() const { return frames_ + overlap_; }
  void add(const paint::Image& frame);

 private:
  Film& film_;
  int64_t frames_;
  int64_t overlap_;
  int64_t added_ = 0;
  platform::OutputFile spool_;  ///< Never committed, so it is removed however the command ends.
  std::ifstream held_;
  paint::Image blend_;
};

}  // namespace parisians::cli
