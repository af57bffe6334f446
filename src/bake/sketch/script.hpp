#pragma once

#include <string>
#include <vector>

#include "parisians/bake/survey.hpp"

namespace parisians::bake::sketch {

inline constexpr geo::LatLon kCentre{48.86554, 2.32115};
inline constexpr float kRadiusM = 6000;

/// The first word of a line. docs/sketch.md says what each draws.
// clang-format off
enum class Word : uint8_t {
  version, seed, home, frame, quarter, district,
  river, water, island, spit, pond, pier, barge, quay, bridge,
  street, walk, path, ring, rail,
  square, circus, plaza, park, garden, wood, cemetery, lawn, trees, mark,
  landmark, station, church, hall, wing, court, dome, tower, line,
  metro, cafe, names, bakery, theatre, museum, viaduct, tram, brick,
};
// clang-format on

/// One line of a sketch, with its points in metres on the map.
struct Entry {
  Word word{};
  int line_number = 0;
  std::string name;
  std::vector<float> numbers;
  geo::Line points;
  bool exact = false;        ///< Given in a `frame`'s coordinates, so it does not snap to its neighbours.
  std::vector<Entry> parts;  ///< For a landmark, the parts of its floor plan.
};

/// A parsed sketch file.
struct Script {
  std::string file_name;
  uint64_t seed = 0;
  std::vector<Entry> entries;

  [[nodiscard]] std::vector<const Entry*> all(std::initializer_list<Word> words) const;
  /// Formats a message as "FILE, line N: " followed by `what`.
  [[nodiscard]] std::string about(int line_number, std::string_view what) const;
};

/// Throws BakeError.
Script parse(std::string_view text, const std::string& file_name);

}  // namespace parisians::bake::sketch
