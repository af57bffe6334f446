#include "track_network.hpp"

#include <fmt/core.h>

#include <queue>

#include "buildings/building_tags.hpp"
#include "osm/tagging.hpp"

namespace parisians::bake {

using city::PathStep;
using geo::Vec2;

namespace {

using Frontier =
    std::priority_queue<std::pair<float, uint32_t>, std::vector<std::pair<float, uint32_t>>, std::greater<>>;

constexpr float kUnreached = std::numeric_limits<float>::max();

/// "Métro 6" of "Métro 6 - Viaduc de Passy".
std::string_view line_part_of(std::string_view name) {
  const size_t dash = name.find(" - ");
  return dash < 16 ? name.substr(0, dash) : name;
}

}  // namespace

TrackNetwork::TrackNetwork(const Survey& survey, std::initializer_list<std::string_view> railways, bool keeps_left,
                           float sharpest)
    : survey_(survey), sharpest_(sharpest) {
  for (const SurveyWay& way : survey.ways) {
    if (way.tags.is("railway", railways) && !way.tags.is("service", {"yard", "siding", "spur"})) add_way(way);
  }
  index_links();
  drop_deep_tunnels();
  index_links();
  find_sides(keeps_left);
  for (uint32_t node = 0; node < nodes_.size(); ++node) {
    if (leaving_[node].size() != 1) continue;
    const Link link = leaving_[node][0];
    ends_.push_back(
        {nodes_[node], link, pieces_[link / 2].is_hidden || survey.about.extent.beyond_m(nodes_[node]) > -15});
  }
}

/// Tracks join where their points do, whatever their nodes' ids: maps that are cut from tiles keep no ids.
uint32_t TrackNetwork::node_at(Vec2 at) {
  constexpr float kSquareM = 0.3F;
  const std::pair square(geo::round_int(at.x / kSquareM), geo::round_int(at.y / kSquareM));
  for (int down = -1; down <= 1; ++down) {
    for (int right = -1; right <= 1; ++right) {
      const auto found = node_of_square_.find({square.first + right, square.second + down});
      if (found != node_of_square_.end() && distance(nodes_[found->second], at) < kSquareM) return found->second;
    }
  }
  nodes_.push_back(at);
  return node_of_square_[square] = static_cast<uint32_t>(nodes_.size() - 1);
}

void TrackNetwork::add_way(const SurveyWay& way) {
  constexpr float kLongestPieceM = 40;
  const std::string_view one_way = way.tags["oneway"];
  named_m_[line_part_of(way.tags["name"])] += geo::length(way.line);
  for (size_t i = 1; i < way.line.size(); ++i) {
    const int parts = geo::ceil_int(distance(way.line[i - 1], way.line[i]) / kLongestPieceM);
    const auto at = [&](int part) {
      return lerp(way.line[i - 1], way.line[i], static_cast<float>(part) / static_cast<float>(parts));
    };
    for (int part = 0; part < parts; ++part) {
      if (!survey_.about.extent.contains(at(part)) && !survey_.about.extent.contains(at(part + 1))) continue;
      const std::array nodes{node_at(at(part)), node_at(at(part + 1))};
      if (nodes[0] == nodes[1]) continue;
      pieces_.push_back({.nodes = nodes,
                         .way = &way,
                         .length_m = distance(nodes_[nodes[0]], nodes_[nodes[1]]),
                         .is_hidden = is_hidden(way.tags),
                         .one_way = static_cast<int8_t>(one_way == "yes" ? 1 : (one_way == "-1" ? -1 : 0))});
    }
  }
}

void TrackNetwork::index_links() {
  leaving_.assign(nodes_.size(), {});
  for (Link link = 0; link < 2 * pieces_.size(); ++link) leaving_[head_of(link ^ 1U)].push_back(link);
}

void TrackNetwork::drop_deep_tunnels() {
  constexpr float kDeepestM = 250;
  std::vector depth_m(nodes_.size(), kUnreached);
  Frontier open;
  for (const Piece& piece : pieces_) {
    for (const uint32_t node : piece.nodes) {
      if (!piece.is_hidden) open.emplace(depth_m[node] = 0, node);
    }
  }
  for (; !open.empty() && open.top().first < kDeepestM; open.pop()) {
    const auto [so_far_m, node] = open.top();
    for (const Link link : leaving_[node]) {
      const float deeper_m = so_far_m + pieces_[link / 2].length_m;
      if (deeper_m < depth_m[head_of(link)]) open.emplace(depth_m[head_of(link)] = deeper_m, head_of(link));
    }
  }
  std::erase_if(pieces_, [&](const Piece& piece) {
    return std::min(depth_m[piece.nodes[0]], depth_m[piece.nodes[1]]) >= kDeepestM;
  });
}

std::vector<Segment> TrackNetwork::segments() const {
  std::vector<Segment> all;
  all.reserve(pieces_.size());
  for (const Piece& piece : pieces_) all.push_back({nodes_[piece.nodes[0]], nodes_[piece.nodes[1]]});
  return all;
}

void TrackNetwork::spread_tracks(float apart_m) {
  // Anything nearer is the other road of a switch.
  constexpr float kNearestM = 1;
  const SegmentLookup tracks(segments(), survey_.about.extent.box().grown(50));
  std::vector<Vec2> shifts(nodes_.size());
  for (const Piece& piece : pieces_) {
    const Vec2 from = nodes_[piece.nodes[0]];
    const Vec2 to = nodes_[piece.nodes[1]];
    for (const float share : {0.0F, 0.5F, 1.0F}) {
      for (const Vec2 toward : {right_of(unit(to - from)), right_of(unit(from - to))}) {
        const float room_m = apart_m - kNearestM;
        const float shift_m = (room_m - tracks.ray(lerp(from, to, share) + toward * kNearestM, toward, room_m)) / 2;
        for (const uint32_t node : piece.nodes) {
          if (shift_m > length(shifts[node])) shifts[node] = toward * -shift_m;
        }
      }
    }
  }
  for (size_t node = 0; node < nodes_.size(); ++node) nodes_[node] += shifts[node];
  for (Piece& piece : pieces_) piece.length_m = distance(nodes_[piece.nodes[0]], nodes_[piece.nodes[1]]);
}

void TrackNetwork::find_sides(bool keeps_left) {
  constexpr float kNearestM = 1.5F;
  constexpr float kFarthestM = 7;
  const std::vector<Segment> segments = this->segments();
  const SegmentLookup tracks(segments, survey_.about.extent.box().grown(50));
  for (size_t i = 0; i < pieces_.size(); ++i) {
    const Vec2 right = right_of(unit(segments[i].b - segments[i].a));
    const auto has_neighbour = [&](Vec2 toward) {
      return tracks.ray(lerp(segments[i].a, segments[i].b, 0.5F) + toward * kNearestM, toward, kFarthestM) < kFarthestM;
    };
    pieces_[i].side =
        static_cast<int8_t>(((has_neighbour(-right) ? 1 : 0) - (has_neighbour(right) ? 1 : 0)) * (keeps_left ? -1 : 1));
  }
}

void TrackNetwork::open_throat(Vec2 terminus) {
  constexpr float kThroatM = 700;
  for (Piece& piece : pieces_) piece.is_in_throat |= distance(nodes_[piece.nodes[0]], terminus) < kThroatM;
}

std::pair<float, float> TrackNetwork::price_of(Link link) const {
  const Piece& piece = pieces_[link / 2];
  const int sense = link % 2 == 0 ? 1 : -1;
  const bool is_opposed = piece.is_used[1 - link % 2] && !piece.is_in_throat;
  const bool is_on_wrong_side = piece.side == -sense && piece.one_way == 0 && !piece.is_in_throat;
  const bool is_new = !piece.is_used[0] && !piece.is_used[1] && !piece.is_hidden;
  const float dearness = 1 + (is_opposed ? 8.0F : 0.0F) + (is_on_wrong_side ? 2.0F : 0.0F) + (is_new ? 0 : 0.2F) +
                         (piece.way->tags.has("service") ? 1.0F : 0.0F);
  const float worth = (is_new ? 1.0F : 0.0F) - (is_opposed ? 1.0F : 0.0F) - (is_on_wrong_side ? 0.9F : 0.0F);
  return {piece.one_way == -sense ? kUnreached : piece.length_m * dearness, piece.length_m * worth};
}

TrackNetwork::Route TrackNetwork::best_route(const End& end, const Brief& brief) const {
  struct Label {
    float cost = kUnreached;
    float worth_m = 0;
    Link previous = 0;
  };
  const Link flip = brief.toward ? 1 : 0;
  std::vector<Label> labels(2 * pieces_.size());
  Frontier open;
  const auto reach = [&](Link link, const Label& before, Link previous) {
    if (!brief.only_ways.empty() && !std::ranges::binary_search(brief.only_ways, way_of(link).id)) return;
    const auto [cost, worth_m] = price_of(link ^ flip);
    if (cost == kUnreached || before.cost + cost >= labels[link].cost) return;
    labels[link] = {before.cost + cost, before.worth_m + worth_m, previous};
    open.emplace(labels[link].cost, link);
  };
  reach(end.inward, {0}, end.inward);
  while (!open.empty()) {
    const auto [cost, link] = open.top();
    open.pop();
    if (cost > labels[link].cost) continue;
    for (const Link next : leaving_[head_of(link)]) {
      if (dot(direction_of(link), direction_of(next)) > sharpest_) reach(next, labels[link], link);
    }
  }
  std::optional<Link> last;
  for (const End& other : ends_) {
    const Link link = other.inward ^ 1U;
    if (&other != &end && labels[link].cost != kUnreached && brief.may_end(other) &&
        (!last || labels[link].worth_m > labels[*last].worth_m))
      last = link;
  }
  if (!last) return {};
  Route route{{*last ^ flip}, labels[*last].worth_m};
  for (Link link = *last; link != end.inward;) route.links.push_back((link = labels[link].previous) ^ flip);
  if (!brief.toward) std::ranges::reverse(route.links);
  return route;
}

void TrackNetwork::take(const Route& route) {
  for (const Link link : route.links) pieces_[link / 2].is_used[link % 2] = true;
}

std::vector<PathStep> TrackNetwork::steps_of(const Route& route, bool from_end) const {
  std::vector<PathStep> steps;
  float next_m = 0;
  for (size_t i = 0; i < route.links.size(); ++i) {
    const Link link = from_end ? route.links[route.links.size() - 1 - i] ^ 1U : route.links[i];
    const Piece& piece = pieces_[link / 2];
    for (; next_m < piece.length_m; next_m += PathStep::kStepM) {
      const Vec2 at = nodes_[head_of(link ^ 1U)] + direction_of(link) * next_m;
      const bool is_unseen = piece.is_hidden || !survey_.about.extent.contains(at);
      steps.push_back({at, 0, bridge_layer(piece.way->tags), is_unseen ? uint8_t{PathStep::kHidden} : uint8_t{0}});
    }
    next_m -= piece.length_m;
  }
  if (from_end) std::ranges::reverse(steps);
  return steps;
}

void TrackNetwork::describe(ServiceDraft& draft, const Route& route, const SurveyRoute* line) const {
  constexpr float kLeastShare = 0.75F;
  std::map<std::string_view, float> named_m;
  std::vector<float> shared_m(survey_.routes.size());
  float all_m = 0;
  for (const Link link : route.links) {
    const float length_m = pieces_[link / 2].length_m;
    all_m += length_m;
    if (way_of(link).tags.has("name")) named_m[line_part_of(way_of(link).tags["name"])] += length_m;
    for (size_t i = 0; i < shared_m.size(); ++i)
      shared_m[i] += std::ranges::binary_search(survey_.routes[i].ways, way_of(link).id) ? length_m : 0;
  }
  if (const auto best = std::ranges::max_element(shared_m);
      line == nullptr && best != shared_m.end() && *best > kLeastShare * all_m)
    line = &survey_.routes[static_cast<size_t>(best - shared_m.begin())];
  // The name of a platform or a viaduct is found on little track, and that of a line on much.
  constexpr float kShortestLineM = 1500;
  const auto weight = [&](const auto& each) { return each.second * std::sqrt(named_m_.at(each.first)); };
  std::erase_if(named_m, [&](const auto& each) { return named_m_.at(each.first) < kShortestLineM; });
  if (!named_m.empty()) draft.name = std::ranges::max_element(named_m, {}, weight)->first;
  if (line == nullptr) return;
  draft.argb = tagged_argb(line->tags["colour"]);
  const std::string_view ref = line->tags["ref"];
  const char* const kind = draft.craft == city::Craft::tram ? "Tram" : "Line";
  if (!ref.empty() || line->tags.has("name"))
    draft.name = ref.empty() ? std::string(line->tags["name"]) : fmt::format("{} {}", kind, ref);
}

}  // namespace parisians::bake
