#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <vector>

namespace parisians::platform {

/// Detects when any of a set of files is written, replaced, created or removed. Watching a folder watches the files in
/// it. It polls, because inotify loses track of a file that an editor replaces, and reports nothing from an SD card
/// that is mounted later.
class FileWatch {
 public:
  explicit FileWatch(std::vector<std::filesystem::path> paths = {});

  /// Whether any file has changed since the last poll.
  bool changed();
  /// A debounced `changed`: true at the first poll that finds no change after one that did, so that a half-written file
  /// is not read.
  bool settled();

 private:
  /// The state of one file at the last poll.
  struct Stamp {
    uint64_t metadata = 0;  ///< Hash of the modification time, size, mode and owner.
    uint64_t inode = 0;
    uint64_t content = 0;  ///< Hash of the bytes of a regular file of up to 1 MiB; otherwise 0.
  };
  using Stamps = std::map<std::filesystem::path, Stamp>;

  void stamp(const std::filesystem::path& file, Stamps& stamps) const;

  std::vector<std::filesystem::path> paths_;
  Stamps stamps_;
  bool settling_ = false;
};

}  // namespace parisians::platform
