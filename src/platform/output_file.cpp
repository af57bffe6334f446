#include "parisians/platform/output_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <glib.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>

#include "parisians/base/parse.hpp"
#include "parisians/platform/descriptor.hpp"

namespace parisians::platform {
namespace {

/// A power cut in the middle of a save leaves a draft, which is named after a process that is gone.
void remove_orphaned_drafts(const std::filesystem::path& file) {
  const std::string start = file.filename().string() + ".";
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(file.parent_path(), error)) {
    const std::string stem = entry.path().stem().string();
    if (entry.path().extension() != ".part" || !stem.starts_with(start)) continue;
    const auto writer = base::parse<int>(stem.substr(start.size()));
    if (writer > 0 && kill(*writer, 0) != 0 && errno == ESRCH) std::filesystem::remove(entry, error);
  }
}

}  // namespace

std::optional<std::string> write_file(const std::filesystem::path& file, std::string_view bytes) {
  g_autoptr(GError) error = nullptr;
  g_file_set_contents_full(
      file.c_str(), bytes.data(), std::ssize(bytes),
      static_cast<GFileSetContentsFlags>(G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE), 0644, &error);
  return error == nullptr ? std::nullopt : std::optional<std::string>(error->message);
}

void write_store(const std::filesystem::path& file, std::string_view text, bool is_damaged) {
  using std::filesystem::perms;
  std::error_code error;
  std::filesystem::create_directories(file.parent_path(), error);
  remove_orphaned_drafts(file);
  OutputFile out(file);
  if (out.draft() != file) permissions(out.draft(), perms::owner_read | perms::owner_write | perms::group_read, error);
  out.write(text);
  if (is_damaged) std::filesystem::rename(file, file.string() + ".damaged", error);
  out.commit();
}

OutputFile::OutputFile(std::filesystem::path file) : file_(std::move(file)), draft_(file_) {
  std::error_code error;
  const auto status = std::filesystem::symlink_status(file_, error);
  const auto no_discarding = Draft::lock();
  if (!exists(status) || is_regular_file(status)) draft_ += fmt::format(".{}.part", getpid());
  stream_.open(draft_, std::ios::binary);
  if (!stream_) fail();
}

OutputFile::~OutputFile() { discard(); }

void OutputFile::discard() const {
  if (draft_ != file_) unlink(draft_.c_str());
}

void OutputFile::write(std::string_view text) {
  if (!stream_.write(text.data(), std::ssize(text))) fail();
}

void OutputFile::commit() {
  stream_.close();
  if (!stream_) fail();
  if (draft_ == file_) return;
  const auto sync = [](const std::filesystem::path& path) {
    fsync(Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC)).number());
  };
  // The bytes reach the disk before the name does, or a power cut could leave an empty file in place of the old one.
  sync(draft_);
  if (std::rename(draft_.c_str(), file_.c_str()) != 0) fail();
  sync(std::filesystem::absolute(file_).parent_path());
}

void OutputFile::fail() const {
  throw std::runtime_error(fmt::format("{}: cannot write it ({}). Check the folder and its free space.", file_.string(),
                                       std::strerror(errno)));
}

}  // namespace parisians::platform
