#include <fmt/core.h>

#include <set>
#include <utility>

#include "extract.hpp"
#include "islands.hpp"
#include "outlines.hpp"
#include "rings.hpp"
#include "stacks.hpp"
#include "tagging.hpp"

namespace parisians::bake::osm {

using geo::Line;

namespace {

bool crosses_itself(const Line& ring) {
  constexpr size_t kLongestSearched = 300;  // Points. Repairing a longer ring costs less than testing it.
  if (ring.size() > kLongestSearched) return true;
  for (size_t i = 3; i < ring.size(); ++i) {
    for (size_t j = i + 1 == ring.size() ? 2 : 1; j + 1 < i; ++j) {
      const auto share = meet(ring[i - 1], ring[i], ring[j - 1], ring[j]);
      if (share && *share > 0 && *share < 1) return true;
    }
  }
  return false;
}

/// Simplifies a ring of very many points, no more than it must, as the time to repair one grows with their square.
void thin(Line& ring) {
  constexpr size_t kMostPoints = 20000;
  for (float tolerance_m = 0.1F; ring.size() > kMostPoints; tolerance_m *= 2) ring = geo::simplify(ring, tolerance_m);
}

class Assembler {
 public:
  Assembler(Extract extract, Survey& survey) : extract_(std::move(extract)), survey_(survey) {}

  void assemble() {
    survey_.points = std::move(extract_.points);
    for (auto& [id, relation] : extract_.relations) add_relation(relation);
    for (auto& [id, turn] : extract_.restrictions) survey_.restrictions.push_back(std::move(turn));
    for (auto& [id, route] : extract_.routes) survey_.routes.push_back(std::move(route));
    std::vector<Line> coasts;
    for (; !extract_.ways.empty(); extract_.ways.erase(extract_.ways.begin())) {
      Group& way = extract_.ways.begin()->second;
      if (way.tags["natural"] == "coastline") add_pieces(way.members, coasts);
      if (!way.tags.empty()) add_way(extract_.ways.begin()->first, way);
    }
    if (!coasts.empty()) {
      for (auto* areas : {&survey_.areas, &open_waters_})
        std::erase_if(*areas, [](const SurveyArea& area) { return is_bay(area.tags); });
    }
    add_waters(join_coasts(std::move(coasts)));
    cut_out_islands(survey_.areas);
    report();
  }

 private:
  /// Calls `take(nodes, line)` for each stretch of `chain` whose nodes are in the files. One missing node is skipped.
  /// After more, the way has left the extract, and a straight line to where it returns would be false.
  template <class Take>
  void for_stretches(const NodeChain& chain, Take&& take) {
    NodeChain nodes;
    Line line;
    line.reserve(chain.size());
    int missing = 0;
    const auto end_stretch = [&] {
      if (line.size() > 1) take(std::move(nodes), std::move(line));
      nodes.clear();
      line.clear();
    };
    for (const int64_t node : chain) {
      const geo::Vec2* at = extract_.nodes.find(node);
      missing = at == nullptr ? missing + 1 : 0;
      missing_nodes_ += at == nullptr ? 1 : 0;
      if (missing == 2) end_stretch();
      if (at == nullptr) continue;
      nodes.push_back(node);
      line.push_back(*at);
    }
    end_stretch();
  }

  void add_pieces(const NodeChain& chain, std::vector<Line>& pieces) {
    for_stretches(chain, [&](const NodeChain&, Line line) { pieces.push_back(std::move(line)); });
  }

  /// Joins coastlines head to tail only, never reversing one, because the sea is on a coastline's right.
  static std::vector<Line> join_coasts(std::vector<Line> coasts) {
    std::multimap<std::pair<float, float>, size_t> heads;
    for (size_t i = 0; i < coasts.size(); ++i) heads.insert({{coasts[i].front().x, coasts[i].front().y}, i});
    for (Line& coast : coasts) {
      while (!coast.empty() && coast.front() != coast.back()) {
        const auto next = heads.find({coast.back().x, coast.back().y});
        if (next == heads.end()) break;
        const Line more = std::exchange(coasts[next->second], {});
        coast.insert(coast.end(), more.begin() + (more.empty() ? 0 : 1), more.end());
        heads.erase(next);
      }
    }
    return coasts;
  }

  void add_way(int64_t id, Group& way) {
    if (is_hidden(way.tags)) ++hidden_;
    if (way.members.size() > 3 && way.members.front() == way.members.back() &&
        (area_kind(way.tags) || ((is_island(way.tags) || is_bridge_outline(way.tags)) && !street_of(way.tags)))) {
      std::vector<Line> pieces;
      add_pieces(way.members, pieces);
      return add_area(std::move(pieces), std::move(way.tags), true);
    }
    for_stretches(way.members, [&](NodeChain nodes, Line line) {
      const bool is_cut = nodes.front() != way.members.front() || nodes.back() != way.members.back();
      survey_.ways.push_back({std::move(nodes), std::move(line), way.tags, id});
      if (is_cut) survey_.ways.back().tags.add("cut_short", "yes");
    });
  }

  void add_relation(Group& relation) {
    bool whole = true;
    std::vector<NodeChain> ways;
    for (const int64_t id : std::set(relation.members.begin(), relation.members.end())) {
      const auto way = extract_.ways.find(id);
      if (way != extract_.ways.end()) ways.push_back(way->second.members);
      whole = whole && way != extract_.ways.end();
    }
    std::vector<Line> pieces;
    for (const NodeChain& chain : join_ways(std::move(ways))) add_pieces(chain, pieces);
    absorb_outer_ways(relation, pieces);
    add_area(std::move(pieces), std::move(relation.tags), whole, corners_of(relation.inner));
  }

  /// The first point of each of these ways that the files have.
  Line corners_of(const std::vector<int64_t>& ways) {
    Line corners;
    for (const int64_t id : ways) {
      const auto way = extract_.ways.find(id);
      if (way == extract_.ways.end()) continue;
      if (const geo::Vec2* at = extract_.nodes.find(way->second.members.front())) corners.push_back(*at);
    }
    return corners;
  }

  /// Clears the tags of each outer way that repeats its relation's kind, or the way would be drawn over the holes.
  void absorb_outer_ways(Group& relation, const std::vector<Line>& rings) {
    const auto kind = area_kind(relation.tags);
    for (const int64_t id : relation.members) {
      const auto found = extract_.ways.find(id);
      if (!kind || found == extract_.ways.end() || area_kind(found->second.tags) != kind) continue;
      Group& way = found->second;
      const geo::Vec2* const corner = extract_.nodes.find(way.members.front());
      if (corner == nullptr || way.members.front() != way.members.back()) continue;
      const auto surrounds = [&](const Line& ring) {
        return geo::encloses(ring, *corner) && std::ranges::find(ring, *corner) == ring.end();
      };
      // With several outer rings, a way's tags may tell more than the relation's, as for one church of a monastery.
      const bool is_outer = std::ranges::none_of(rings, surrounds);
      if (!is_outer || (kind == city::FeatureKind::building && is_landmark(way.tags))) continue;
      if (!relation.tags.has("name")) relation.tags.add("name", way.tags["name"]);
      way.tags = {};
    }
  }

  void add_area(std::vector<Line> pieces, Tags tags, bool whole, geo::LineView on_holes = {}) {
    refuse_tangle(pieces, survey_.about);
    std::ranges::for_each(pieces, thin);
    const bool closed =
        std::all_of(pieces.begin(), pieces.end(), [](const Line& piece) { return piece.front() == piece.back(); });
    // A guess at the rest of an island would be cut out of the water.
    if (!closed && !area_kind(tags)) return;
    const bool is_water = area_kind(tags) == city::FeatureKind::water;
    if (!whole || !closed) ++(is_water ? broken_waters_ : broken_areas_);
    if (!closed && is_water) return open_waters_.push_back({std::move(pieces), std::move(tags)});
    if (!closed) pieces = close_gaps(std::move(pieces), on_holes);
    if (std::any_of(pieces.begin(), pieces.end(), crosses_itself)) pieces = alternated(pieces);
    survey_.areas.push_back({std::move(pieces), std::move(tags)});
  }

  void add_waters(std::vector<Line> coasts) {
    const geo::Box frame = survey_.about.extent.box();
    Line land;
    for (size_t i = 0; i < survey_.ways.size(); i += 1 + survey_.ways.size() / 400) {
      const SurveyWay& way = survey_.ways[i];
      const bool is_over_water = way.tags.has("bridge") || way.tags.has("man_made") || is_hidden(way.tags);
      if (street_of(way.tags) && !is_over_water && frame.contains(way.line[0])) land.push_back(way.line[0]);
    }
    for (SurveyArea& water : open_waters_)
      survey_.areas.push_back({recover_water(std::move(water.rings), frame, land), std::move(water.tags)});
    const std::vector<Region> sea = fill_sea(std::move(coasts), frame, !land.empty());
    for (const Region& square : sea) survey_.areas.push_back({square, {{"natural", "water"}}});
    if (!sea.empty()) survey_.inferred.emplace_back("the sea, from the coastline");
  }

  void report() const {
    if (broken_waters_ > 0) {
      survey_.warnings.push_back(fmt::format(
          "{} part of {} outline, and only what could be recovered is drawn. An extract with complete relations would "
          "mend that",
          broken_waters_ == 1 ? "a river or lake lacks" : fmt::format("{} rivers or lakes lack", broken_waters_),
          broken_waters_ == 1 ? "its" : "their"));
    }
    const auto note = [](std::vector<std::string>& list, size_t count, std::string_view what) {
      if (count > 0) list.push_back(fmt::format("{} {}", count, what));
    };
    note(survey_.inferred, broken_areas_, "outlines that were cut");
    note(survey_.skipped, hidden_, "ways underground or indoors");
    note(survey_.skipped, missing_nodes_, "nodes that the data lacks");
    note(survey_.skipped, extract_.deleted, "deleted elements");
  }

  Extract extract_;
  Survey& survey_;
  std::vector<SurveyArea> open_waters_;
  size_t broken_waters_ = 0;
  size_t broken_areas_ = 0;
  size_t missing_nodes_ = 0;
  size_t hidden_ = 0;
};

}  // namespace

void assemble(Extract extract, Survey& survey) { Assembler(std::move(extract), survey).assemble(); }

}  // namespace parisians::bake::osm
