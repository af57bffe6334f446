#pragma once

#include <optional>
#include <string>
#include <utility>

#include "parisians/paint/raster/image.hpp"
#include "parisians/platform/child.hpp"
#include "parisians/platform/output_file.hpp"

namespace parisians::cli {

/// An MP4 or a GIF, encoded by ffmpeg as the frames come.
class Film {
 public:
  /// The extension of `file` picks the format. An `fps` of 0 means 30 for an MP4 and 12 for a GIF.
  Film(const std::string& file, std::pair<int, int> size, int fps);

  [[nodiscard]] int fps() const { return fps_; }
  void add(const paint::Image& frame);
  void finish();

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  bool is_gif_;
  int fps_;
  platform::OutputFile file_;
  std::optional<platform::Child> ffmpeg_;
};

}  // namespace parisians::cli
