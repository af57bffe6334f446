#pragma once

#include <string>
#include <string_view>

namespace parisians::cli {

/// Progress on standard error: a bar on a terminal, and a line for each stage elsewhere. It also stops the work, by
/// throwing, when the program has been asked to stop.
class ProgressBar {
 public:
  /// If there is a `summary`, the lines of `print_percentages` say that in place of each stage.
  explicit ProgressBar(std::string_view summary = {});
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  void show(std::string_view doing, double done);
  /// From now on, a bar that is not on a terminal prints lines such as "42% Paving the ground", for a program to read.
  static void print_percentages() { has_percentages_ = true; }

 private:
  static inline bool has_percentages_ = false;
  std::string summary_;
  bool on_terminal_;
  std::string shown_;
};

}  // namespace parisians::cli
