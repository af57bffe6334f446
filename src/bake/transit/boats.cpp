#include <ranges>

#include "boat_lanes.hpp"
#include "landings.hpp"
#include "planners.hpp"

namespace parisians::bake {

using city::Craft;
using geo::Line;
using geo::Vec2;

namespace {

using Cells = std::vector<uint32_t>;
constexpr uint32_t kNoCell = WaterChart::kDry;

constexpr float kNearHomeM = 200;

float beam_of(Craft craft) { return city::spec_of(craft).width_m; }
float clearance_for(Craft craft) { return std::max(WaterChart::kLeastClearanceM, beam_of(craft) / 2 + 5); }
float turning_room_for(Craft craft) { return std::max(0.9F * city::spec_of(craft).car_m, 7.0F); }

/// A long hull cuts inside its lane in a bend, and its ends swing outside.
bool rounds_its_bends(const WaterChart& chart, const ServiceDraft& draft) {
  const float half_m = draft.length_m() / 2;
  for (size_t step = 0; step < draft.steps.size(); ++step) {
    const auto [at, forward] = draft.path().body_at(city::PathStep::kStepM * static_cast<float>(step), 2 * half_m);
    for (const float ahead_m : {-0.8F * half_m, 0.0F, 0.8F * half_m}) {
      if (chart.clearance_at(at + forward * ahead_m) < beam_of(draft.craft) / 2) return false;
    }
  }
  return true;
}

/// Plans the boats of one body of water.
class BodyPlanner {
 public:
  BodyPlanner(WaterChart& chart, const LandingFinder& landings, const Cells& body, Vec2 home,
              std::vector<ServiceDraft>& all)
      : chart_(chart), landings_(landings), body_(body), home_(home), all_(all) {}

  void plan(bool is_largest) {
    // The widest water that is near the opening view, or failing that the least far from it.
    anchor_ = std::ranges::min(body_, {}, [&](uint32_t cell) {
      const Vec2 off = chart_.place_of(cell) - home_;
      return std::max({std::abs(off.x) / 1.8F, std::abs(off.y), 35.0F}) -
             0.9F * std::min(chart_.clearance_m(cell), 40.0F);
    });
    const auto [first, last] = find_ends();
    spine_ = way_by_anchor(first, last, Craft::launch);
    const float length_m = static_cast<float>(spine_.size()) * chart_.cell_m();
    if (length_m < 120) return;
    const bool is_through = chart_.is_gate(first) && chart_.is_gate(last);
    const float area_m2 = static_cast<float>(body_.size()) * chart_.cell_m() * chart_.cell_m();
    if (!chart_.is_gate(first) && area_m2 < 40e3F) {
      if (area_m2 > 2500) add_circuit(Craft::rowboat, 150, length_m);
      return;
    }
    constexpr float kTourReachM = 1400;
    const bool is_great = length_m > kTourReachM;
    const bool is_main = is_largest || distance(chart_.place_of(anchor_), home_) < kNearHomeM;
    const bool has_tours =
        is_main && length_m > 700 && add_circuit(Craft::sightseer, is_great ? 150 : 300, kTourReachM);
    if (!is_through) {
      if (!add_circuit(Craft::launch, has_tours ? 300 : 150, 3 * kTourReachM))
        add_circuit(Craft::rowboat, 300, kTourReachM);
      return;
    }
    for (const Craft craft : {Craft::launch, Craft::barge, Craft::sightseer}) {
      if (craft == Craft::sightseer && !(has_tours && is_great)) continue;
      for (const auto& [from, to] : {std::pair(first, last), std::pair(last, first)})
        add_passage(craft, (craft == Craft::launch ? 300 : 600) * (craft == Craft::barge && !is_great ? 2 : 1), from,
                    to);
    }
  }

 private:
  /// The two ends of the body: where it leaves the map if it does, and otherwise its farthest reaches.
  [[nodiscard]] std::pair<uint32_t, uint32_t> find_ends() const {
    constexpr float kShortestPassageM = 250;
    const auto farthest = [&](uint32_t from, bool wants_gate) {
      const WaterChart::Ways ways = chart_.ways_from(from, clearance_for(Craft::launch));
      const auto worth = [&](uint32_t cell) {
        const bool counts = ways.length_m[cell] >= 0 && (!wants_gate || chart_.is_gate(cell));
        return counts ? ways.length_m[cell] + 4 * chart_.clearance_m(cell) : -1;
      };
      const uint32_t best = std::ranges::max(body_, {}, worth);
      return worth(best) < 0 || (from != anchor_ && ways.length_m[best] < kShortestPassageM && wants_gate) ? kNoCell
                                                                                                           : best;
    };
    const auto end_from = [&](uint32_t from) {
      const uint32_t gate = farthest(from, true);
      return gate != kNoCell ? gate : farthest(from, false);
    };
    const uint32_t first = end_from(anchor_);
    return {first, end_from(first)};
  }

  /// The way between two cells, through the opening view if that takes no turning back.
  [[nodiscard]] Cells way_by_anchor(uint32_t from, uint32_t to, Craft craft) const {
    constexpr size_t kLookCells = 12;
    if (distance(chart_.place_of(anchor_), home_) < kNearHomeM) {
      Cells cells = chart_.way(from, anchor_, clearance_for(craft));
      const Cells rest = chart_.way(anchor_, to, clearance_for(craft));
      const auto off = [&](uint32_t cell) { return unit(chart_.place_of(cell) - chart_.place_of(anchor_)); };
      if (cells.size() > kLookCells && rest.size() > kLookCells &&
          dot(off(cells[cells.size() - kLookCells]), off(rest[kLookCells])) < -0.3F) {
        cells.insert(cells.end(), rest.begin() + 1, rest.end());
        return cells;
      }
    }
    return chart_.way(from, to, clearance_for(craft));
  }

  void add_passage(Craft craft, int headway_s, uint32_t from, uint32_t to) {
    const Line lane = lane_along(chart_, way_by_anchor(from, to, craft), beam_of(craft));
    if (!is_afloat(chart_, lane, beam_of(craft))) return;
    ServiceDraft draft{.craft = craft, .headway_s = headway_s};
    draft.add_steps(lane);
    if (!rounds_its_bends(chart_, draft)) return;
    draft.lead_in();
    draft.lead_out();
    all_.push_back(std::move(draft));
  }

  /// The last place with room to turn, from the spine's cell nearest the anchor toward one end and within `reach_m`.
  [[nodiscard]] uint32_t turning_place(Craft craft, int toward, float reach_m) const {
    const auto start = std::ranges::min_element(
        spine_, {}, [&](uint32_t cell) { return distance(chart_.place_of(cell), chart_.place_of(anchor_)); });
    const float room_m = turning_room_for(craft);
    // The turn reaches beyond the place, and must stay on the map.
    const int margin = geo::ceil_int(2 * room_m / chart_.cell_m());
    uint32_t found = kNoCell;
    for (auto i = static_cast<int>(start - spine_.begin()); i >= 0 && i < std::ssize(spine_) && reach_m > 0;
         i += toward) {
      const uint32_t cell = spine_[static_cast<size_t>(i)];
      const bool is_by_edge = (i < margin && chart_.is_gate(spine_.front())) ||
                              (i + margin >= std::ssize(spine_) && chart_.is_gate(spine_.back()));
      if (chart_.clearance_m(cell) >= room_m && !is_by_edge) found = cell;
      reach_m -= 1.2F * chart_.cell_m();
    }
    return found;
  }

  bool add_circuit(Craft craft, int headway_s, float reach_m) {
    const uint32_t first = turning_place(craft, -1, reach_m);
    const uint32_t last = turning_place(craft, 1, reach_m);
    if (first == kNoCell || last == kNoCell) return false;
    const Cells out = way_by_anchor(first, last, craft);
    const Line lane_out = lane_along(chart_, out, beam_of(craft));
    chart_.discourage(out);
    const Line lane_back = lane_along(chart_, chart_.way(last, first, clearance_for(craft)), beam_of(craft));
    chart_.forget_discouragement();
    if (lane_out.size() < 20 || lane_back.size() < 20) return false;
    const Line ring = ring_of(lane_out, lane_back);
    if (!is_afloat(chart_, ring, beam_of(craft))) return false;
    all_.push_back({.craft = craft, .headway_s = headway_s});
    landings_.lay_circuit(all_.back(), ring, craft == Craft::sightseer ? 3 : 0, home_);
    return true;
  }

  WaterChart& chart_;
  const LandingFinder& landings_;
  const Cells& body_;
  Vec2 home_;
  std::vector<ServiceDraft>& all_;
  uint32_t anchor_ = kNoCell;
  Cells spine_;  ///< The way from one end of the body to the other.
};

}  // namespace

std::vector<ServiceDraft> plan_boats(const Survey& survey, std::span<const city::Shape> shapes, WaterChart& chart) {
  constexpr size_t kMostBodies = 16;
  const std::vector<const SurveyPoint*> terminals = ferry_terminals(survey);
  const LandingFinder landings(chart, shapes, survey.about.extent.box().grown(50), terminals);
  const std::vector<Cells> bodies = chart.bodies();
  std::vector<ServiceDraft> all;
  for (const Cells& body : bodies | std::views::take(kMostBodies))
    BodyPlanner(chart, landings, body, survey.about.home_m, all).plan(&body == bodies.data());
  return all;
}

}  // namespace parisians::bake
