#include <functional>

#include "buildings/building_tags.hpp"
#include "parisians/base/parse.hpp"
#include "parisians/base/text.hpp"
#include "planners.hpp"

namespace parisians::bake {

using geo::Line;
using geo::Vec2;

namespace {

constexpr float kFerryDwellS = 40;

/// One crossing, from shore to shore or to the edge of the map.
struct Crossing {
  Line line;
  const SurveyWay* way = nullptr;
};

/// Joins the ways of one line where they meet in open water.
std::vector<Crossing> gather_crossings(const Survey& survey, const std::function<bool(Vec2)>& is_landing) {
  std::vector<Crossing> all;
  for (const SurveyWay& way : survey.ways) {
    if (way.tags.is("route", {"ferry"})) all.push_back({way.line, &way});
  }
  const auto join_to_back = [&](Line& line) {
    for (Crossing& other : all) {
      if (&other.line == &line || other.line.empty() || is_landing(line.back())) continue;
      if (other.line.back() == line.back()) std::ranges::reverse(other.line);
      if (other.line.front() != line.back() ||
          dot(line.back() - line[line.size() - 2], other.line[1] - line.back()) <= 0)
        continue;
      line.insert(line.end(), other.line.begin() + 1, other.line.end());
      other.line.clear();
      return true;
    }
    return false;
  };
  for (Crossing& crossing : all) {
    for (int end = 0; end < 2 && !crossing.line.empty(); ++end, std::ranges::reverse(crossing.line)) {
      while (join_to_back(crossing.line)) continue;
    }
  }
  std::erase_if(all, [](const Crossing& crossing) { return crossing.line.empty(); });
  return all;
}

/// The longest part of `line` that is on the map. The line may run on for hundreds of kilometres.
Line part_within(const Line& line, const city::Extent& extent) {
  const Line points = evenly_spaced(line);
  const auto is_in = [&](Vec2 at) { return extent.contains(at); };
  geo::LineView best;
  for (auto from = std::ranges::find_if(points, is_in); from != points.end();) {
    const auto to = std::find_if_not(from, points.end(), is_in);
    if (to - from > std::ssize(best)) best = {from, to};
    from = std::find_if(to, points.end(), is_in);
  }
  return {best.begin(), best.end()};
}

/// The line one way, kept to the right except near a landing, where both ways must be the same.
Line ferry_lane(const Line& line, bool starts_ashore, bool ends_ashore, const WaterChart& chart) {
  constexpr float kRightM = 9;
  Line lane;
  for (size_t i = 0; i < line.size(); ++i) {
    const size_t ashore = std::min(starts_ashore ? i : SIZE_MAX, ends_ashore ? line.size() - 1 - i : SIZE_MAX);
    const Vec2 before = line[i - std::min<size_t>(i, 8)];
    const Vec2 after = line[std::min(i + 8, line.size() - 1)];
    const float room_m = std::min({chart.clearance_at(before), chart.clearance_at(line[i]), chart.clearance_at(after)});
    const float right_m =
        kRightM * geo::smoothstep(14, 50, static_cast<float>(ashore)) * geo::smoothstep(5, 30, room_m);
    lane.push_back(line[i] + right_of(unit(after - before)) * right_m);
  }
  return evenly_spaced(geo::smooth(geo::simplify(lane, 1), 3));
}

/// `interval` is MM, HH:MM or HH:MM:SS. A wall has less patience than a passenger, so ferries come oftener than it
/// says.
int headway_of(std::string_view interval) {
  const auto parts = base::split(interval, ':');
  const auto part = [&](size_t number) { return base::parse<int>(parts[number]).value_or(0); };
  const int64_t minutes = parts.empty() ? 0 : (parts.size() == 1 ? part(0) : int64_t{60} * part(0) + part(1));
  return minutes <= 15 ? 300 : (minutes <= 40 ? 600 : 1200);
}

void describe_ferry(ServiceDraft& draft, const SurveyWay& way, std::span<const SurveyRoute> routes) {
  const auto route = std::ranges::find_if(
      routes, [&](const SurveyRoute& each) { return std::ranges::binary_search(each.ways, way.id); });
  const auto tag = [&](std::string_view key) {
    return way.tags.has(key) || route == routes.end() ? way.tags[key] : route->tags[key];
  };
  const std::string_view name = tag("name").empty() ? tag("ref") : tag("name");
  draft.name = !name.empty() && name.size() <= 4 ? "Ferry " + std::string(name) : std::string(name);
  draft.argb = tagged_argb(tag("colour"));
  draft.headway_s = headway_of(tag("interval"));
}

}  // namespace

std::vector<ServiceDraft> plan_ferries(const Survey& survey, const WaterChart& chart) {
  constexpr size_t kMostFerries = 24;
  constexpr float kShortestM = 80;
  const city::Extent& extent = survey.about.extent;
  const std::vector<const SurveyPoint*> terminals = ferry_terminals(survey);
  const auto is_landing = [&](Vec2 at) {
    return extent.beyond_m(at) < -5 && (name_near(terminals, at, 40) || chart.clearance_at(at) < 20);
  };
  std::vector<ServiceDraft> all;
  for (const Crossing& crossing : gather_crossings(survey, is_landing)) {
    Line line = part_within(crossing.line, extent);
    if (all.size() == kMostFerries || geo::length(line) < kShortestM) continue;
    if (is_landing(line.front())) std::ranges::reverse(line);
    const bool starts_ashore = is_landing(line.front());
    const bool ends_ashore = is_landing(line.back());
    const auto is_adrift = [&](Vec2 end) { return !is_landing(end) && extent.beyond_m(end) < -5; };
    if (is_adrift(line.front()) || is_adrift(line.back())) continue;
    ServiceDraft draft{.craft = city::Craft::ferry, .is_circuit = starts_ashore};
    describe_ferry(draft, *crossing.way, survey.routes);
    const auto stop_name = [&](Vec2 at) { return name_near(terminals, at, 80).value_or(""); };
    // Each lane is spaced from the landing at which the ferry turns back, so that the two agree there.
    Line out = ferry_lane(line, starts_ashore, ends_ashore, chart);
    std::ranges::reverse(line);
    ServiceDraft back;
    back.add_steps(ferry_lane(line, ends_ashore, starts_ashore, chart));
    out.push_back(line.front());
    std::ranges::reverse(out);
    out = evenly_spaced(out);
    std::ranges::reverse(out);
    draft.add_steps(out);
    if (starts_ashore) draft.calls.push_back({draft.length_m() / 2, kFerryDwellS, stop_name(line.back())});
    if (ends_ashore) draft.turn_back(back.steps, 0, kFerryDwellS, stop_name(line.front()));
    if (starts_ashore) {
      const float gap_m = distance(draft.steps.front().at, line.back()) - distance(draft.steps.back().at, line.back());
      draft.calls.push_back(
          {draft.path().length_m() - draft.length_m() / 2 - gap_m, kFerryDwellS, stop_name(line.back())});
    } else {
      draft.lead_in();
      draft.lead_out();
    }
    all.push_back(std::move(draft));
  }
  return all;
}

}  // namespace parisians::bake
