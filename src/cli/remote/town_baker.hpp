#pragma once

#include <thread>

#include "wall_link.hpp"

namespace parisians::cli {

/// Bakes a new town in a process of its own, so that neither a crash nor a want of memory can reach the wall. The town
/// takes the old one's place only once it has opened, and the owner's files suit it. Any thread may use it.
class TownBaker {
 public:
  struct Progress {
    enum class Stage : uint8_t { idle, baking, done, failed };

    Stage stage = Stage::idle;
    int percent = 0;
    std::string doing;  ///< In English; or why it failed.
  };

  explicit TownBaker(WallLink& link) : link_(link) {}
  ~TownBaker();
  TownBaker(const TownBaker&) = delete;
  TownBaker& operator=(const TownBaker&) = delete;

  /// Where an uploaded map is to be put. It makes the folder. Throws net::HttpError while a bake is under way.
  [[nodiscard]] std::filesystem::path upload_file() const;
  /// Runs `parisians bake` with `arguments`, and with the uploaded map if that is given a `map_name`. Throws as
  /// `upload_file` does.
  void start(std::vector<std::string> arguments, const std::string& map_name = "");
  void cancel() { is_cancelled_ = true; }
  [[nodiscard]] Progress progress() const;

 private:
  void refuse_if_baking() const;
  void run(std::vector<std::string> arguments);
  bool bake(const std::vector<std::string>& command, const std::filesystem::path& log);
  void install(const std::filesystem::path& baked);
  void report(Progress progress);

  WallLink& link_;
  mutable std::mutex mutex_;
  Progress progress_;
  std::atomic<bool> is_cancelled_ = false;
  std::thread thread_;
};

}  // namespace parisians::cli
