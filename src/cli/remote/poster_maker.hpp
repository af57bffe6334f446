#pragma once

#include "background_job.hpp"
#include "wall_link.hpp"

namespace parisians::cli {

/// Makes a poster of the wall's town and people in the background. Any thread may use it.
class PosterMaker {
 public:
  struct Order {
    std::string paper;
    bool is_landscape = false;
    std::string title;                  ///< Empty for the town's name.
    std::optional<geo::LatLon> centre;  ///< Nothing to frame the family.
    bool shows_whole_town = false;
    double hour = 0;
  };

  explicit PosterMaker(WallLink& link);

  /// Returns the resolution, which is as high as the free memory allows. Throws net::HttpError if that is too low, or
  /// if a poster is being made, and config::UsageError for a wrong paper or title.
  int start(const Order& order);
  BackgroundJob& job() { return job_; }
  /// The last poster that was made. Each takes the place of the one before.
  static std::filesystem::path file();

 private:
  WallLink& link_;
  BackgroundJob job_;
};

}  // namespace parisians::cli
