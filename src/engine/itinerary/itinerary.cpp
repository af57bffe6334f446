#include "itinerary.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "parisians/sim/journeys/journey_script.hpp"
#include "siting.hpp"

namespace parisians::engine {
namespace {

using config::JourneyFile;
using messages::Itinerary;
using messages::StageKind;
using Rule = messages::Transition::Rule;

constexpr std::array kKinds{StageKind::waypoint, StageKind::exit, StageKind::queue, StageKind::waiting_set};
constexpr std::array kRules{Rule::fixed, Rule::round_robin, Rule::least_targeted};

int64_t to_ms(double seconds) { return std::llround(seconds * 1000); }

Itinerary::Release release_of(const JourneyFile::Release& written) {
  Itinerary::Release release{
      .every_ms = to_ms(written.every_s), .for_ms = to_ms(written.for_s), .count = written.count};
  if (!written.hours) return release;
  std::vector<Itinerary::Hours>& hours = release.hours.emplace();
  hours.reserve(written.hours->size());
  for (const config::Hours span : *written.hours) hours.push_back({span.from_min, span.to_min});
  return release;
}

Itinerary::Stage stage_of(const JourneyFile& file, const JourneyFile::Stage& written, Siting& siting) {
  try {
    return {written.name, kKinds.at(static_cast<size_t>(written.kind)), siting.points_of(written),
            static_cast<float>(written.distance_m),
            written.release ? std::optional(release_of(*written.release)) : std::nullopt};
  } catch (const SiteError& error) {
    throw file.error(written.line, nullptr, &written, error.what());
  }
}

Itinerary::Journey journey_of(const JourneyFile::Journey& written) {
  Itinerary::Journey journey{.stages = written.stages, .away_ms = to_ms(written.away_s)};
  journey.transitions.reserve(written.transitions.size());
  for (const JourneyFile::Transition& transition : written.transitions) {
    journey.transitions.push_back({transition.from, kRules.at(static_cast<size_t>(transition.rule))});
    for (const auto& [stage, weight] : transition.choices)
      journey.transitions.back().choices.push_back({stage, weight});
  }
  return journey;
}

/// Dry-runs the itinerary on a scratch sim::Journeys, so that an error can be reported with its line in `file`.
void validate(const Itinerary& itinerary, const JourneyFile& file) {
  try {
    sim::Journeys engine(0, [](geo::Vec2 /*sited*/) { return true; });
    std::ignore = sim::JourneyScript(itinerary, engine);
  } catch (const sim::JourneyError& error) {
    const JourneyFile::Stage* stage = error.stage ? &file.stages.at(*error.stage) : nullptr;
    const JourneyFile::Journey* journey = error.journey ? &file.journeys.at(*error.journey) : nullptr;
    int line = stage != nullptr ? stage->line : 1;
    if (journey != nullptr) {
      line = journey->line;
      for (const JourneyFile::Transition& transition : journey->transitions) {
        if (transition.from == error.stage) line = transition.line;
      }
    }
    throw file.error(line, journey, stage, fmt::format("{}.", error.what()));
  }
}

/// Throws if a stage of `journey` is unreachable from the first stage, which suggests a forgotten transition.
void check_all_are_come_to(const JourneyFile::Journey& journey, const JourneyFile& file) {
  std::vector<uint32_t> come_to{journey.stages.front()};
  const auto is_come_to = [&](uint32_t stage) { return std::ranges::find(come_to, stage) != come_to.end(); };
  for (size_t i = 0; i < come_to.size(); ++i) {
    const auto onward = std::ranges::find(journey.transitions, come_to[i], &JourneyFile::Transition::from);
    if (onward == journey.transitions.end()) continue;
    for (const auto& [stage, weight] : onward->choices) {
      if (!is_come_to(stage)) come_to.push_back(stage);
    }
  }
  if (const auto lost = std::ranges::find_if_not(journey.stages, is_come_to); lost != journey.stages.end()) {
    throw file.error(journey.line, &journey, &file.stages[*lost],
                     "nothing leads to it from the first stage. Add a transition, or take it out of the journey.");
  }
}

}  // namespace

Itinerary itinerary_of(const JourneyFile& file, const city::City& city) {
  if (city.walkways.nodes.empty() && !file.stages.empty()) {
    throw config::SettingError(fmt::format("{}: {} has no walking network, which journeys need. Bake it again.",
                                           file.file.string(), city.about.name));
  }
  Itinerary itinerary;
  Siting siting(city);
  itinerary.stages.reserve(file.stages.size());
  for (const JourneyFile::Stage& stage : file.stages) itinerary.stages.push_back(stage_of(file, stage, siting));
  itinerary.journeys.reserve(file.journeys.size());
  for (const JourneyFile::Journey& journey : file.journeys) itinerary.journeys.push_back(journey_of(journey));
  validate(itinerary, file);
  for (const JourneyFile::Journey& journey : file.journeys) check_all_are_come_to(journey, file);
  return itinerary;
}

}  // namespace parisians::engine
