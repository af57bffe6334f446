#pragma once

#include <filesystem>
#include <fstream>

#include "parisians/net/download/http.hpp"

namespace parisians::net {

/// A partial download, stored as NAME.part. If it can be resumed, NAME.part.of records the size and version of the
/// complete file, so that the bytes of two different versions are never joined.
class PartFile {
 public:
  /// Picks up the partial file of an earlier run if that can be resumed, and otherwise deletes it.
  PartFile(const std::filesystem::path& whole, bool resumable);
  /// Deletes the partial file unless it can be resumed.
  ~PartFile();
  PartFile(const PartFile&) = delete;
  PartFile& operator=(const PartFile&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] uint64_t bytes() const { return bytes_; }
  [[nodiscard]] std::optional<uint64_t> total_bytes() const { return total_bytes_; }
  [[nodiscard]] const std::string& version() const { return version_; }
  [[nodiscard]] bool can_resume() const { return resumable_ && bytes_ > 0 && total_bytes_ && bytes_ <= *total_bytes_; }
  /// Whether a 206 (Partial Content) reply continues this file: same offset, total size and version.
  [[nodiscard]] bool is_continued_by(const http::Head& head) const;

  void start_again(const http::Head& head);
  void append(std::string_view more);
  void close();
  void discard();
  /// Syncs the finished download to disk, and renames it to its final name.
  void keep();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path whole_, path_, note_;
  bool resumable_;
  std::ofstream stream_;
  uint64_t bytes_ = 0;
  std::optional<uint64_t> total_bytes_;
  std::string version_;
};

}  // namespace parisians::net
