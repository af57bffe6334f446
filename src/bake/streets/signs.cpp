#include "signs.hpp"

namespace parisians::bake {

using city::StreetClass;
using city::StreetEdge;
using city::StreetNode;

namespace {

/// A sign this far ahead of a junction belongs to it.
constexpr float kSignReachM = 35;
constexpr uint32_t kSignFlags = StreetNode::kSignals | StreetNode::kStop | StreetNode::kGiveWay;

uint32_t flag_of(Sign sign) {
  if (sign == Sign::signal) return StreetNode::kSignals;
  return sign == Sign::stop ? StreetNode::kStop : StreetNode::kGiveWay;
}

Sign sign_of(uint32_t flags) {
  if ((flags & StreetNode::kSignals) != 0) return Sign::signal;
  if ((flags & StreetNode::kStop) != 0) return Sign::stop;
  return (flags & StreetNode::kGiveWay) != 0 ? Sign::give_way : Sign::none;
}

/// An arm, and the node that it is seen from.
struct Entry {
  uint32_t node = 0;
  Arm arm;
  float away_m = 0;
};

class Signs {
 public:
  explicit Signs(StreetGraph& graph) : graph_(graph), outer_(graph.nodes.size()), lit_(graph.nodes.size()) {
    for (uint32_t node = 0; node < graph.nodes.size(); ++node) {
      for (const Arm& arm : roads(node)) {
        const bool inside = graph.far_node(arm) != node && junction(graph.far_node(arm)) == junction(node);
        if (!inside) outer_[junction(node)].push_back({node, arm});
      }
    }
  }

  void take_mapped() {
    std::vector<uint32_t> tagged;
    tagged.reserve(graph_.nodes.size());
    for (StreetNode& node : graph_.nodes) tagged.push_back(std::exchange(node.flags, node.flags & ~kSignFlags));
    for (uint32_t node = 0; node < tagged.size(); ++node) {
      if (sign_of(tagged[node]) != Sign::none) take_sign(node, sign_of(tagged[node]));
    }
    for (uint32_t node = 0; node < tagged.size(); ++node) {
      if ((tagged[node] & kCrossingLights) != 0) take_crossing_lights(node);
    }
  }

  /// Adds signals, but only to a map that has under a tenth of the signals that its streets call for.
  void infer_signals() {
    std::vector<uint32_t> wanted;
    for (uint32_t node = 0; node < outer_.size(); ++node) {
      if (graph_.is_junction(node) && calls_for_signals(outer_[node])) wanted.push_back(node);
    }
    if (10 * std::count(lit_.begin(), lit_.end(), true) >= std::ssize(wanted) + 1) return;
    for (const uint32_t node : wanted) {
      if (std::ranges::none_of(outer_[node], [&](const Entry& entry) { return has_sign(entry.node); }))
        light(node, kInferred);
    }
  }

  void infer_priorities() {
    for (uint32_t node = 0; node < outer_.size(); ++node) {
      const auto enters_first = [&](const Arm& arm) { return graph_.edges[arm.edge].is(StreetEdge::kEntersFirst); };
      if (lit_[junction(node)] || has_sign(node) || std::ranges::any_of(graph_.arms[node], enters_first)) continue;
      for (const Arm& arm : lesser_arms(node)) {
        const bool from_yard = kind(arm) == StreetClass::service && through_class(roads(node)) <= StreetClass::tertiary;
        post({node, arm}, from_yard ? Sign::stop : Sign::give_way, kInferred);
      }
    }
  }

 private:
  [[nodiscard]] uint32_t junction(uint32_t node) const { return graph_.nodes[node].junction; }
  [[nodiscard]] bool has_sign(uint32_t node) const { return (graph_.nodes[node].flags & kSignFlags) != 0; }
  [[nodiscard]] StreetClass kind(const Arm& arm) const { return graph_.edges[arm.edge].kind; }
  [[nodiscard]] bool is_ring(const Arm& arm) const { return graph_.edges[arm.edge].is(StreetEdge::kRoundabout); }

  [[nodiscard]] std::vector<Arm> roads(uint32_t node) const {
    std::vector<Arm> arms = graph_.arms[node];
    std::erase_if(arms, [&](const Arm& arm) { return !has_carriageway(kind(arm)); });
    std::ranges::stable_sort(arms, {}, [&](const Arm& arm) { return kind(arm); });
    return arms;
  }

  /// The class of the road that runs through a node: that of its second-ranking arm, as a through road needs two.
  [[nodiscard]] StreetClass through_class(const std::vector<Arm>& by_class) const { return kind(by_class[1]); }

  /// The arms of `node` that join a roundabout or a road of higher class.
  [[nodiscard]] std::vector<Arm> lesser_arms(uint32_t node) const {
    std::vector<Arm> arms = roads(node);
    if (arms.size() < 3) return {};
    const bool on_ring = std::ranges::any_of(arms, [&](const Arm& arm) { return is_ring(arm); });
    const StreetClass through = through_class(arms);
    std::erase_if(arms, [&](const Arm& arm) { return on_ring ? is_ring(arm) : kind(arm) <= through; });
    return arms;
  }

  /// Whether a junction warrants signals: a crossroads on a main road, or three main roads that all bring traffic.
  [[nodiscard]] bool calls_for_signals(const std::vector<Entry>& outer) const {
    std::vector<StreetClass> classes;
    int entries = 0;
    for (const Entry& entry : outer) {
      if (kind(entry.arm) == StreetClass::service) continue;
      if (is_ring(entry.arm)) return false;
      classes.push_back(kind(entry.arm));
      entries += (graph_.arriving(entry.arm).access & kCars) != 0 ? 1 : 0;
    }
    std::ranges::sort(classes);
    if (classes.size() < 3 || entries < 2 || classes[1] == StreetClass::motorway) return false;
    return classes.size() > 3 ? classes[0] <= StreetClass::tertiary
                              : entries == 3 && classes[2] <= StreetClass::tertiary;
  }

  void post(const Entry& entry, Sign sign, uint32_t mark = 0) {
    Passage& passage = graph_.passages[entry.arm.edge][entry.arm.at_start ? 1 : 0];
    if (passage.access == 0) return;
    passage.sign = std::max(passage.sign, sign);
    graph_.nodes[entry.node].flags |= flag_of(sign) | mark;
  }

  void light(uint32_t node, uint32_t mark = 0) {
    lit_[junction(node)] = true;
    for (const Entry& entry : outer_[junction(node)]) post(entry, Sign::signal, mark);
  }

  /// Follows a road to the first junction or signal within reach.
  [[nodiscard]] std::optional<Entry> ahead(Arm arm) const {
    for (float away_m = graph_.edges[arm.edge].length_m; away_m <= kSignReachM;
         away_m += std::max(graph_.edges[arm.edge].length_m, 0.5F)) {
      const Entry reached{graph_.far_node(arm), graph_.far_arm(arm), away_m};
      if (graph_.is_junction(reached.node) || lit_[reached.node]) return reached;
      std::vector<Arm> onward = roads(reached.node);
      std::erase_if(onward, [&](const Arm& other) { return other.edge == arm.edge; });
      if (onward.empty()) break;
      if (onward.size() > 1 && kind(onward[0]) < kind(arm)) return reached;
      arm = onward[0];
    }
    return std::nullopt;
  }

  /// Whether the sign at `node` applies to traffic in the direction of `arm`'s edge (`along`), or to that against it.
  [[nodiscard]] bool faces(uint32_t node, const Arm& arm, bool along) const {
    if (graph_.edges[arm.edge].is(StreetEdge::kOneWay)) return along;
    return (graph_.nodes[node].flags & (along ? kBackwardOnly : kForwardOnly)) == 0;
  }

  [[nodiscard]] std::optional<Entry> nearest_ahead(uint32_t node, bool either_way) const {
    std::optional<Entry> nearest;
    for (const Arm& arm : roads(node)) {
      const auto entry = either_way || faces(node, arm, arm.at_start) ? ahead(arm) : std::nullopt;
      if (entry && (!nearest || entry->away_m < nearest->away_m)) nearest = entry;
    }
    return nearest;
  }

  void take_sign(uint32_t node, Sign sign) {
    const bool at_junction = graph_.is_junction(node);
    const auto entry = at_junction ? std::nullopt : nearest_ahead(node, false);
    if (sign == Sign::signal) {
      // Lights on the way out of a junction guard one of its crossings.
      const auto near = entry || at_junction ? entry : nearest_ahead(node, true);
      return light(near && (entry || near->away_m < kSignReachM / 2) ? near->node : node);
    }
    if (entry) return post(*entry, sign);
    std::vector<Arm> arms = lesser_arms(node);
    if (arms.empty()) arms = roads(node);
    for (const Arm& arm : arms) {
      if (at_junction || faces(node, arm, !arm.at_start)) post({node, arm}, sign);
    }
  }

  void take_crossing_lights(uint32_t node) {
    for (const Arm& arm : roads(node)) {
      if (const auto entry = ahead(arm); entry && lit_[junction(entry->node)]) return;
    }
    const auto near = nearest_ahead(node, true);
    light(near && near->away_m < kSignReachM / 2 ? near->node : node);
  }

  StreetGraph& graph_;
  std::vector<std::vector<Entry>> outer_;  ///< For each junction, the roads that lead out of it.
  std::vector<bool> lit_;
};

}  // namespace

void settle_signs(StreetGraph& graph) {
  Signs signs(graph);
  signs.take_mapped();
  signs.infer_signals();
  signs.infer_priorities();
}

}  // namespace parisians::bake
