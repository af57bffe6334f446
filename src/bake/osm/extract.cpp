#include "extract.hpp"

#include <set>
#include <unordered_set>

#include "source.hpp"
#include "tagging.hpp"

namespace parisians::bake::osm {
namespace {

/// Ways with a node this close to the city are kept, as they may cross a corner of it.
constexpr float kMarginM = 200;
/// A way's distant nodes are clamped to this radius, within which lengths still fit the bake's integers.
constexpr float kFarthestM = 200e3F;

using Ids = std::vector<int64_t>;

class Extractor {
 public:
  Extractor(const std::vector<std::filesystem::path>& files, const city::About& about)
      : files_(files), about_(about), projection_(about.centre) {}

  void read_nodes() {
    std::unordered_set<int64_t> seen;
    scan(files_, {.node =
                      [&](int64_t id, geo::LatLon place, const TagReader& read_tags) {
                        const geo::Vec2 at = projection_.to_map(place);
                        if (about_.extent.beyond_m(at) > kMarginM || is_deleted(Type::node, id)) return;
                        kept.nodes.add(id, at);
                        if (Tags tags = read_tags(); !tags.empty() && seen.insert(id).second)
                          kept.points.push_back({id, at, std::move(tags)});
                      },
                  .deleted = [&](Type type, int64_t id) { deleted_.emplace(type, id); }});
    kept.nodes.sort();
    kept.deleted = deleted_.size();
  }

  void read_ways() {
    scan(files_, {.way = [&](int64_t id, const Ids& nodes, const TagReader& tags) {
           const auto is_near = [&](int64_t node) { return kept.nodes.find(node) != nullptr; };
           if (std::none_of(nodes.begin(), nodes.end(), is_near) || is_deleted(Type::way, id)) return;
           // Overpass's `out skel` repeats ways without their tags.
           Group& way = kept.ways.try_emplace(kept.ways.end(), id)->second;
           if (way.tags.empty()) way = {nodes, tags()};
         }});
  }

  void read_relations() {
    std::unordered_set<int64_t> missing;
    const auto have = [&](int64_t way) { return kept.ways.contains(way); };
    scan(files_, {.relation =
                      [&](int64_t id, const Ids& ways, const TagReader& read_tags) {
                        if (std::none_of(ways.begin(), ways.end(), have) || is_deleted(Type::relation, id)) return;
                        Tags tags = read_tags();
                        if (tags["type"] != "multipolygon" || !area_kind(tags)) return;
                        std::remove_copy_if(ways.begin(), ways.end(), std::inserter(missing, missing.end()), have);
                        kept.relations.try_emplace(id, Group{ways, std::move(tags)});
                      },
                  .restriction =
                      [&](int64_t id, SurveyRestriction turn, const TagReader& read_tags) {
                        if (std::none_of(turn.from.begin(), turn.from.end(), have) || is_deleted(Type::relation, id))
                          return;
                        turn.tags = read_tags();
                        if (turn.tags["type"].starts_with("restriction"))
                          kept.restrictions.try_emplace(id, std::move(turn));
                      }});
    if (missing.empty()) return;
    scan(files_, {.way = [&](int64_t id, const Ids& nodes, const TagReader&) {
           if (missing.contains(id) && !is_deleted(Type::way, id)) kept.ways.try_emplace(id, Group{nodes, {}});
         }});
  }

  /// Fetches the far ends of the ways that leave the city.
  void read_outlying_nodes() {
    std::unordered_set<int64_t> missing;
    for (const auto& [id, way] : kept.ways) {
      for (const int64_t node : way.members) {
        if (kept.nodes.find(node) == nullptr && !is_deleted(Type::node, node)) missing.insert(node);
      }
    }
    if (missing.empty()) return;
    scan(files_, {.node = [&](int64_t id, geo::LatLon place, const TagReader&) {
           if (missing.erase(id) > 0)
             kept.nodes.add(id, city::Extent::disc(kFarthestM).clamp(projection_.to_map(place)));
         }});
    kept.nodes.sort();
  }

  Extract kept;

 private:
  [[nodiscard]] bool is_deleted(Type type, int64_t id) const { return deleted_.contains({type, id}); }

  const std::vector<std::filesystem::path>& files_;
  const city::About& about_;
  geo::Projection projection_;
  std::set<std::pair<Type, int64_t>> deleted_;
};

}  // namespace

Extract extract(const std::vector<std::filesystem::path>& files, const city::About& about, const Progress& progress) {
  Extractor extractor(files, about);
  extractor.read_nodes();
  progress("Reading the map", 0.06);
  extractor.read_ways();
  progress("Reading the map", 0.12);
  extractor.read_relations();
  progress("Reading the map", 0.18);
  extractor.read_outlying_nodes();
  return std::move(extractor.kept);
}

}  // namespace parisians::bake::osm
