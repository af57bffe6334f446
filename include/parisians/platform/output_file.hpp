#pragma once

#include <filesystem>
#include <fstream>
#include <optional>
#include <string_view>

#include "parisians/platform/draft.hpp"

namespace parisians::platform {

/// Replaces `file` with `bytes`, whole or not at all, even across a power cut. Returns why it failed, or nothing.
[[nodiscard]] std::optional<std::string> write_file(const std::filesystem::path& file, std::string_view bytes);

/// For output that comes in parts: a file that is written beside its name and takes that name only when whole. A device
/// or a pipe is written directly.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path file);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::string_view text);
  void flush() { stream_.flush(); }
  /// Where the writing goes, for another program to do it.
  [[nodiscard]] const std::filesystem::path& draft() const { return draft_; }
  void commit();

 private:
  [[noreturn]] void fail() const;
  void discard() const;

  std::filesystem::path file_;
  std::filesystem::path draft_;
  std::ofstream stream_;
  Draft registration_{[this] { discard(); }};
};

}  // namespace parisians::platform
