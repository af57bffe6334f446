#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "parisians/config/hours.hpp"

namespace parisians::config {

/// A parsed journeys file, before its places are resolved against a city. docs/journeys.md describes the format.
struct JourneyFile {
  static constexpr size_t kMostStages = 200;
  static constexpr size_t kMostPoints = 200;  ///< Slots or corners of one stage.
  static constexpr size_t kMostJourneys = 100;
  static constexpr int kMostWalkers = 2000;
  static constexpr size_t kMostPeople = 100;

  enum class Kind : uint8_t { waypoint, exit, queue, waiting_set };
  enum class Rule : uint8_t { fixed, round_robin, least_targeted };

  /// The name of a stage, journey or person, and the line of the file where it starts.
  struct Named {
    std::string name;
    int line = 0;
  };

  /// When a queue or a waiting set lets people go: every `every_s` seconds, within `hours` if given. A queue releases
  /// `count` people; a waiting set stays open for `for_s` seconds.
  struct Release {
    std::optional<std::vector<Hours>> hours;
    double every_s = 0;
    double for_s = 0;
    int count = 1;
  };

  /// One stage of a journey. Its position is given by `points`, or else by `at`. Each is LAT,LON, a name or an address.
  struct Stage : Named {
    Kind kind = Kind::waypoint;
    std::vector<std::string> points;
    std::string at;
    std::string near;  ///< If several places have the name in `at`, the nearest to this is taken.
    double distance_m = 3;
    double size_m = 2;
    std::optional<double> spacing_m;
    std::optional<double> bearing;  ///< Degrees clockwise from north, from a queue's head to its tail.
    std::optional<int> count;
    std::optional<Release> release;
  };

  /// Where people go after the stage with index `from`: to one of `choices`, picked by `rule`.
  struct Transition {
    int line = 0;
    uint32_t from = 0;
    Rule rule = Rule::fixed;
    std::vector<std::pair<uint32_t, int>> choices;  ///< Indices into `stages`, with their weights.
  };

  /// A graph of stages, and who walks it: a number of anonymous `walkers`, and named `people`.
  struct Journey : Named {
    std::vector<uint32_t> stages;
    std::vector<Transition> transitions;
    int walkers = 0;
    std::vector<Named> people;
    double away_s = 30;
  };

  /// Throws SettingError, naming the file, the line, and the stage or the journey.
  static JourneyFile read(const std::filesystem::path& path);

  /// Builds an error that names the file, the line, and `journey` and `stage` unless they are null.
  [[nodiscard]] SettingError error(int line, const Named* journey, const Named* stage, std::string_view reason) const;

  std::filesystem::path file;
  std::vector<Stage> stages;
  std::vector<Journey> journeys;
};

}  // namespace parisians::config
