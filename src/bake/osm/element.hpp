#pragma once

#include <optional>
#include <string_view>

#include "source.hpp"

namespace parisians::bake::osm {

/// A node of a way, given by id, by position (in an Overpass reply with `out geom`), or both.
struct Vertex {
  int64_t id = 0;
  std::optional<geo::LatLon> at;
};

/// A way that is a member of a relation, with its inline geometry if the file gives any.
struct Member {
  int64_t way = 0;
  std::vector<Vertex> geometry;
  bool is_inner = false;
};

/// One OSM node, way or relation, independent of the file format.
struct Element {
  Type type = Type::node;
  int64_t id = 0;
  bool deleted = false;
  std::optional<geo::LatLon> at;
  std::vector<Vertex> nodes;
  std::vector<Member> members;
  SurveyRestriction turn;

  /// Records the role of the relation member just read: in `turn`, or in the last of `members`.
  void add_role(Type member, int64_t ref, std::string_view role);
};

/// Hands elements to a Pass, turning any inline geometry into plain nodes and ways.
class Dispatcher {
 public:
  Dispatcher(const Pass& pass, size_t file_number) : pass_(pass), file_number_(static_cast<int64_t>(file_number)) {}

  void take(const Element& element, const TagReader& tags);
  void take(const Bounds& bounds) const {
    if (pass_.bounds) pass_.bounds(bounds);
  }

 private:
  [[nodiscard]] int64_t own(int64_t id) const;
  void take_way(int64_t id, const std::vector<Vertex>& nodes, const TagReader& tags);

  void take_restriction(int64_t id, SurveyRestriction turn, const TagReader& tags) const;

  const Pass& pass_;
  int64_t file_number_;
  std::vector<int64_t> ids_;
};

/// Returns the next chunk of a file's text, or an empty string at its end.
using Chunks = std::function<std::string()>;

/// Both readers throw std::runtime_error with the position and the fault, or BakeError, which also gives the remedy.
void read_xml(std::string first, const Chunks& more, Dispatcher& dispatcher);
void read_json(std::string first, const Chunks& more, Dispatcher& dispatcher);

/// Overpass reports a timeout in a remark at the end of a reply that is otherwise well formed.
void check_remark(std::string_view remark);

}  // namespace parisians::bake::osm
