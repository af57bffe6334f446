#include "timetabling.hpp"

#include <numeric>
#include <unordered_map>

#include "parisians/base/random.hpp"

namespace parisians::bake {

using city::PathStep;

namespace {

constexpr int kCycleS = city::Service::kLongestHeadwayS;

int modulo(int value, int period) { return (value % period + period) % period; }

/// The distance along the path at each second. `extra_s` is added to every stay, and `haste` scales the speed.
std::vector<float> drive(const ServiceDraft& draft, int extra_s, float haste) {
  constexpr float kCreepM = 0.1F;
  const float accel = city::spec_of(draft.craft).accel_m_s2;
  const city::TransitPath path = draft.path();
  const bool is_moored = draft.is_circuit && !draft.calls.empty();
  // A circuit's path overlaps itself at each end, by one length in whole steps.
  const float margin_m =
      draft.is_circuit ? PathStep::kStepM * std::round(draft.length_m() / PathStep::kStepM) : draft.length_m() / 2;
  std::vector<float> run{is_moored ? draft.calls.front().along_m : margin_m};
  float speed = is_moored ? 0 : haste * path.step_at(run.back()).limit_m_s;
  const auto go_to = [&](float end_m, bool stops) {
    while (run.back() < end_m) {
      const float braking = city::spec_of(draft.craft).stopping_speed_m_s(end_m - run.back(), 1);
      speed = std::min({speed + accel, haste * path.step_at(run.back()).limit_m_s, stops ? braking + kCreepM : 1e9F});
      run.push_back(std::min(run.back() + speed, end_m));
    }
  };
  for (const CallDraft& call : draft.calls) {
    go_to(call.along_m, true);
    speed = 0;
    const size_t half_s = static_cast<size_t>(geo::round_int(call.dwell_s) + extra_s) / 2;
    if (!is_moored || &call != &draft.calls.front()) run.insert(run.end(), half_s, call.along_m);
    if (!is_moored || &call != &draft.calls.back())
      run.insert(run.end(), half_s, call.resumes_m.value_or(call.along_m));
  }
  if (!is_moored) go_to(path.length_m() - margin_m, false);
  return run;
}

/// A circuit's lap is made a whole number of headways: by longer stays as far as they can go, and then by going slower.
std::vector<float> run_at(const ServiceDraft& draft, int headway_s) {
  std::vector<float> run = drive(draft, 0, 1);
  if (!draft.is_circuit) return run;
  const auto lap_s = [&] { return static_cast<int>(run.size()) - 1; };
  const int wanted_s = (lap_s() + headway_s - 1) / headway_s * headway_s;
  const int stays = std::max(static_cast<int>(draft.calls.size()) - 1, 0);
  const int extra_s = stays == 0 ? 0 : std::min((wanted_s - lap_s()) / stays, 3 * headway_s / 10 - 15) / 2 * 2;
  run = drive(draft, extra_s, 1);
  float slow = 0.05F;
  float fast = 1;
  for (int halving = 0; halving < 16 && lap_s() < wanted_s; ++halving) {
    const float haste = (slow + fast) / 2;
    std::vector<float> tried = drive(draft, extra_s, haste);
    const bool fits = static_cast<int>(tried.size()) - 1 <= wanted_s;
    (fits ? fast : slow) = haste;
    if (fits) run = std::move(tried);
  }
  run.resize(static_cast<size_t>(wanted_s) + 1, run.back());
  return run;
}

/// When one step of a path is taken up, in seconds from a departure.
struct Occupancy {
  geo::Vec2 at;
  float radius_m = 0;
  std::pair<int, int> levels;  ///< The lowest and the highest.
  int from_s = 0;
  int to_s = 0;
  int headway_s = 0;
};

std::vector<Occupancy> occupancy_of(const ServiceDraft& draft, std::span<const float> run, int headway_s) {
  const bool floats = is_boat(draft.craft);
  const city::CraftSpec spec = city::spec_of(draft.craft);
  const city::TransitPath path = draft.path();
  const float half_m = draft.length_m() / 2 + PathStep::kStepM;
  const int margin_s = floats ? 3 : 12;
  std::vector<Occupancy> all;
  for (size_t i = 0; i < draft.steps.size(); ++i) {
    const PathStep& step = draft.steps[i];
    const float along_m = PathStep::kStepM * static_cast<float>(i);
    const auto from = std::ranges::lower_bound(run, along_m - half_m);
    const auto to = std::ranges::upper_bound(run, along_m + half_m);
    if (from == to) continue;
    // In a bend, the middle of a hull cuts the corner and its ends swing out.
    float swing_m = 0;
    for (const float shift_m : {-half_m, -half_m / 2, 0.0F, half_m / 2, half_m}) {
      if (floats && draft.craft != city::Craft::ferry)
        swing_m = std::max(swing_m,
                           distance(path.body_at(along_m + shift_m, spec.car_m).at, path.point_at(along_m + shift_m)));
    }
    // A carriage that is still in sight reaches into the tunnel, so only what is deeper in is on a level of its own.
    const bool is_buried = !floats && std::ranges::all_of(std::array{-spec.car_m, 0.0F, spec.car_m}, [&](float off_m) {
      return path.step_at(along_m + off_m).is(PathStep::kHidden);
    });
    // A carriage that is half on a short flyover is at both levels.
    std::pair<int, int> levels(step.layer, step.layer);
    for (const float share : {-0.6F, -0.3F, 0.3F, 0.6F}) {
      const int layer = path.step_at(along_m + share * spec.car_m).layer;
      levels = {std::min(levels.first, layer), std::max(levels.second, layer)};
    }
    // Maps draw the two tracks of a line as little as 2.2 m apart.
    all.push_back({step.at, floats ? spec.width_m / 2 + 0.8F + 1.2F * swing_m : 0.43F * spec.width_m,
                   is_buried ? std::pair(-1, -1) : levels, static_cast<int>(from - run.begin()) - margin_s,
                   static_cast<int>(to - run.begin()) + margin_s, headway_s});
  }
  return all;
}

/// A spatial hash of occupancies.
class OccupancyMap {
 public:
  explicit OccupancyMap(float cell_m) : cell_m_(cell_m) {}

  void add(const Occupancy& occupancy) {
    for_cells(occupancy, [&](uint64_t cell) { cells_[cell].push_back(occupancy); });
  }

  /// Calls `visit(other, least_s, most_s)` for each one that is in the way if `mine` departs that much later than it.
  template <class Visit>
  void for_clashes(const Occupancy& mine, Visit&& visit) const {
    for_cells(mine, [&](uint64_t cell) {
      const auto found = cells_.find(cell);
      if (found == cells_.end()) return;
      for (const Occupancy& other : found->second) {
        const float apart_m = mine.radius_m + other.radius_m;
        if (other.levels.first <= mine.levels.second && mine.levels.first <= other.levels.second &&
            dot(other.at - mine.at, other.at - mine.at) < apart_m * apart_m)
          visit(other, other.from_s - mine.to_s, other.to_s - mine.from_s);
      }
    });
  }

 private:
  template <class Visit>
  void for_cells(const Occupancy& occupancy, Visit&& visit) const {
    const geo::Box box = geo::Box::around(occupancy.at / cell_m_, occupancy.radius_m / cell_m_);
    for (int y = geo::floor_int(box.min.y); y <= geo::floor_int(box.max.y); ++y) {
      for (int x = geo::floor_int(box.min.x); x <= geo::floor_int(box.max.x); ++x)
        visit(uint64_t{static_cast<uint32_t>(y)} << 32U | static_cast<uint32_t>(x));
    }
  }

  float cell_m_;
  std::unordered_map<uint64_t, std::vector<Occupancy>> cells_;
};

class Timetabler {
 public:
  Timetabler(float cell_m, const geo::Box& showcase) : cell_m_(cell_m), showcase_(showcase), taken_(cell_m) {}

  bool fit(ServiceDraft& draft) {
    for (; draft.headway_s <= kCycleS; draft.headway_s *= 2) {
      draft.run = run_at(draft, draft.headway_s);
      std::vector<Occupancy> occupancy = occupancy_of(draft, draft.run, draft.headway_s);
      if (meets_itself(draft, occupancy)) continue;
      const std::vector<int> entries_s = entries_of(draft);
      const auto phase_s = best_phase(draft, free_phases(occupancy, draft.headway_s), entries_s);
      if (!phase_s) continue;
      draft.phase_s = *phase_s;
      for (Occupancy& each : occupancy) {
        each.from_s += *phase_s;
        each.to_s += *phase_s;
        taken_.add(each);
      }
      add_entries(entries_s, *phase_s, draft.headway_s, shown_s_);
      return true;
    }
    return false;
  }

 private:
  [[nodiscard]] bool meets_itself(const ServiceDraft& draft, std::span<const Occupancy> occupancy) const {
    // The departure that is one lap later is the same vehicle.
    const int lap_s = draft.is_circuit ? static_cast<int>(draft.run.size()) - 1 : 0;
    OccupancyMap own(cell_m_);
    bool meets = false;
    for (const Occupancy& mine : occupancy) {
      own.add(mine);
      own.for_clashes(mine, [&](const Occupancy& /*other*/, int least_s, int most_s) {
        for (int later_s = most_s - modulo(most_s, draft.headway_s); later_s >= least_s; later_s -= draft.headway_s)
          meets = meets || (later_s != 0 && std::abs(later_s) != lap_s);
      });
      if (meets) break;
    }
    return meets;
  }

  [[nodiscard]] std::vector<int> free_phases(std::span<const Occupancy> occupancy, int headway_s) const {
    // Each clash adds 1 where a range of phases begins, and takes it off past its end.
    std::vector<int> changes(2 * static_cast<size_t>(headway_s) + 1);
    for (const Occupancy& mine : occupancy) {
      taken_.for_clashes(mine, [&](const Occupancy& other, int least_s, int most_s) {
        const int period_s = std::min(headway_s, other.headway_s);
        for (int first = modulo(least_s, period_s); first < headway_s; first += period_s) {
          ++changes[static_cast<size_t>(first)];
          --changes[static_cast<size_t>(first) + static_cast<size_t>(std::min(most_s - least_s + 1, period_s))];
        }
      });
    }
    std::partial_sum(changes.begin(), changes.end(), changes.begin());
    std::vector<int> phases;
    for (size_t phase = 0; phase < changes.size() / 2; ++phase) {
      if (changes[phase] + changes[phase + changes.size() / 2] == 0) phases.push_back(static_cast<int>(phase));
    }
    return phases;
  }

  /// When a vehicle comes into the showcase, in seconds from its departure.
  [[nodiscard]] std::vector<int> entries_of(const ServiceDraft& draft) const {
    const auto is_shown = [&](size_t second) { return showcase_.contains(draft.path().point_at(draft.run[second])); };
    std::vector<int> entries_s;
    for (size_t second = 1; second < draft.run.size(); ++second) {
      if (is_shown(second) && !is_shown(second - 1)) entries_s.push_back(static_cast<int>(second));
    }
    return entries_s;
  }

  static void add_entries(std::span<const int> entries_s, int phase_s, int headway_s, std::vector<int>& all_s) {
    for (const int entry_s : entries_s) {
      for (int time_s = (entry_s + phase_s) % headway_s; time_s < kCycleS; time_s += headway_s) all_s.push_back(time_s);
    }
  }

  [[nodiscard]] std::optional<int> best_phase(const ServiceDraft& draft, const std::vector<int>& phases,
                                              std::span<const int> entries_s) const {
    if (phases.empty()) return std::nullopt;
    if (entries_s.empty()) return phases[base::mix(draft.steps.size()) % phases.size()];
    return std::ranges::min(phases, {}, [&](int phase_s) {
      std::vector<int> all_s = shown_s_;
      add_entries(entries_s, phase_s, draft.headway_s, all_s);
      std::ranges::sort(all_s);
      all_s.push_back(all_s.front() + kCycleS);
      double unevenness = 0;
      for (size_t i = 1; i < all_s.size(); ++i) unevenness += std::pow(all_s[i] - all_s[i - 1], 4);
      return unevenness;
    });
  }

  float cell_m_;
  geo::Box showcase_;
  OccupancyMap taken_;
  std::vector<int> shown_s_;  ///< When vehicles come into the showcase, within one cycle.
};

}  // namespace

void timetable(std::vector<ServiceDraft>& services, const geo::Box& showcase) {
  if (services.empty()) return;
  Timetabler timetabler(is_boat(services.front().craft) ? 12 : 6, showcase);
  std::erase_if(services, [&](ServiceDraft& draft) { return !timetabler.fit(draft); });
}

}  // namespace parisians::bake
