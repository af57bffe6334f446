#pragma once

#include "geometry/region.hpp"
#include "houses.hpp"
#include "network.hpp"
#include "parisians/base/random.hpp"
#include "script.hpp"

namespace parisians::bake::sketch {

/// The land use of a face between streets.
enum class Use : uint8_t {
  houses,
  riverside,
  square,
  circus,
  green,
  pitch,
  park,
  garden,
  wood,
  glade,
  cemetery,
  verge,
  rails
};

/// Land that the sketch reserves. It takes every face that it mostly covers, and so fits the streets about it.
struct Ground {
  Use use = Use::park;
  Region region;
  std::string name;
};

/// A face of the street network, identified by one of its sides, with its land use.
struct Face {
  Side side = 0;
  Use use = Use::houses;
  geo::Vec2 axis;  ///< For a formal garden: its walks all run along or across this direction.
};

/// Land that nothing is built on: a landmark or a pond with its margin, or a stretch of a cutting.
struct Clearing {
  geo::Line ring;
  geo::Box box;
};

/// The working state from which a sketch becomes a survey. The passes below fill it in, in the order declared.
struct Plan {
  explicit Plan(const Script& sketch) : script(sketch), network(geo::Box::around({}, kRadiusM + 400)) {}

  [[nodiscard]] Quarter quarter_at(geo::Vec2 at) const;
  [[nodiscard]] Region clearings_in(const geo::Box& box) const;
  [[nodiscard]] Region cuttings_in(const geo::Box& box) const;
  [[nodiscard]] bool is_in_cutting(geo::Vec2 at, float margin_m = 0) const;
  [[nodiscard]] bool is_on_rails(geo::Vec2 at) const;
  /// Whether any of a deck's width is over water at `deck`, or just ahead or behind. A deck that fell even slightly
  /// short of the bank would stop every walker.
  [[nodiscard]] bool is_over_water(geo::Pose deck, float width_m) const;
  /// A face less its streets.
  [[nodiscard]] Region between_streets(const std::vector<Side>& sides) const;
  void add_area(const Region& region, const Tags& tags);
  /// A way with new node ids, so that it connects to no other.
  SurveyWay loose_way(const geo::Line& line, const Tags& tags);
  void add_way(const geo::Line& line, const Tags& tags) { survey.ways.push_back(loose_way(line, tags)); }
  /// Adds `way` to the survey in pieces, tagging as a bridge each piece where `is_gap` holds.
  void add_with_bridges(const SurveyWay& way, const std::function<bool(geo::Pose)>& is_gap);
  void add_trees(geo::LineView line, float spacing_m);

  const Script& script;
  Survey survey;
  Network network;
  Region water;
  Region spits;
  Region inland;  ///< The land within the quays.
  std::vector<Ground> grounds;
  std::vector<Clearing> clearings;
  std::vector<Clearing> rail_cuttings;
  std::vector<Clearing> road_cuttings;
  std::vector<Face> faces;
  int64_t next_loose_node = int64_t{1} << 32U;  ///< Above the ids of the network's nodes.
};

void lay_waters(Plan& plan);
void lay_streets(Plan& plan);
void raise_landmarks(Plan& plan);
void assign_grounds(Plan& plan);
void cut_side_streets(Plan& plan);
void plant_grounds(Plan& plan);
void line_avenues(Plan& plan);
void build_blocks(Plan& plan);
void face_with_brick(Plan& plan);
void open_businesses(Plan& plan);
void moor_barges(Plan& plan);
void write_ways(Plan& plan);
void write_cuttings(Plan& plan);
void write_street_railways(Plan& plan);

/// Marks out a railway or the ring road, and returns the land that it takes with its verges.
Ground dig_cutting(Plan& plan, const Entry& entry);

/// Network nodes are numbered from 1 in the survey, since 0 marks a point that is on no way.
inline int64_t id_of(uint32_t node) { return int64_t{node} + 1; }

inline geo::Line closed(geo::Line ring) {
  ring.push_back(ring.front());
  return ring;
}

}  // namespace parisians::bake::sketch
