#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "parisians/config/hours.hpp"

namespace parisians::config {

/// A file of journeys as it was written, before it has met a city. docs/journeys.md describes it.
struct JourneyFile {
  static constexpr size_t kMostStages = 200;
  static constexpr size_t kMostPoints = 200;  ///< Slots or corners of one stage.
  static constexpr size_t kMostJourneys = 100;
  static constexpr int kMostWalkers = 2000;
  static constexpr size_t kMostPeople = 100;

  using LatLon = std::pair<double, double>;
  enum class Kind : uint8_t { waypoint, exit, queue, waiting_set };
  enum class Rule : uint8_t { fixed, round_robin, least_targeted };

  /// Something with a name, and the line that it starts on.
  struct Named {
    std::string name;
    int line = 0;
  };

  struct Release {
    std::optional<std::vector<Hours>> hours;
    double every_s = 0;
    double for_s = 0;
    int count = 1;
  };

  /// It has `points`, or else `place` or `at`.
  struct Stage : Named {
    Kind kind = Kind::waypoint;
    std::vector<LatLon> points;
    std::string place;
    std::optional<LatLon> at;  ///< With a `place`, it picks the nearest of that name.
    double distance_m = 3;
    double size_m = 2;
    std::optional<double> spacing_m;
    std::optional<double> bearing;  ///< Degrees clockwise from north, from a queue's head to its tail.
    std::optional<int> count;
    std::optional<Release> release;
  };

  struct Transition {
    int line = 0;
    uint32_t from = 0;
    Rule rule = Rule::fixed;
    std::vector<std::pair<uint32_t, int>> choices;  ///< Stages, with their weights.
  };

  struct Journey : Named {
    std::vector<uint32_t> stages;
    std::vector<Transition> transitions;
    int walkers = 0;
    std::vector<Named> people;
    double away_s = 30;
  };

  /// Throws SettingError, naming the file, the line, and the stage or the journey.
  static JourneyFile read(const std::filesystem::path& path);

  /// An error in the same form. `journey` and `stage` may be null.
  [[nodiscard]] SettingError error(int line, const Named* journey, const Named* stage, std::string_view reason) const;

  std::filesystem::path file;
  std::vector<Stage> stages;
  std::vector<Journey> journeys;
};

}  // namespace parisians::config
