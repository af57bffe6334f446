// How many lanes a road has: what its carriageway holds, less what would run into the road beside it.

#include "parisians/base/random.hpp"
#include "roads.hpp"

namespace parisians::bake {

using city::StreetClass;
using geo::Vec2;

namespace {

constexpr float kCarPitchM = 2.4F;
constexpr float kBusPitchM = 2.95F;
constexpr float kWidestSpreadM = 15;
constexpr float kStepM = 1.5F;
constexpr float kLongestForkM = 130;

void close(Road& road, size_t direction) {
  road.lanes[direction] = 0;
  road.access[direction] = 0;
}

/// Closes one direction of `road`, chosen by the street's name so that all its blocks run the same way.
void make_one_way(Road& road, const StreetGraph& graph) {
  const city::NameId name = graph.edges[road.edges.front().edge].name;
  const bool runs_east = dot(road.line.back() - road.line.front(), {0.8F, 0.6F}) > 0;
  close(road, runs_east == (base::mix(name == 0 ? road.edges.front().edge : name) % 2 == 0) ? 0 : 1);
}

void bar_buses(Road& road) {
  for (size_t direction = 0; direction < 2; ++direction) {
    road.access[direction] &= kCars | kBicycles;
    if ((road.access[direction] & kCars) == 0) close(road, direction);
  }
  if (road.all_lanes() == 0) road.use = Road::Use::none;
}

void count_lanes(Road& road, const StreetGraph& graph) {
  constexpr std::array kMostUntagged{3, 3, 2, 2, 1, 1};
  const bool is_two_way = road.access[0] != 0 && road.access[1] != 0;
  const float share_m = road.width_m / (is_two_way ? 2.0F : 1.0F);
  for (size_t direction = 0; direction < 2; ++direction) {
    int& lanes = road.lanes[direction];
    if (lanes == 0) lanes = std::min(geo::floor_int(share_m / 3.05F), kMostUntagged[static_cast<size_t>(road.kind)]);
    lanes = road.access[direction] == 0 ? 0 : std::clamp(lanes, 1, is_two_way ? 3 : 5);
  }
  while (static_cast<float>(road.all_lanes()) * 2.7F > road.width_m && std::max(road.lanes[0], road.lanes[1]) > 1)
    --road.lanes[road.lanes[0] > road.lanes[1] ? 0 : 1];
  if (is_two_way && road.width_m < (road.kind < StreetClass::residential ? 4.6F : 5.2F)) make_one_way(road, graph);
  const auto gaps = static_cast<float>(road.all_lanes() - 1);
  if (road.kind > StreetClass::tertiary || road.width_m < gaps * kBusPitchM + 3) bar_buses(road);
  if (road.all_lanes() == 0) road.use = Road::Use::none;
  const float spread_m =
      std::min(road.width_m - (road.has_buses() ? 3.7F : 3.2F), kWidestSpreadM) / std::max(gaps, 1.0F);
  road.pitch_m = std::clamp(spread_m, road.has_buses() ? kBusPitchM : kCarPitchM, 3.4F);
}

bool shed_lane(Road& road) {
  int& lanes = road.lanes[road.lanes[0] > road.lanes[1] ? 0 : 1];
  if (lanes < 2) return false;
  --lanes;
  return true;
}

bool squeeze(Road& road) {
  if (!road.has_buses() && road.pitch_m <= kCarPitchM) return false;
  if (road.pitch_m <= kBusPitchM || !road.has_buses()) bar_buses(road);
  road.pitch_m = road.has_buses() ? kBusPitchM : kCarPitchM;
  return true;
}

/// A sample point where a road comes near another.
struct Contact {
  float along_m = 0;
  uint32_t other = 0;
  float other_along_m = 0;
  float apart_m = 0;
  float abreast = 0;  ///< 1 when the other is to the side, and 0 when it is ahead or behind.
};

class Fitter {
 public:
  Fitter(std::vector<Road>& roads, const geo::Box& area, base::ThreadPool& pool)
      : roads_(roads), contacts_(roads.size()) {
    std::vector<geo::Box> boxes;
    for (uint32_t number = 0; number < roads.size(); ++number) {
      if (roads[number].use != Road::Use::none) add_spans(number, boxes);
    }
    const geo::BoxIndex index(boxes, area, 32);
    pool.for_each(roads.size(), 64, [&](size_t number) {
      for (auto span = std::ranges::lower_bound(spans_, number, {}, &Span::road);
           span != spans_.end() && span->road == number; ++span) {
        const geo::Box& box = boxes[static_cast<size_t>(span - spans_.begin())];
        for (const uint32_t other : index.view().find(box)) {
          if (spans_[other].road != number && box.touches(boxes[other])) find_contacts(*span, spans_[other]);
        }
      }
      std::ranges::stable_sort(contacts_[number], {}, &Contact::along_m);
    });
  }

  /// Calls `part(lesser, greater)` on pairs of roads that overlap between their junctions. `part` returns the road that
  /// it changed, if any, which is then skipped for the rest of this call. Returns whether any road changed.
  template <class Part>
  bool part_roads(bool is_last_resort, Part part) {
    find_clearances(is_last_resort);
    std::vector<bool> changed(roads_.size());
    for (uint32_t number = 0; number < roads_.size(); ++number) {
      Road& road = roads_[number];
      for (const Contact& contact : contacts_[number]) {
        Road& other = roads_[contact.other];
        if (changed[number] || changed[contact.other] || !touches(road, contact) ||
            !is_between_ends(road, contact.along_m) || !is_between_ends(other, contact.other_along_m))
          continue;
        const Road* lesser = is_lesser(road, other) ? part(road, other) : part(other, road);
        if (lesser != nullptr) changed[static_cast<size_t>(lesser - roads_.data())] = true;
      }
    }
    return std::ranges::count(changed, true) > 0;
  }

  /// Sets `clear_m` at each road end. The branches of a fork may overlap for a long way, but only a motorway or the
  /// last resort is allowed kLongestForkM, so that other roads give up a lane first.
  void find_clearances(bool is_last_resort) {
    for (uint32_t number = 0; number < roads_.size(); ++number) {
      Road& road = roads_[number];
      const float most_m = is_last_resort || road.kind == StreetClass::motorway ? kLongestForkM : 45;
      const auto reach = [&](float& clear_m, const Contact& contact, float out_m) {
        if (out_m < std::min(clear_m + 6, most_m) && touches(road, contact)) clear_m = out_m + kStepM / 2;
      };
      road.ends[0].clear_m = road.ends[1].clear_m = 0;
      const std::vector<Contact>& contacts = contacts_[number];
      for (const Contact& contact : contacts) reach(road.ends[0].clear_m, contact, contact.along_m);
      for (auto contact = contacts.rbegin(); contact != contacts.rend(); ++contact)
        reach(road.ends[1].clear_m, *contact, road.length_m - contact->along_m);
    }
  }

 private:
  struct Span {
    Vec2 from;
    Vec2 to;
    float along_m = 0;
    uint32_t road = 0;
  };

  static bool is_between_ends(const Road& road, float along_m) {
    return along_m > road.ends[0].clear_m && along_m < road.length_m - road.ends[1].clear_m;
  }
  static bool is_lesser(const Road& a, const Road& b) {
    if (a.kind != b.kind) return a.kind > b.kind;
    const bool are_twins = a.length_m < 2 * b.length_m && b.length_m < 2 * a.length_m;
    return are_twins && a.all_lanes() != b.all_lanes() ? a.all_lanes() > b.all_lanes() : a.length_m < b.length_m;
  }
  /// Whether `along_m` is near a node shared with `other`. There the two are at one height, whatever their layers.
  static bool meet_near(const Road& road, float along_m, const Road& other) {
    const uint32_t node = road.ends[along_m < road.length_m / 2 ? 0 : 1].node;
    return std::min(along_m, road.length_m - along_m) < 20 && node != kNoNode &&
           (node == other.ends[0].node || node == other.ends[1].node);
  }

  [[nodiscard]] bool touches(const Road& road, const Contact& contact) const {
    const Road& other = roads_[contact.other];
    return road.use != Road::Use::none && other.use != Road::Use::none &&
           contact.apart_m < other.reach_m() + road.reach_m() * contact.abreast;
  }

  void add_spans(uint32_t number, std::vector<geo::Box>& boxes) {
    const geo::Line& line = roads_[number].line;
    float along_m = 0;
    for (size_t i = 1; i < line.size(); ++i) {
      const int parts = geo::ceil_int(distance(line[i - 1], line[i]) / 30);
      const Vec2 step = (line[i] - line[i - 1]) / static_cast<float>(parts);
      for (int part = 0; part < parts; ++part, along_m += length(step)) {
        const Vec2 from = line[i - 1] + step * static_cast<float>(part);
        spans_.push_back({from, from + step, along_m, number});
        boxes.push_back(geo::Box::spanning(from, from + step).grown(roads_[number].reach_m()));
      }
    }
  }

  void find_contacts(const Span& span, const Span& beside) {
    const Road& road = roads_[span.road];
    const Road& other = roads_[beside.road];
    const Vec2 forward = unit(span.to - span.from);
    const int last = geo::floor_int((span.along_m + distance(span.from, span.to)) / kStepM);
    for (int step = geo::ceil_int(span.along_m / kStepM); step <= last; ++step) {
      const float along_m = static_cast<float>(step) * kStepM;
      const Vec2 at = span.from + forward * (along_m - span.along_m);
      const Vec2 nearest = nearest_on_segment(beside.from, beside.to, at);
      const Contact contact{along_m, beside.road, beside.along_m + distance(beside.from, nearest),
                            distance(at, nearest), std::abs(cross(forward, unit(nearest - at)))};
      if (touches(road, contact) && (road.setting(along_m).layer == other.setting(contact.other_along_m).layer ||
                                     meet_near(road, along_m, other)))
        contacts_[span.road].push_back(contact);
    }
  }

  std::vector<Road>& roads_;
  std::vector<Span> spans_;
  std::vector<std::vector<Contact>> contacts_;
};

}  // namespace

void fit_lanes(std::vector<Road>& roads, const StreetGraph& graph, const geo::Box& area, base::ThreadPool& pool) {
  for (Road& road : roads) count_lanes(road, graph);
  Fitter fitter(roads, area, pool);
  const auto narrow = [](Road& lesser, Road& greater) -> Road* {
    if (shed_lane(lesser)) return &lesser;
    if (shed_lane(greater)) return &greater;
    if (squeeze(lesser)) return &lesser;
    return lesser.kind == greater.kind && squeeze(greater) ? &greater : nullptr;
  };
  const auto give_up = [&](Road& lesser, Road&) {
    if (lesser.all_lanes() == 2 && lesser.lanes[0] == 1) {
      make_one_way(lesser, graph);
    } else {
      lesser.use = Road::Use::none;
    }
    return &lesser;
  };
  for (bool changed = true; changed;) changed = fitter.part_roads(false, narrow) || fitter.part_roads(true, give_up);
  fitter.find_clearances(true);
}

}  // namespace parisians::bake
