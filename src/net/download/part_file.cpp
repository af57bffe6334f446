#include "parisians/net/download/part_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>

#include "parisians/platform/descriptor.hpp"

namespace parisians::net {

namespace fs = std::filesystem;

PartFile::PartFile(const fs::path& whole, bool resumable)
    : whole_(whole), path_(whole.string() + ".part"), note_(whole.string() + ".part.of"), resumable_(resumable) {
  std::ifstream note(note_);
  std::array<char, 300> version{};
  if (uint64_t total = 0; note >> total && note.ignore().getline(version.data(), version.size())) total_bytes_ = total;
  version_ = version.data();
  std::error_code error;
  bytes_ = fs::file_size(path_, error);
  const bool is_text = std::all_of(version_.begin(), version_.end(), [](char c) { return c >= ' ' && c <= '~'; });
  if (error || !is_text || !can_resume()) discard();
}

PartFile::~PartFile() {
  if (!can_resume()) discard();
}

bool PartFile::is_continued_by(const http::Head& head) const {
  return can_resume() && head.first_byte == bytes_ && head.total_bytes == total_bytes_ &&
         (head.version.empty() || head.version == version_);
}

void PartFile::start_again(const http::Head& head) {
  discard();
  total_bytes_ = head.total_bytes;
  version_ = head.version;
  if (resumable_ && total_bytes_) std::ofstream(note_) << *total_bytes_ << '\n' << version_ << '\n';
}

void PartFile::append(std::string_view more) {
  if (!stream_.is_open()) stream_.open(path_, std::ios::binary | std::ios::app);
  if (!stream_.write(more.data(), std::ssize(more)).flush()) fail();
  bytes_ += more.size();
}

void PartFile::close() {
  if (!stream_.is_open()) return;
  stream_.close();
  if (!stream_) fail();
}

void PartFile::discard() {
  stream_ = {};
  unlink(note_.c_str());
  unlink(path_.c_str());
  bytes_ = 0;
  total_bytes_.reset();
  version_.clear();
}

void PartFile::keep() {
  // A kept file is trusted from then on, so it must outlast a power cut.
  const platform::Descriptor file(::open(path_.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file || fsync(file.number()) != 0 || std::rename(path_.c_str(), whole_.c_str()) != 0) fail();
  discard();
}

void PartFile::fail() const {
  throw std::runtime_error(
      fmt::format("{}: cannot write it ({}). Free some space, and try again.", path_.string(), std::strerror(errno)));
}

}  // namespace parisians::net
