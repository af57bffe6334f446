#pragma once

#include <atomic>
#include <filesystem>

#include "parisians/city/section.hpp"
#include "parisians/net/replay.hpp"
#include "parisians/platform/descriptor.hpp"

namespace parisians::cli {

/// Writes received puppet orders to a recording. It only appends, so neither a restart nor a power cut loses what is
/// already recorded.
class Recorder {
 public:
  /// Throws config::SettingError if the file cannot be written, or exists and is not a recording.
  Recorder(std::filesystem::path file, const net::Placement& placement);

  void add(const std::vector<messages::PuppetOrder>& orders, double time_s);
  /// Why recording has stopped; empty if it has not. Safe to call from any thread.
  [[nodiscard]] std::string fault() const;

 private:
  void append(std::string_view text);

  std::filesystem::path file_;
  geo::Projection map_;
  platform::Descriptor handle_;
  size_t size_ = 0;
  double resumes_s_ = 0;
  std::optional<double> first_s_;
  std::atomic<int> error_ = 0;
};

}  // namespace parisians::cli
