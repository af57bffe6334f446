#include "frame_stats.hpp"

#include <nlohmann/json.hpp>

#include "parisians/platform/memory.hpp"

namespace parisians::cli {

void FrameStats::Histogram::add(double seconds) {
  ++counts_[std::min(static_cast<size_t>(seconds * 1000 / kBinMs), counts_.size() - 1)];
  ++total_;
}

double FrameStats::Histogram::percentile_ms(double share) const {
  uint64_t seen = 0;
  size_t bin = 0;
  while (bin < counts_.size() && static_cast<double>(seen) < share * static_cast<double>(total_))
    seen += counts_[bin++];
  return static_cast<double>(bin) / (1 / kBinMs);
}

void FrameStats::add(double end_s, double work_s, Kind kind) {
  constexpr double kMemory = 0.97;
  if (frames_++ == 0) {
    first_s_ = end_s;
  } else {
    recent_period_s_ = std::lerp(end_s - last_s_, recent_period_s_, kMemory);
    recent_work_s_ = std::lerp(work_s, recent_work_s_, kMemory);
  }
  if (std::floor(end_s) != std::floor(last_s_)) peak_mb_ = std::max(peak_mb_, platform::anonymous_mb());
  last_s_ = end_s;
  if (kind.coverage != view::MapCoverage::holed && first_whole_s_ == 0) first_whole_s_ = end_s;
  with_holes_ += kind.coverage == view::MapCoverage::holed ? 1 : 0;
  coarse_ += kind.coverage == view::MapCoverage::coarse ? 1 : 0;
  shed_ += kind.shed ? 1 : 0;
  all_.add(work_s);
  (kind.scaled ? scaled_ : unscaled_).add(work_s);
}

nlohmann::ordered_json FrameStats::json() const {
  return {{"frames", frames_},
          {"fps", frames_ > 1 ? static_cast<double>(frames_ - 1) / (last_s_ - first_s_) : 0},
          {"frame_ms_p50", all_.percentile_ms(0.5)},
          {"frame_ms_p99", all_.percentile_ms(0.99)},
          {"unscaled_frame_ms_p99", unscaled_.percentile_ms(0.99)},
          {"scaled_frame_ms_p99", scaled_.percentile_ms(0.99)},
          {"first_frame_s", first_s_},
          {"first_whole_frame_s", first_whole_s_},
          {"rss_anon_mb", platform::anonymous_mb()},
          {"peak_rss_anon_mb", std::max(peak_mb_, platform::anonymous_mb())},
          {"frames_with_missing_tile", with_holes_},
          {"frames_coarse", coarse_},
          {"frames_shed", shed_}};
}

}  // namespace parisians::cli
