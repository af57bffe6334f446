#pragma once

#include <functional>
#include <map>

#include "geometry/lookup.hpp"
#include "service_draft.hpp"

namespace parisians::bake {

/// The tracks of one kind of railway as a directed graph, which remembers the way that each has been used. Tunnels are
/// kept only near their mouths.
class TrackNetwork {
 public:
  /// Links 2n and 2n + 1 are the two directions of one piece of track.
  using Link = uint32_t;

  /// Where a track stops. `inward` is the link that leads from there.
  struct End {
    geo::Vec2 at;
    Link inward = 0;
    bool is_open = false;  ///< It is in a tunnel or off the map, so that a vehicle may come or go unseen.
  };
  struct Route {
    std::vector<Link> links;
    float worth_m = 0;  ///< The open track that it is the first to use, less what it uses the wrong way.
  };
  /// What a search may use.
  struct Brief {
    bool toward = false;  ///< Find a route that ends at the given End, in place of one that starts there.
    std::function<bool(const End&)> may_end;
    std::span<const int64_t> only_ways{};  ///< Sorted ids. Empty for all.
  };

  /// `sharpest` is the cosine of the greatest turn from one piece of track to the next.
  TrackNetwork(const Survey& survey, std::initializer_list<std::string_view> railways, bool keeps_left, float sharpest);

  [[nodiscard]] std::span<const End> ends() const { return ends_; }
  [[nodiscard]] const SurveyWay& way_of(Link link) const { return *pieces_[link / 2].way; }
  /// Moves neighbouring tracks to `apart_m` from each other. Maps draw some too close for two trains to pass.
  void spread_tracks(float apart_m);
  /// Lets both directions use the track near a terminus freely.
  void open_throat(geo::Vec2 terminus);

  /// The worthiest of the cheapest routes between `end` and the other ends.
  [[nodiscard]] Route best_route(const End& end, const Brief& brief) const;
  void take(const Route& route);

  /// In steps from the route's start or, with `from_end`, spaced back from its end.
  [[nodiscard]] std::vector<city::PathStep> steps_of(const Route& route, bool from_end = false) const;
  /// Gives `draft` the name and colour of the mapped line, or else of the track, that has most of `route`.
  void describe(ServiceDraft& draft, const Route& route, const SurveyRoute* line = nullptr) const;

 private:
  /// A straight piece of track.
  struct Piece {
    std::array<uint32_t, 2> nodes{};
    const SurveyWay* way = nullptr;
    float length_m = 0;
    bool is_hidden = false;
    bool is_in_throat = false;
    int8_t side = 0;  ///< 1 if its place beside other tracks suits link 2n, and -1 if it suits the other.
    int8_t one_way = 0;
    std::array<bool, 2> is_used{};
  };

  void add_way(const SurveyWay& way);
  uint32_t node_at(geo::Vec2 at);
  void index_links();
  void drop_deep_tunnels();
  [[nodiscard]] std::vector<Segment> segments() const;
  void find_sides(bool keeps_left);
  [[nodiscard]] uint32_t head_of(Link link) const { return pieces_[link / 2].nodes[1 - link % 2]; }
  [[nodiscard]] geo::Vec2 direction_of(Link link) const {
    return unit(nodes_[head_of(link)] - nodes_[head_of(link ^ 1U)]);
  }
  /// The cost and the worth of running along a link.
  [[nodiscard]] std::pair<float, float> price_of(Link link) const;

  const Survey& survey_;
  float sharpest_;
  std::vector<geo::Vec2> nodes_;
  std::map<std::pair<int, int>, uint32_t> node_of_square_;
  std::map<std::string_view, float> named_m_;  ///< How much track has each name.
  std::vector<Piece> pieces_;
  std::vector<std::vector<Link>> leaving_;  ///< By node.
  std::vector<End> ends_;
};

}  // namespace parisians::bake
