// Choosing the routes of trains and trams, so that between them they use most of the open track.

#include <queue>

#include "geometry/lookup.hpp"
#include "planners.hpp"
#include "track_network.hpp"

namespace parisians::bake {

using city::Craft;
using city::PathStep;
using End = TrackNetwork::End;
using TrackRoute = TrackNetwork::Route;

namespace {

/// Offers each of `starts` to `worth_of`, and has `take` plan the worthiest, again and again. A start's worth only
/// falls as others are taken, so it is worked out afresh only when it comes to the top.
void cover(std::span<const End* const> starts, size_t most, const std::function<float(const End&)>& worth_of,
           const std::function<void(const End&)>& take) {
  constexpr float kLeastWorthM = 100;
  std::priority_queue<std::pair<float, size_t>> best;
  for (size_t i = 0; i < starts.size(); ++i) best.emplace(worth_of(*starts[i]), i);
  while (!best.empty() && best.top().first > kLeastWorthM && most > 0) {
    const auto [stale_m, start] = best.top();
    best.pop();
    const float worth_m = worth_of(*starts[start]);
    if (worth_m >= stale_m) {
      take(*starts[start]);
      --most;
    }
    best.emplace(worth_m >= stale_m ? worth_of(*starts[start]) : worth_m, start);
  }
}

template <class Wanted>
std::vector<const End*> ends_where(const TrackNetwork& network, Wanted is_wanted) {
  std::vector<const End*> found;
  for (const End& end : network.ends()) {
    if (is_wanted(end)) found.push_back(&end);
  }
  return found;
}

class TrainPlanner {
 public:
  TrainPlanner(const Survey& survey, Craft craft, const AreaLookup& roofs, bool keeps_left,
               std::vector<ServiceDraft>& all)
      : craft_(craft),
        network_(craft == Craft::metro ? TrackNetwork(survey, {"subway", "light_rail"}, keeps_left, 0.7F)
                                       : TrackNetwork(survey, {"rail", "narrow_gauge"}, keeps_left, 0.8F)),
        roofs_(roofs),
        stations_(points_where(survey,
                               [&](const Tags& tags) {
                                 return tags.is("railway", {"station", "halt"}) &&
                                        tags.is("station", {"subway", "light_rail"}) == (craft == Craft::metro);
                               })),
        any_stations_(points_where(survey, [](const Tags& tags) { return tags.is("railway", {"station"}); })),
        all_(all) {}

  void plan() {
    constexpr size_t kMostOfEachSort = 60;
    if (craft_ == Craft::metro) network_.spread_tracks(city::spec_of(craft_).width_m + 0.1F);
    const auto termini = ends_where(network_, [&](const End& end) { return !end.is_open && terminus_name(end); });
    for (const End* end : termini) network_.open_throat(end->at);
    cover(
        termini, kMostOfEachSort, [&](const End& end) { return worth_of_turning(end); },
        [&](const End& end) { add_turning(end); });
    cover(
        ends_where(network_, &is_open), kMostOfEachSort, [&](const End& end) { return from(end).worth_m; },
        [&](const End& end) { add_through(from(end)); });
  }

 private:
  static bool is_open(const End& end) { return end.is_open; }
  [[nodiscard]] std::optional<std::string> terminus_name(const End& end) const {
    return name_near(any_stations_, end.at, 350);
  }
  [[nodiscard]] TrackRoute from(const End& end) const { return network_.best_route(end, {false, is_open}); }
  [[nodiscard]] TrackRoute toward(const End& end) const { return network_.best_route(end, {true, is_open}); }

  [[nodiscard]] float worth_of_turning(const End& end) const {
    constexpr int kMostPlatforms = 8;
    const auto served = platforms_.find(terminus_name(end).value_or(""));
    if (std::ranges::count(taken_, &end) > 0 || (served != platforms_.end() && served->second == kMostPlatforms))
      return 0;
    const TrackRoute in = toward(end);
    const TrackRoute out = from(end);
    return in.links.empty() || out.links.empty() ? 0 : std::max(in.worth_m, out.worth_m);
  }

  [[nodiscard]] ServiceDraft draft_of(const TrackRoute& route, int headway_s, bool from_end) const {
    ServiceDraft draft{.craft = craft_, .headway_s = headway_s, .steps = network_.steps_of(route, from_end)};
    // A short line gets a short train.
    const int cars = craft_ == Craft::metro ? 5 : 5 + static_cast<int>(route.links.size() % 4);
    draft.cars = std::clamp(static_cast<int>(draft.path().length_m() / 3 / city::spec_of(craft_).car_m), 2, cars);
    network_.describe(draft, route);
    return draft;
  }

  void finish(ServiceDraft draft) {
    draft.lead_in();
    draft.lead_out();
    call_at(draft, stations_, craft_ == Craft::metro ? 50 : 70, 25);
    all_.push_back(std::move(draft));
  }

  void add_through(const TrackRoute& route) {
    constexpr float kSamePortalM = 150;
    constexpr int kMostFromPortal = 5;
    network_.take(route);
    ServiceDraft draft = draft_of(route, craft_ == Craft::metro ? 150 : 300, false);
    if (draft.steps.size() < 2) return;
    // The many tracks that leave one tunnel share about as many trains as two would have.
    const auto others =
        std::ranges::count_if(starts_, [&](geo::Vec2 at) { return distance(at, draft.steps[0].at) < kSamePortalM; });
    starts_.push_back(draft.steps[0].at);
    if (others > 0) draft.headway_s *= others == 1 ? 2 : 4;
    if (others < kMostFromPortal) finish(std::move(draft));
  }

  void add_turning(const End& end) {
    constexpr float kStandS = 120;
    const std::string name = terminus_name(end).value_or("");
    ++platforms_[name];
    taken_.push_back(&end);
    const TrackRoute in = toward(end);
    network_.take(in);
    const TrackRoute out = from(end);
    network_.take(out);
    ServiceDraft draft = draft_of(in, 600, true);
    const std::vector<PathStep> back = network_.steps_of(out);
    // The two routes share the platform, and the whole train must stand where they do.
    size_t shared = 0;
    while (shared < std::min(back.size(), draft.steps.size()) &&
           distance(back[shared].at, draft.steps[draft.steps.size() - 1 - shared].at) < 0.1F)
      ++shared;
    const float platform_m = PathStep::kStepM * static_cast<float>(shared) - 8;
    draft.cars = std::min(draft.cars, static_cast<int>(platform_m / city::spec_of(craft_).car_m));
    if (draft.cars < 2) return;
    // It stands with most of its length out of the shed, where it can be seen.
    float short_m = 4;
    while (short_m + draft.length_m() < platform_m &&
           roofs_.at(city::TransitPath{back}.point_at(short_m + 0.3F * draft.length_m())))
      short_m += PathStep::kStepM;
    draft.turn_back(back, short_m, kStandS, name);
    finish(std::move(draft));
  }

  Craft craft_;
  TrackNetwork network_;
  const AreaLookup& roofs_;
  std::vector<const SurveyPoint*> stations_;
  std::vector<const SurveyPoint*> any_stations_;  ///< A terminus may be mapped only as the Métro station beneath it.
  std::vector<geo::Vec2> starts_;                 ///< Of the routes that run through.
  std::map<std::string, int> platforms_;          ///< How many are served, by station.
  std::vector<const End*> taken_;
  std::vector<ServiceDraft>& all_;
};

/// France, Belgium and Switzerland drive on the right, and run their main lines on the left.
bool has_left_hand_railways(geo::LatLon at) {
  return at.lat > 42.3 && at.lat < 51.2 && at.lon > -5 && at.lon < (at.lat < 47.4 ? 9.5 : 5.7);
}

}  // namespace

std::vector<ServiceDraft> plan_trains(const Survey& survey, std::span<const city::Shape> shapes, bool keeps_left) {
  const AreaLookup roofs(shapes, city::FeatureKind::building, survey.about.extent.box().grown(50));
  std::vector<ServiceDraft> all;
  TrainPlanner(survey, Craft::metro, roofs, keeps_left, all).plan();
  TrainPlanner(survey, Craft::train, roofs, keeps_left || has_left_hand_railways(survey.about.centre), all).plan();
  return all;
}

std::vector<ServiceDraft> plan_trams(const Survey& survey, bool keeps_left) {
  constexpr size_t kMostTramRoutes = 40;
  constexpr float kShortestM = 150;
  TrackNetwork network(survey, {"tram"}, keeps_left, 0.5F);
  const auto stops = points_where(survey, [](const Tags& tags) { return tags.is("railway", {"tram_stop"}); });
  const auto starts = ends_where(network, [](const End&) { return true; });
  const auto anywhere = [](const End&) { return true; };
  std::vector<ServiceDraft> all;
  const auto add = [&](const TrackRoute& route, int headway_s, const SurveyRoute* line) {
    network.take(route);
    ServiceDraft draft{.craft = Craft::tram, .cars = 3, .headway_s = headway_s, .steps = network.steps_of(route)};
    if (draft.steps.size() < 2 || draft.path().length_m() < kShortestM) return;
    network.describe(draft, route, line);
    const auto is_same = [&](const ServiceDraft& other) {
      return other.name == draft.name && other.steps.front().at == draft.steps.front().at;
    };
    if (line != nullptr && std::ranges::any_of(all, is_same)) return;
    call_at(draft, stops, 9, 16);
    all.push_back(std::move(draft));
  };
  for (const SurveyRoute& line : survey.routes) {
    if (!line.tags.is("route", {"tram"}) || all.size() == kMostTramRoutes) continue;
    TrackRoute best;
    for (const End* start : starts) {
      if (!std::ranges::binary_search(line.ways, network.way_of(start->inward).id)) continue;
      TrackRoute route = network.best_route(*start, {false, anywhere, line.ways});
      if (!route.links.empty() && (best.links.empty() || route.worth_m > best.worth_m)) best = std::move(route);
    }
    if (!best.links.empty() && best.worth_m > -kShortestM) add(best, 600, &line);
  }
  const auto from = [&](const End& end) { return network.best_route(end, {false, anywhere}); };
  cover(
      starts, kMostTramRoutes - all.size(), [&](const End& end) { return from(end).worth_m; },
      [&](const End& end) { add(from(end), survey.routes.empty() ? 300 : 600, nullptr); });
  return all;
}

}  // namespace parisians::bake
