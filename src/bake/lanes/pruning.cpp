// Removes traps: each vehicle kind can reach every lane that admits it, and can reach an exit from there.

#include <queue>

#include "plan.hpp"

namespace parisians::bake {

using Gate = city::Lane::Gate;

namespace {

constexpr float kNever = std::numeric_limits<float>::max();

/// The distance along `course` to the mouth of the first tunnel that can hide the longest vehicle, or kNever.
float tunnel_m(const Course& course) {
  float mouth_m = 0;
  for (size_t i = 1; i < course.size(); ++i) {
    if (course[i - 1].cover != city::Cover::tunnel) mouth_m = course[i].along_m;
    if (course[i].along_m > mouth_m + 25) return mouth_m;
  }
  return kNever;
}

class Pruner {
 public:
  explicit Pruner(LanePlan& plan) : plan_(plan), into_(plan.lanes.size()), out_of_(plan.lanes.size()) {
    for (const TurnDraft& turn : plan.turns) {
      into_[turn.record.to].push_back(&turn);
      out_of_[turn.record.from].push_back(&turn);
    }
  }

  void prune(size_t kind) {
    const auto bit = static_cast<uint8_t>(1U << kind);
    const std::vector<float> to_gate_m = to_way_out_m(bit, false);
    keep(bit, [&](uint32_t lane) { return to_gate_m[lane] < kNever; });
    const std::vector<bool> reached = reach(bit);
    keep(bit, [&](uint32_t lane) { return reached[lane]; });
    const std::vector<float> metres = to_way_out_m(bit, true);
    for (uint32_t lane = 0; lane < metres.size(); ++lane)
      plan_.lanes[lane].record.to_way_out_m[kind] =
          metres[lane] < kNever ? static_cast<uint16_t>(std::min(metres[lane], 65534.0F)) : UINT16_MAX;
  }

 private:
  [[nodiscard]] bool admits(uint32_t lane, uint8_t bit) const { return (plan_.lanes[lane].access & bit) != 0; }

  template <class Test>
  void keep(uint8_t bit, Test is_kept) {
    for (uint32_t lane = 0; lane < plan_.lanes.size(); ++lane) {
      if (!is_kept(lane)) plan_.lanes[lane].access &= ~bit;
    }
    for (TurnDraft& turn : plan_.turns)
      turn.access &= plan_.lanes[turn.record.from].access & plan_.lanes[turn.record.to].access;
  }

  [[nodiscard]] std::vector<float> to_way_out_m(uint8_t bit, bool by_tunnels) const {
    using Entry = std::pair<float, uint32_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    std::vector<float> metres(plan_.lanes.size(), kNever);
    const auto offer = [&](uint32_t lane, float way_m) {
      if (!admits(lane, bit) || way_m >= metres[lane]) return;
      metres[lane] = way_m;
      open.emplace(way_m, lane);
    };
    for (uint32_t lane = 0; lane < metres.size(); ++lane) {
      if (plan_.lanes[lane].record.way_out != Gate::none) offer(lane, plan_.lanes[lane].length_m());
      if (by_tunnels) offer(lane, tunnel_m(plan_.lanes[lane].course));
    }
    while (!open.empty()) {
      const auto [way_m, lane] = open.top();
      open.pop();
      for (const TurnDraft* turn : into_[lane]) {
        if ((turn->access & bit) != 0 && way_m == metres[lane])
          offer(turn->record.from, way_m + turn->length_m() + plan_.lanes[turn->record.from].length_m());
      }
    }
    return metres;
  }

  /// Which lanes the vehicle kind `bit` can reach from the gates, by turns and lane changes.
  [[nodiscard]] std::vector<bool> reach(uint8_t bit) const {
    std::vector<bool> reached(plan_.lanes.size());
    std::vector<uint32_t> open;
    const auto offer = [&](uint32_t lane) {
      if (lane == city::kNoTrack || reached[lane] || !admits(lane, bit)) return;
      reached[lane] = true;
      open.push_back(lane);
    };
    for (uint32_t lane = 0; lane < reached.size(); ++lane) {
      const city::Lane& record = plan_.lanes[lane].record;
      const bool leads_nowhere =
          record.way_in == Gate::parking && record.way_out == Gate::parking && plan_.lanes[lane].length_m() < 100;
      if (record.way_in != Gate::none && !leads_nowhere) offer(lane);
    }
    while (!open.empty()) {
      const uint32_t lane = open.back();
      open.pop_back();
      for (const uint32_t beside : plan_.lanes[lane].record.beside) offer(beside);
      for (const TurnDraft* turn : out_of_[lane]) {
        if ((turn->access & bit) != 0) offer(turn->record.to);
      }
    }
    return reached;
  }

  LanePlan& plan_;
  std::vector<std::vector<const TurnDraft*>> into_;
  std::vector<std::vector<const TurnDraft*>> out_of_;
};

/// Allows changes between adjacent lanes that are long enough, and so alike that equal distances on them are abreast.
void pair_lanes(LanePlan& plan) {
  for (uint32_t lane = 1; lane < plan.lanes.size(); ++lane) {
    LaneDraft& inner = plan.lanes[lane];
    LaneDraft& outer = plan.lanes[lane - 1];
    if (inner.place == 0 || inner.length_m() < 30 || std::abs(inner.length_m() - outer.length_m()) > 5) continue;
    inner.record.beside[0] = lane - 1;
    outer.record.beside[1] = lane;
  }
}

}  // namespace

void prune(LanePlan& plan) {
  pair_lanes(plan);
  Pruner pruner(plan);
  for (size_t kind = 0; kind < city::kVehicleSizes.size(); ++kind) pruner.prune(kind);
}

}  // namespace parisians::bake
