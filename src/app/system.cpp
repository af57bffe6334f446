#include "system.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>
#include <thread>

#include "parisians/city/section.hpp"

namespace parisians::app {
namespace {

using Clock = std::chrono::steady_clock;

const Clock::time_point kStart = Clock::now();
std::atomic<bool> stopping = false;
std::atomic<bool> reloading = false;

}  // namespace

double uptime_s() { return std::chrono::duration<double>(Clock::now() - kStart).count(); }

void sleep_until(double uptime) { std::this_thread::sleep_for(std::chrono::duration<double>(uptime - uptime_s())); }

std::tm local_time() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  return local;
}

double anonymous_mb() {
  std::ifstream status("/proc/self/status");
  double total_kb = 0;
  for (std::string word; status >> word;) {
    if (double kb = 0; (word == "RssAnon:" || word == "RssShmem:") && status >> kb) total_kb += kb;
  }
  return total_kb / 1024;
}

void catch_stop_signals() {
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, [](int) { stopping = true; });
}

bool stop_requested() { return stopping; }

void stop_if_requested() {
  if (stopping) throw std::runtime_error(kStoppedMessage);
}

void catch_reload_signal() {
  std::signal(SIGHUP, [](int) { reloading = true; });
}

bool reload_requested() { return reloading.exchange(false); }

void say(std::string_view message) { std::fputs(fmt::format("parisians: {}\n", message).c_str(), stderr); }

OutputFile::OutputFile(std::filesystem::path file) : file_(std::move(file)), draft_(file_) {
  std::error_code error;
  const auto status = std::filesystem::symlink_status(file_, error);
  const auto no_discarding = city::Draft::lock();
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
    fsync(city::Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC)).number());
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

}  // namespace parisians::app
