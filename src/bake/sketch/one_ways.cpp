// Narrow streets and quays run one way, wherever there is another way back.

#include "traffic.hpp"

namespace parisians::bake::sketch {

using Kind = Street::Kind;

namespace {

constexpr float kNarrowestTwoWayM = 15.5F;
/// The most nodes searched for a way back, which keeps detours short.
constexpr size_t kWidestSearch = 600;

using Chain = std::vector<Side>;

Chain reversed(Chain chain) {
  std::ranges::reverse(chain);
  for (Side& side : chain) side ^= 1U;
  return chain;
}

class OneWays {
 public:
  explicit OneWays(const Network& network)
      : closed(2 * network.edges.size()), network_(network), seen_(network.nodes.size()) {}

  void settle() {
    for (Side side = 0; side < closed.size(); side += 2)
      closed[side + 1] = network_.street(side).kind == Kind::roundabout;
    std::vector<bool> tried(network_.edges.size());
    // Quays are made one-way first. They are drawn with the water on their left, which is how those of Paris run.
    for (const Kind kind : {Kind::quay, Kind::road}) {
      for (Side side = 0; side < closed.size(); side += 2) {
        if (tried[side / 2] || !is_road(side) || network_.street(side).kind != kind) continue;
        Chain chain = chain_through(side);
        for (const Side part : chain) tried[part / 2] = true;
        if (!std::ranges::all_of(chain, [&](Side part) { return is_wanted(part); })) continue;
        if (!network_.street(side).fixed && base::mix(network_.edges[side / 2].street) % 2 == 0)
          chain = reversed(chain);
        if (!make_one_way(chain) && kind == Kind::road) make_one_way(reversed(chain));
      }
    }
  }

  std::vector<bool> closed;

 private:
  [[nodiscard]] bool is_road(Side side) const {
    return !network_.edges[side / 2].removed && !network_.street(side).is_on_foot();
  }
  [[nodiscard]] bool is_open(Side side) const { return is_road(side) && !closed[side]; }
  [[nodiscard]] bool is_wanted(Side side) const {
    const Street& street = network_.street(side);
    return length(network_.middle(side)) < kRadiusM &&
           (street.kind == Kind::quay || (street.kind == Kind::road && street.width_m < kNarrowestTwoWayM));
  }

  [[nodiscard]] std::optional<Side> past_bend(Side side) const {
    Chain roads = network_.nodes[network_.end(side)].leaving;
    std::erase_if(roads, [&](Side other) { return !is_road(other) || other == (side ^ 1U); });
    return roads.size() == 1 ? std::optional(roads[0]) : std::nullopt;
  }

  /// The chain of sides through `side`, from one junction to the next.
  [[nodiscard]] Chain chain_through(Side side) const {
    Chain chain{side ^ 1U};
    for (int end = 0; end < 2; ++end) {
      if (end == 1) chain = reversed(chain);
      for (auto next = past_bend(chain.back()); next && *next != chain.front(); next = past_bend(*next))
        chain.push_back(*next);
    }
    return chain;
  }

  /// Whether every street at `node` can be entered and left without a U-turn.
  [[nodiscard]] bool needs_no_u_turn(uint32_t node) const {
    const Chain& arms = network_.nodes[node].leaving;
    return std::ranges::all_of(arms, [&](Side arm) {
      const auto other_is_open = [&](Side flip) {
        return std::ranges::any_of(arms, [&](Side other) { return other != arm && is_open(other ^ flip); });
      };
      return (!is_open(arm ^ 1U) || other_is_open(0)) && (!is_open(arm) || other_is_open(1));
    });
  }

  bool leads(uint32_t from, uint32_t to) {
    std::vector<uint32_t> queue{from};
    seen_[from] = ++search_;
    for (size_t i = 0; i < std::min(queue.size(), kWidestSearch); ++i) {
      if (queue[i] == to) return true;
      for (const Side side : network_.nodes[queue[i]].leaving) {
        const uint32_t next = network_.end(side);
        if (is_open(side) && length(network_.end_at(side)) < kRadiusM && std::exchange(seen_[next], search_) != search_)
          queue.push_back(next);
      }
    }
    return false;
  }

  bool make_one_way(const Chain& chain) {
    for (const Side side : chain) closed[side ^ 1U] = true;
    const uint32_t start = network_.start(chain.front());
    const uint32_t end = network_.end(chain.back());
    if (needs_no_u_turn(start) && needs_no_u_turn(end) && leads(end, start)) return true;
    for (const Side side : chain) closed[side ^ 1U] = false;
    return false;
  }

  const Network& network_;
  std::vector<uint32_t> seen_;
  uint32_t search_ = 0;
};

}  // namespace

std::vector<bool> close_sides(const Network& network) {
  OneWays one_ways(network);
  one_ways.settle();
  return std::move(one_ways.closed);
}

}  // namespace parisians::bake::sketch
