#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace parisians::cli {

/// Long work that a phone starts, watches and may stop. Its heavy part is another command of this program, in a process
/// of its own, so that neither a crash nor a want of memory can reach the wall. Any thread may use it.
class BackgroundJob {
 public:
  struct Progress {
    enum class Stage : uint8_t { idle, working, done, failed };

    Stage stage = Stage::idle;
    int percent = 0;
    std::string doing;  ///< In English; or why it failed.
  };
  /// Messages for the phone, in English.
  struct Words {
    const char* busy;
    const char* out_of_memory;
  };

  explicit BackgroundJob(Words words) : words_(words) {}
  ~BackgroundJob();
  BackgroundJob(const BackgroundJob&) = delete;
  BackgroundJob& operator=(const BackgroundJob&) = delete;

  /// Throws net::HttpError while it is working.
  void refuse_if_working() const;
  /// Empties the folder `workshop` and calls `prepare`. Then, on a thread, it calls `work` and removes the folder.
  /// `work` returns false if it was cancelled. Throws as `refuse_if_working` does.
  void start(std::filesystem::path workshop, const std::function<void()>& prepare, std::function<bool()> work);
  /// For `work`: runs a command that takes --background, and reports its progress. Returns false if it was cancelled,
  /// and throws its last words if it failed.
  bool run(const std::string& command, std::vector<std::string> arguments);
  void cancel() { is_cancelled_ = true; }
  [[nodiscard]] Progress progress() const;

 private:
  void work_through(const std::function<bool()>& work);
  void report(Progress progress);

  Words words_;
  mutable std::recursive_mutex mutex_;
  Progress progress_;
  std::filesystem::path workshop_;
  std::atomic<bool> is_cancelled_ = false;
  std::thread thread_;
};

}  // namespace parisians::cli
