#pragma once

#include <filesystem>
#include <fstream>

#include "parisians/net/download/http.hpp"

namespace parisians::net {

/// A download under way, as NAME.part. Beside one that can be resumed lies NAME.part.of, with the size and version of
/// the file that it is part of, so that today's extract is never joined to yesterday's.
class PartFile {
 public:
  /// Takes up what an earlier run left.
  PartFile(const std::filesystem::path& whole, bool resumable);
  /// Leaves only what is worth resuming.
  ~PartFile();
  PartFile(const PartFile&) = delete;
  PartFile& operator=(const PartFile&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] uint64_t bytes() const { return bytes_; }
  [[nodiscard]] std::optional<uint64_t> total_bytes() const { return total_bytes_; }
  [[nodiscard]] const std::string& version() const { return version_; }
  [[nodiscard]] bool can_resume() const { return resumable_ && bytes_ > 0 && total_bytes_ && bytes_ <= *total_bytes_; }
  /// Whether a reply of status 206 is the rest of this very file.
  [[nodiscard]] bool is_continued_by(const http::Head& head) const;

  void start_again(const http::Head& head);
  void append(std::string_view more);
  void close();
  void discard();
  /// Gives it the name of the whole.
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
