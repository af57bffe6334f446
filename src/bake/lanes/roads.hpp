#pragma once

#include "levels.hpp"
#include "parisians/city/extent.hpp"

namespace parisians::bake {

inline constexpr uint32_t kNoNode = UINT32_MAX;

/// What holds on a road from some place on.
struct Setting {
  uint8_t limit_kmh = 0;
  city::Cover cover = city::Cover::open;
  int8_t layer = 0;
  geo::Vec2 deck;  ///< The direction of a bridge overhead, whose edge each lane meets at its own place.

  friend bool operator==(Setting a, Setting b) {
    return a.limit_kmh == b.limit_kmh && a.cover == b.cover && a.layer == b.layer;
  }
};

/// A street from one junction to the next. Its direction 0 leaves end 0, and its direction 1 leaves end 1.
struct Road {
  enum class Use : uint8_t {
    lanes,
    link,  ///< Too short for lanes: it lies inside a junction, and turns follow it.
    none,
  };
  struct End {
    uint32_t node = kNoNode;  ///< kNoNode at a gate.
    city::Lane::Gate gate = city::Lane::Gate::none;
    Sign sign = Sign::none;  ///< For those who arrive.
    float clear_m = 0;       ///< From the end to where no other road is in the way.
    float trim_m = 0;        ///< From the end to the lanes.
  };

  std::vector<Arm> edges;  ///< Each seen from the node at which direction 0 enters it.
  std::array<End, 2> ends;
  geo::Line line;
  std::vector<std::pair<float, Setting>> settings;  ///< By metres from end 0. The first is at 0.
  std::vector<float> crossings_m;
  float length_m = 0;
  float width_m = 0;
  float pavement_m = 0;
  float pitch_m = 0;  ///< From one lane to the next.
  std::array<int, 2> lanes{};
  std::array<uint8_t, 2> access{};
  city::StreetClass kind = city::StreetClass::residential;
  bool is_roundabout = false;
  Use use = Use::lanes;

  [[nodiscard]] int all_lanes() const { return lanes[0] + lanes[1]; }
  [[nodiscard]] bool has_buses() const { return ((access[0] | access[1]) & kBuses) != 0; }
  /// From the centre line toward a direction's kerb. Lanes are counted from that kerb.
  [[nodiscard]] float offset_m(int lane) const { return static_cast<float>(all_lanes() - 1 - 2 * lane) * pitch_m / 2; }
  /// How far from the centre line a body reaches, with a little to spare.
  [[nodiscard]] float reach_m() const { return offset_m(0) + (has_buses() ? 1.45F : 1.15F); }
  [[nodiscard]] Setting setting(float along_m) const;
};

/// A road in one direction.
struct Way {
  uint32_t road = 0;
  size_t direction = 0;

  friend bool operator==(Way, Way) = default;
};

/// Chooses the edges that vehicles use, cuts them at the rim and joins them into roads. They have no lanes yet, but
/// `lanes` holds what the map says.
std::vector<Road> gather_roads(const StreetGraph& graph, std::span<const Deck> decks, const Obstacles& obstacles,
                               const city::Extent& extent);

/// Gives each road as many lanes as fit on it and beside its neighbours, and finds where they must stop short of its
/// ends.
void fit_lanes(std::vector<Road>& roads, const StreetGraph& graph, const geo::Box& area, base::ThreadPool& pool);

/// Trims the roads, and makes links of those too short for lanes. Returns each node's junction.
std::vector<uint32_t> cluster_junctions(std::vector<Road>& roads, const StreetGraph& graph);

}  // namespace parisians::bake
