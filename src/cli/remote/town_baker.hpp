#pragma once

#include "background_job.hpp"
#include "wall_link.hpp"

namespace parisians::cli {

/// Bakes a new town in the background. The town takes the old one's place only once it has opened, and the owner's
/// files suit it. Any thread may use it.
class TownBaker {
 public:
  explicit TownBaker(WallLink& link);

  /// Where an uploaded map is to be put. It makes the folder. Throws net::HttpError while a bake is under way.
  [[nodiscard]] std::filesystem::path upload_file() const;
  /// Runs `parisians bake` with `arguments`, and with the uploaded map if that is given a `map_name`. Throws as
  /// `upload_file` does.
  void start(std::vector<std::string> arguments, const std::string& map_name = "");
  BackgroundJob& job() { return job_; }

 private:
  bool bake(std::vector<std::string> arguments);
  void install(const std::filesystem::path& baked);

  WallLink& link_;
  BackgroundJob job_;
};

}  // namespace parisians::cli
