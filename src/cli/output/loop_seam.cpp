#include "loop_seam.hpp"

#include <algorithm>

#include "parisians/geo/vec.hpp"

namespace parisians::cli {
namespace {

/// About as long as a print takes to fade, so that one crowd gives way to the other as the trails always do.
constexpr int64_t kDissolveS = 3;
/// Bounds the temporary file, which at 1920x1080 takes 8 MB for each frame.
constexpr int64_t kMostHeld = 90;

}  // namespace

LoopSeam::LoopSeam(Film& film, int64_t frames, const std::string& out)
    : film_(film),
      frames_(frames),
      overlap_(std::min({kDissolveS * film.fps(), kMostHeld, frames})),
      spool_(out + ".start"),
      held_(spool_.draft(), std::ios::binary) {}

void LoopSeam::add(const paint::Image& frame) {
  const int64_t number = added_++;
  const std::span now(reinterpret_cast<const uint8_t*>(frame.pixels.data()), frame.pixels.size() * sizeof(uint32_t));
  if (number < overlap_) {
    spool_.write({reinterpret_cast<const char*>(now.data()), now.size()});
    return spool_.flush();
  }
  if (number < frames_) return film_.add(frame);
  blend_.pixels.resize(frame.pixels.size());
  const std::span start(reinterpret_cast<uint8_t*>(blend_.pixels.data()), now.size());
  if (!held_.read(reinterpret_cast<char*>(start.data()), std::ssize(start)))
    throw std::runtime_error(spool_.draft().string() + ": cannot read it back. Check the free space.");
  const int share = geo::round_int(
      256 * geo::smoothstep(0, static_cast<float>(overlap_ + 1), static_cast<float>(number - frames_ + 1)));
  std::ranges::transform(now, start, start.begin(), [share](int from, int to) {
    return static_cast<uint8_t>((from * (256 - share) + to * share + 128) / 256);
  });
  film_.add(blend_);
}

}  // namespace parisians::cli
