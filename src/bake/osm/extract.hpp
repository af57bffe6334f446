#pragma once

#include <map>
#include <span>

#include "parisians/bake/bake.hpp"

namespace parisians::bake::osm {

/// Node positions by id, in a vector that is sorted between passes. It is a third the size of a hash table.
class NodeTable {
 public:
  void add(int64_t id, geo::Vec2 at) { nodes_.push_back({id, at}); }

  void sort() {
    if (!std::is_sorted(nodes_.begin(), nodes_.end(), by_id)) std::stable_sort(nodes_.begin(), nodes_.end(), by_id);
  }

  const geo::Vec2* find(int64_t id) {
    // A way's nodes mostly have consecutive ids, or else near ones, so try those before searching the whole table.
    constexpr size_t kNear = 128;
    if (++last_ >= nodes_.size() || nodes_[last_].id != id) {
      std::span<const Node> range = nodes_;
      if (last_ >= kNear && last_ + kNear < range.size() && range[last_ - kNear].id < id &&
          id < range[last_ + kNear].id)
        range = range.subspan(last_ - kNear, 2 * kNear);
      last_ = static_cast<size_t>(std::lower_bound(range.data(), range.data() + range.size(), Node{id, {}}, by_id) -
                                  nodes_.data());
    }
    return last_ < nodes_.size() && nodes_[last_].id == id ? &nodes_[last_].at : nullptr;
  }

 private:
  /// One entry of the table.
  struct Node {
    int64_t id;
    geo::Vec2 at;
  };
  static bool by_id(const Node& a, const Node& b) { return a.id < b.id; }

  std::vector<Node> nodes_;
  size_t last_ = 0;
};

/// The tags and member ids of a way (its nodes) or of a relation (its ways).
struct Group {
  std::vector<int64_t> members;
  Tags tags;
  std::vector<int64_t> inner{};  ///< Those of a relation's members that it calls holes.
};

/// The OSM elements that touch the city's extent.
struct Extract {
  NodeTable nodes;
  std::vector<SurveyPoint> points;
  std::map<int64_t, Group> ways;
  std::map<int64_t, Group> relations;
  std::map<int64_t, SurveyRestriction> restrictions;
  std::map<int64_t, SurveyRoute> routes;
  size_t deleted = 0;
};

/// Reads each element type in its own pass, so that their order in the files does not matter. Keeps only what touches
/// the city, so that memory grows with the area and not with the file.
Extract extract(const std::vector<std::filesystem::path>& files, const city::About& about, const Progress& progress);

/// Fills `survey` with an extract's points, ways and areas, repairing geometry that was broken by clipping.
void assemble(Extract extract, Survey& survey);

}  // namespace parisians::bake::osm
