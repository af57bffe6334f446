#pragma once

#include <ctime>
#include <filesystem>
#include <fstream>
#include <string_view>

#include "parisians/city/draft.hpp"

/// What the program asks of the operating system.
namespace parisians::app {

/// Seconds since the program started, on a clock that is never set.
double uptime_s();
void sleep_until(double uptime);
/// The clock on the wall.
std::tm local_time();

/// RssAnon plus RssShmem: the memory that cannot be dropped and read again.
double anonymous_mb();

/// From now on SIGINT and SIGTERM ask the program to stop, where they would have killed it.
void catch_stop_signals();
bool stop_requested();
/// Throws if a stop was asked for, so that destructors tidy up what is half written.
void stop_if_requested();
inline constexpr const char* kStoppedMessage = "stopped before the end; nothing was changed.";

/// From now on SIGHUP asks for the settings to be read again.
void catch_reload_signal();
/// True once for each time.
bool reload_requested();

/// One line on standard error.
void say(std::string_view message);

/// A file that is written beside its name and takes that name only when whole. A device or a pipe is written directly.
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
  city::Draft registration_{[this] { discard(); }};
};

}  // namespace parisians::app
