#pragma once

#include <future>
#include <optional>

#include "parisians/city/city.hpp"
#include "parisians/config/settings.hpp"
#include "parisians/platform/file_watch.hpp"

namespace parisians::cli {

/// Detects a new city that is baked or copied into the displayed city's folder. It opens the new city on another
/// thread, since verifying the checksums takes seconds on an SD card.
class CityWatch {
 public:
  /// What the folder held once it had stopped changing. If both members are empty, it still holds the displayed city.
  struct Finding {
    std::optional<city::City> city;
    std::string fault;
  };

  explicit CityWatch(const config::Settings& settings);

  /// Call a few times a second. Returns a Finding once the folder has changed and has been read.
  std::optional<Finding> poll(const city::City& shown);

 private:
  config::Settings settings_;
  std::filesystem::path folder_;
  platform::FileWatch watch_;
  std::future<Finding> opening_;
};

}  // namespace parisians::cli
