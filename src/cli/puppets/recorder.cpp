#include "recorder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "parisians/config/settings.hpp"
#include "parisians/config/user_file.hpp"
#include "parisians/platform/descriptor.hpp"

namespace parisians::cli {

Recorder::Recorder(std::filesystem::path file, const net::Placement& placement)
    : file_(std::move(file)), map_(placement.map) {
  std::error_code missing;
  size_ = std::filesystem::is_regular_file(file_, missing) ? static_cast<size_t>(std::filesystem::file_size(file_)) : 0;
  std::string lead(net::kRecordingHead);
  size_t torn = 0;
  if (size_ > 0) {
    const std::string text = config::read_text_file(file_, net::kLargestRecordingBytes);
    try {
      for (const net::Cue& cue : net::read_recording(text, placement.unbounded()))
        resumes_s_ = std::max(resumes_s_, cue.time_s + 1);
    } catch (const net::NetError&) {
      throw config::SettingError(fmt::format(
          "{}: it is there already, and is not a recording that can be added to. Give another name.", file_.string()));
    }
    // Drop a last line that a power cut left incomplete, or appending would make it an error in the middle of the file.
    const std::string_view last = std::string_view(text).substr(text.rfind('\n') + 1);
    torn = last.ends_with('}') ? 0 : last.size();
    lead = last.ends_with('}') ? "\n" : "";
    if (text.size() != size_ && (torn > 0 || text.size() * 3 / 2 < size_))
      throw config::SettingError(fmt::format(
          "{}: it was saved in another encoding, so it cannot be added to. Give another name.", file_.string()));
  }
  handle_ = platform::Descriptor(open(file_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
  if (handle_.number() < 0 || (torn > 0 && ftruncate(handle_.number(), static_cast<off_t>(size_ - torn)) != 0))
    error_ = errno;
  append(lead);
  if (error_ != 0) throw config::SettingError(fault());
}

void Recorder::add(const std::vector<messages::PuppetOrder>& orders, double time_s) {
  if (error_ != 0) return;
  first_s_ = first_s_.value_or(time_s);
  std::string lines;
  for (const messages::PuppetOrder& order : orders)
    lines += net::encode_json(order, map_, resumes_s_ + time_s - *first_s_);
  append(lines);
}

void Recorder::append(std::string_view text) {
  size_ += text.size();
  if (error_ == 0 && size_ > net::kLargestRecordingBytes) error_ = EFBIG;
  while (error_ == 0 && !text.empty()) {
    const ssize_t written = write(handle_.number(), text.data(), text.size());
    if (written < 0 && errno != EINTR) error_ = errno;
    text.remove_prefix(static_cast<size_t>(std::max<ssize_t>(written, 0)));
  }
}

std::string Recorder::fault() const {
  if (error_ == 0) return "";
  return fmt::format("{}: cannot record: {}. Give another file.", file_.string(),
                     error_ == EFBIG ? "it is full, at 64 MB" : std::strerror(error_));
}

}  // namespace parisians::cli
