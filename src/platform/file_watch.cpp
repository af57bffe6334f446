#include "parisians/platform/file_watch.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <fstream>
#include <sstream>
#include <utility>

#include "parisians/base/random.hpp"

namespace parisians::platform {

namespace fs = std::filesystem;

FileWatch::FileWatch(std::vector<fs::path> paths) : paths_(std::move(paths)) { changed(); }

/// On vfat an inode number can change by itself, and timestamps have a resolution of 2 s. So a new inode does not count
/// as a change; it only causes the contents to be hashed again.
void FileWatch::stamp(const fs::path& file, Stamps& stamps) const {
  constexpr off_t kLargestComparedBytes = 1 << 20;
  struct stat status {};
  if (stat(file.c_str(), &status) != 0) return;
  Stamp now{.inode = status.st_ino};
  // The mode and the owner count, so that mending a file's permissions is noticed.
  for (const int64_t part : std::initializer_list<int64_t>{status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                                                           status.st_size, status.st_mode, status.st_uid}) {
    now.metadata = base::mix(now.metadata, static_cast<uint64_t>(part));
  }
  const auto last = stamps_.find(file);
  if (last != stamps_.end() && last->second.metadata == now.metadata && last->second.inode == now.inode) {
    now.content = last->second.content;
  } else if (S_ISREG(status.st_mode) && status.st_size <= kLargestComparedBytes) {
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    now.content = base::hash_text(bytes.str());
  }
  stamps[file] = now;
}

bool FileWatch::changed() {
  Stamps now;
  for (const fs::path& path : paths_) {
    std::error_code error;
    fs::directory_iterator entry(path, error);
    if (error) stamp(path, now);
    for (; !error && entry != fs::directory_iterator(); entry.increment(error)) stamp(entry->path(), now);
  }
  const bool same = std::ranges::equal(now, stamps_, [](const auto& a, const auto& b) {
    return a.first == b.first && a.second.metadata == b.second.metadata && a.second.content == b.second.content;
  });
  stamps_ = std::move(now);
  return !same;
}

bool FileWatch::settled() {
  const bool changing = changed();
  return std::exchange(settling_, changing) && !changing;
}

}  // namespace parisians::platform
