#pragma once

#include <future>
#include <optional>

#include "parisians/city/city.hpp"
#include "parisians/config/settings.hpp"
#include "parisians/platform/file_watch.hpp"

namespace parisians::cli {

/// Notices a city that is baked or copied into the folder of the one on show. It opens the new one on another thread,
/// since checking its checksums takes seconds on an SD card.
class CityWatch {
 public:
  /// What the folder held once it had stopped changing. With neither, it still holds the city on show.
  struct Finding {
    std::optional<city::City> city;
    std::string fault;
  };

  explicit CityWatch(const config::Settings& settings);

  /// Call it a few times a second.
  std::optional<Finding> poll(const city::City& shown);

 private:
  config::Settings settings_;
  std::filesystem::path folder_;
  platform::FileWatch watch_;
  std::future<Finding> opening_;
};

}  // namespace parisians::cli
