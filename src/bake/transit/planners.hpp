#pragma once

#include "service_draft.hpp"
#include "water_chart.hpp"

/// Each of these drafts one family of services, in the order in which they should get their pick of the timetable.
namespace parisians::bake {

/// Sightseeing boats, barges and small craft, on channels that are found in the water.
std::vector<ServiceDraft> plan_boats(const Survey& survey, std::span<const city::Shape> shapes, WaterChart& chart);
std::vector<ServiceDraft> plan_ferries(const Survey& survey, const WaterChart& chart);
/// Trains and the Métro. `shapes` tell where they stand under a roof.
std::vector<ServiceDraft> plan_trains(const Survey& survey, std::span<const city::Shape> shapes, bool keeps_left);
std::vector<ServiceDraft> plan_trams(const Survey& survey, bool keeps_left);

/// The points of a survey that `is_wanted(tags)` picks.
template <class Wanted>
std::vector<const SurveyPoint*> points_where(const Survey& survey, Wanted is_wanted) {
  std::vector<const SurveyPoint*> found;
  for (const SurveyPoint& point : survey.points) {
    if (is_wanted(point.tags)) found.push_back(&point);
  }
  return found;
}

inline std::vector<const SurveyPoint*> ferry_terminals(const Survey& survey) {
  return points_where(survey, [](const Tags& tags) { return tags.is("amenity", {"ferry_terminal"}); });
}

}  // namespace parisians::bake
