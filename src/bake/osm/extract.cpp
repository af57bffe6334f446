#include "extract.hpp"

#include <set>
#include <unordered_set>

#include "parisians/base/translation.hpp"
#include "source.hpp"
#include "tagging.hpp"

namespace parisians::bake::osm {
namespace {

/// Ways with a node this close to the city are kept, as they may cross a corner of it.
constexpr float kMarginM = 200;
/// Water is looked for this far out, as a coast or a canal can run straight for kilometres between two nodes.
constexpr float kWaterMarginM = 3000;
/// A way's distant nodes are clamped to this radius, within which lengths still fit the bake's integers.
constexpr float kFarthestM = 200e3F;

constexpr double kAntimeridianLon = 179.9999995;

using Ids = std::vector<int64_t>;

bool is_any_water(const Tags& tags) {
  const auto line = line_traits(tags);
  return tags.is("natural", {"coastline"}) || area_kind(tags) == city::FeatureKind::water ||
         (line && line->kind == city::FeatureKind::stream);
}

/// Whether any of `ids` is in the sorted list `among`.
bool has_any(const Ids& among, const Ids& ids) {
  return std::ranges::any_of(ids, [&](int64_t id) { return std::ranges::binary_search(among, id); });
}

class Extractor {
 public:
  Extractor(const std::vector<std::filesystem::path>& files, const city::About& about)
      : files_(files), about_(about), projection_(about.centre) {}

  void read_nodes() {
    std::unordered_set<int64_t> seen;
    scan(files_, {.node =
                      [&](int64_t id, geo::LatLon place, const TagReader& read_tags) {
                        const geo::Vec2 at = projection_.to_map(place);
                        const float beyond_m = about_.extent.beyond_m(at);
                        if (beyond_m > kWaterMarginM || is_deleted(Type::node, id)) return;
                        if (beyond_m > kMarginM) return outer_nodes_.push_back(id);
                        kept.nodes.add(id, at);
                        if (std::abs(place.lon) > kAntimeridianLon)
                          twins_[id] = on_antimeridian_.try_emplace(place.lat, id).first->second;
                        if (Tags tags = read_tags(); !tags.empty() && seen.insert(id).second)
                          kept.points.push_back({id, at, std::move(tags)});
                      },
                  .deleted = [&](Type type, int64_t id) { deleted_.emplace(type, id); }});
    kept.nodes.sort();
    std::ranges::sort(outer_nodes_);
    kept.deleted = deleted_.size();
  }

  void read_ways() {
    scan(files_, {.way = [&](int64_t id, const Ids& nodes, const TagReader& tags) {
           const auto is_near = [&](int64_t node) { return kept.nodes.find(node) != nullptr; };
           if (is_deleted(Type::way, id)) return;
           if (std::none_of(nodes.begin(), nodes.end(), is_near)) {
             if (!has_any(outer_nodes_, nodes)) return;
             outer_ways_.push_back(id);
             if (!is_any_water(tags())) return;
           }
           // Overpass's `out skel` repeats ways without their tags.
           Group& way = kept.ways.try_emplace(kept.ways.end(), id)->second;
           if (way.tags.empty()) way = {nodes, tags()};
         }});
    for (auto& [id, way] : kept.ways) {
      for (int64_t& node : way.members) {
        if (const auto twin = twins_.find(node); twin != twins_.end()) node = twin->second;
      }
    }
    outer_nodes_ = {};
    std::ranges::sort(outer_ways_);
  }

  void read_relations() {
    std::unordered_set<int64_t> missing;
    const auto have = [&](int64_t way) { return kept.ways.contains(way); };
    const auto is_coast = [&](int64_t way) { return have(way) && kept.ways.at(way).tags.is("natural", {"coastline"}); };
    scan(files_, {.relation =
                      [&](int64_t id, const Ids& ways, const Ids& inner, const TagReader& read_tags) {
                        const bool is_near = std::ranges::any_of(ways, have);
                        if (!(is_near || has_any(outer_ways_, ways)) || is_deleted(Type::relation, id)) return;
                        Tags tags = read_tags();
                        if (is_near && tags.is("route", {"tram", "subway", "light_rail", "train", "ferry"})) {
                          Ids near;
                          std::ranges::copy_if(ways, std::back_inserter(near), have);
                          std::ranges::sort(near);
                          kept.routes.try_emplace(id, SurveyRoute{std::move(near), tags});
                        }
                        const bool is_wanted = is_near ? area_kind(tags) || is_island(tags) || is_bridge_outline(tags)
                                                       : is_any_water(tags);
                        if (tags["type"] != "multipolygon" || !is_wanted) return;
                        // The coast already says where these are, and their outlines can be the size of a country.
                        if ((is_bay(tags) || is_island(tags)) && std::ranges::any_of(ways, is_coast)) return;
                        std::remove_copy_if(ways.begin(), ways.end(), std::inserter(missing, missing.end()), have);
                        kept.relations.try_emplace(id, Group{ways, std::move(tags), inner});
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

  /// Drops the water that was found within kWaterMarginM, but does not reach the city. Coasts stay, as one that
  /// passes by still says whether the city is at sea.
  void drop_distant_water() {
    const geo::Box frame = about_.extent.box().grown(kMarginM);
    const auto reaches = [&](const Ids& ways) {
      geo::Box box;
      for (const int64_t id : ways) {
        const auto way = kept.ways.find(id);
        if (way == kept.ways.end()) continue;
        for (const int64_t node : way->second.members) {
          if (const geo::Vec2* at = kept.nodes.find(node)) box.add(*at);
        }
      }
      return box.touches(frame);
    };
    std::erase_if(kept.relations, [&](const auto& relation) { return !reaches(relation.second.members); });
    for (const int64_t id : outer_ways_) {
      const auto way = kept.ways.find(id);
      // The way itself may be a member of a relation that stays.
      if (way != kept.ways.end() && !way->second.tags.is("natural", {"coastline"}) && !reaches({id}))
        way->second.tags = {};
    }
  }

  Extract kept;

 private:
  [[nodiscard]] bool is_deleted(Type type, int64_t id) const { return deleted_.contains({type, id}); }

  const std::vector<std::filesystem::path>& files_;
  const city::About& about_;
  geo::Projection projection_;
  std::set<std::pair<Type, int64_t>> deleted_;
  /// OSM cuts a way at longitude 180, and gives each half a node of its own there. `twins_` maps each such node to the
  /// first at its latitude, so that the halves meet again.
  std::map<double, int64_t> on_antimeridian_;
  std::map<int64_t, int64_t> twins_;
  /// The nodes between kMarginM and kWaterMarginM from the city, and the ways that come no nearer.
  Ids outer_nodes_, outer_ways_;
};

}  // namespace

Extract extract(const std::vector<std::filesystem::path>& files, const city::About& about, const Progress& progress) {
  Extractor extractor(files, about);
  extractor.read_nodes();
  progress(N_("Reading the map"), 0.06);
  extractor.read_ways();
  progress(N_("Reading the map"), 0.12);
  extractor.read_relations();
  progress(N_("Reading the map"), 0.18);
  extractor.read_outlying_nodes();
  extractor.drop_distant_water();
  return std::move(extractor.kept);
}

}  // namespace parisians::bake::osm
