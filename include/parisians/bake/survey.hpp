#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "parisians/city/city.hpp"
#include "parisians/geo/line.hpp"

namespace parisians::bake {

/// Thrown for input that no city can be made from.
struct BakeError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A flag of a city::StreetNode whose signals, stop or give-way are not on the map.
inline constexpr uint32_t kInferredSign = 1U << 8U;

/// OpenStreetMap tags, packed into one string because a city has hundreds of thousands of sets.
class Tags {
 public:
  Tags() = default;
  Tags(std::initializer_list<std::pair<std::string_view, std::string_view>> pairs);

  void add(std::string_view key, std::string_view value);
  /// The value of `key`, or an empty string if it is absent.
  std::string_view operator[](std::string_view key) const;
  [[nodiscard]] std::vector<std::pair<std::string_view, std::string_view>> all() const;
  [[nodiscard]] bool empty() const { return packed_.empty(); }
  /// Whether `key` is present with a value other than "no".
  [[nodiscard]] bool has(std::string_view key) const;
  /// Whether the value is one of `values`, or is a list such as "cafe;bar" that has one of them.
  [[nodiscard]] bool is(std::string_view key, std::initializer_list<std::string_view> values) const;
  /// The number that the value starts with.
  [[nodiscard]] std::optional<float> number(std::string_view key) const;
  /// A length, such as "6", "6.5 m", "20 ft" or 20'6". Of a list or a range, the first.
  [[nodiscard]] std::optional<float> length_m(std::string_view key) const;
  [[nodiscard]] uint64_t hash() const;

 private:
  std::string packed_;
  uint64_t key_bits_ = 0;  ///< A Bloom filter of the keys, as most lookups are for keys that are absent.
};

/// An OSM node with tags. Its `id` ties it to the ways that pass through it, and may be 0 if it is on none.
struct SurveyPoint {
  int64_t id = 0;
  geo::Vec2 at;
  Tags tags;
};

/// An OSM way: a tagged polyline. Ways connect where they share a node id.
struct SurveyWay {
  std::vector<int64_t> nodes;
  geo::Line line;
  Tags tags;
  int64_t id = 0;
};

/// A turn restriction, by the ids of its members.
struct SurveyRestriction {
  std::vector<int64_t> from;
  std::vector<int64_t> via_nodes;
  std::vector<int64_t> via_ways;
  std::vector<int64_t> to;
  Tags tags;
};

/// A line of trams, trains or ferries, by the ids of the ways that it uses.
struct SurveyRoute {
  std::vector<int64_t> ways;  ///< Sorted.
  Tags tags;
};

/// A tagged polygon. Its rings may have any order and winding; a ring inside another is a hole.
struct SurveyArea {
  std::vector<geo::Line> rings;
  Tags tags;
};

inline constexpr float kLeastListedFame = 70;

/// A place from our own list of landmarks, which names and ranks it where a map's tags would not.
struct ListedLandmark {
  std::vector<std::string> names;  ///< The first is lettered.
  geo::Vec2 at;
  city::FeatureKind kind = city::FeatureKind::landmark_name;
  float size_m = 0;
  float fame = 0;         ///< From kLeastListedFame to city::kGreatestFame.
  bool has_legs = false;  ///< Whether it stands on its four corners, so that people walk beneath it.
};

/// A tagged map in metres: the common form into which OSM files and the sketch are read.
struct Survey {
  city::About about;
  std::optional<geo::Vec2> home_m;  ///< The opening view. If not set, the bake looks for a lively place.
  std::vector<SurveyPoint> points;
  std::vector<SurveyWay> ways;
  std::vector<SurveyArea> areas;
  std::vector<SurveyRestriction> restrictions;
  std::vector<SurveyRoute> routes;
  std::vector<ListedLandmark> landmarks;
  std::optional<bool> keeps_left;  ///< The driving side. If not set, it follows from the tags and the location.
  std::vector<std::string> warnings;
  std::vector<std::string> inferred;  ///< For the summary, each as "12 things".
  std::vector<std::string> skipped;

  /// Reprojects the survey about `centre`, makes its extent a disc, and drops what lies well outside.
  void crop(geo::LatLon centre, float radius_m);
};

}  // namespace parisians::bake
