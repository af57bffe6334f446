#pragma once

#include "levels.hpp"
#include "parisians/city/extent.hpp"

namespace parisians::bake {

inline constexpr uint32_t kNoNode = UINT32_MAX;

/// The speed limit, cover and layer that apply on a road from some point onward.
struct Setting {
  uint8_t limit_kmh = 0;
  city::Cover cover = city::Cover::open;
  int8_t layer = 0;
  geo::Vec2 deck;  ///< The direction of a bridge overhead. Each lane meets its edge at a different distance.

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
  /// One end of a road, at a graph node or a gate.
  struct End {
    uint32_t node = kNoNode;  ///< kNoNode at a gate, where vehicles enter or leave the network.
    city::Lane::Gate gate = city::Lane::Gate::none;
    Sign sign = Sign::none;  ///< For vehicles that arrive at this end.
    float clear_m = 0;       ///< The distance from this end until the road is clear of all others.
    float trim_m = 0;        ///< The distance from this end to where the lanes begin.
  };

  std::vector<Arm> edges;  ///< Each seen from the node at which direction 0 enters it.
  std::array<End, 2> ends;
  geo::Line line;
  std::vector<std::pair<float, Setting>> settings;  ///< By metres from end 0. The first is at 0.
  std::vector<float> crossings_m;
  float length_m = 0;
  float width_m = 0;
  float pavement_m = 0;
  float pitch_m = 0;  ///< The spacing of lane centres.
  std::array<int, 2> lanes{};
  std::array<uint8_t, 2> access{};
  city::StreetClass kind = city::StreetClass::residential;
  bool is_roundabout = false;
  bool gives_way_to_entries = false;  ///< See StreetEdge::kEntersFirst.
  Use use = Use::lanes;

  [[nodiscard]] int all_lanes() const { return lanes[0] + lanes[1]; }
  [[nodiscard]] bool has_buses() const { return ((access[0] | access[1]) & kBuses) != 0; }
  /// The offset of `lane` from the centre line, toward its direction's kerb. Lanes are counted from that kerb.
  [[nodiscard]] float offset_m(int lane) const { return static_cast<float>(all_lanes() - 1 - 2 * lane) * pitch_m / 2; }
  /// How far from the centre line a vehicle's body reaches, with a small margin.
  [[nodiscard]] float reach_m() const { return offset_m(0) + (has_buses() ? 1.45F : 1.15F); }
  [[nodiscard]] Setting setting(float along_m) const;
};

/// A road in one direction.
struct Way {
  uint32_t road = 0;
  size_t direction = 0;

  friend bool operator==(Way, Way) = default;
};

/// Selects the drivable edges, joins them into roads and clips them at the city's rim. Lanes are not fitted yet:
/// `Road::lanes` holds the mapped counts.
std::vector<Road> gather_roads(const StreetGraph& graph, std::span<const Deck> decks, const Obstacles& obstacles,
                               const city::Extent& extent);

/// Gives each road as many lanes as fit its width and its neighbours, and sets `clear_m` at both its ends.
void fit_lanes(std::vector<Road>& roads, const StreetGraph& graph, const geo::Box& area, base::ThreadPool& pool);

/// Trims the roads, and makes links of those too short for lanes. Returns each node's junction.
std::vector<uint32_t> cluster_junctions(std::vector<Road>& roads, const StreetGraph& graph);

}  // namespace parisians::bake
