#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <vector>

namespace parisians::platform {

/// Notices when any of some files is written, replaced, made or removed. A folder stands for the files in it. It polls,
/// because inotify loses a file that an editor replaces, and hears nothing from a card that is mounted later.
class FileWatch {
 public:
  explicit FileWatch(std::vector<std::filesystem::path> paths = {});

  /// True once for each change.
  bool changed();
  /// True once a change has been followed by a call that found none, so that a half-written file is not read.
  bool settled();

 private:
  struct Stamp {
    uint64_t metadata = 0;  ///< Of the time and the size.
    uint64_t inode = 0;
    uint64_t content = 0;  ///< Of a small file's bytes.
  };
  using Stamps = std::map<std::filesystem::path, Stamp>;

  void stamp(const std::filesystem::path& file, Stamps& stamps) const;

  std::vector<std::filesystem::path> paths_;
  Stamps stamps_;
  bool settling_ = false;
};

}  // namespace parisians::platform
