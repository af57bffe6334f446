#include "progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "parisians/platform/signals.hpp"

namespace parisians::cli {

ProgressBar::ProgressBar(std::string_view summary) : summary_(summary), on_terminal_(isatty(STDERR_FILENO) != 0) {}

ProgressBar::~ProgressBar() {
  if (on_terminal_ && !shown_.empty()) std::fputs("\r\033[K", stderr);
}

void ProgressBar::show(std::string_view doing, double done) {
  if (done >= 1) return;
  platform::stop_if_requested();
  if (has_percentages_ && !summary_.empty()) doing = summary_;
  constexpr size_t kWidth = 30;
  const auto filled = static_cast<size_t>(std::max(done, 0.0) * kWidth);
  const std::string line =
      on_terminal_
          ? fmt::format("\r[{:<{}}] {:3.0f}%  {}\033[K", std::string(filled, '#'), kWidth, done * 100, doing)
          : (has_percentages_ ? fmt::format("{:.0f}% {}\n", done * 100, doing) : fmt::format("{}...\n", doing));
  if (line != shown_) std::fputs(line.c_str(), stderr);
  shown_ = line;
}

}  // namespace parisians::cli
