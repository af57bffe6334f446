#pragma once

#include <string>
#include <vector>

#include "parisians/bake/survey.hpp"

namespace parisians::bake {

/// A stay at a stop, before the stops are numbered.
struct CallDraft {
  float along_m = 0;
  float dwell_s = 0;
  std::string name;
  /// For a vehicle that turns back: the same place, on the part of the path that leads away.
  std::optional<float> resumes_m{};
};

/// A city::Service while it is being planned.
struct ServiceDraft {
  city::Craft craft = city::Craft::train;
  int cars = 1;
  int headway_s = 0;  ///< The shortest that is wanted, until it has been timetabled.
  bool is_circuit = false;
  std::string name{};
  uint32_t argb = 0;
  std::vector<city::PathStep> steps{};
  /// In order. A circuit starts at its first and ends at its last, which are the same stop, or else has none.
  std::vector<CallDraft> calls{};
  std::vector<city::Shape> pontoons{};
  std::vector<float> run{};
  int phase_s = 0;

  [[nodiscard]] city::TransitPath path() const { return {steps}; }
  [[nodiscard]] float length_m() const { return city::spec_of(craft).car_m * static_cast<float>(cars); }

  /// Adds the steps of a line from `evenly_spaced`.
  void add_steps(geo::LineView line);
  /// Has the path run on straight and unseen past one end, so that a vehicle can come or go there.
  void lead_in();
  void lead_out();
  /// Adds the way back from the path's end, and a call at which the vehicle turns back `short_m` before that end.
  void turn_back(std::span<const city::PathStep> way_back, float short_m, float dwell_s, const std::string& stop_name);
  /// Works out each step's `limit_m_s`.
  void limit_speeds();
};

/// Points along `line`, city::PathStep::kStepM apart, from its first.
geo::Line evenly_spaced(geo::LineView line);

/// The name of the nearest of `places` within `within_m`, if there is one. It may be empty.
std::optional<std::string> name_near(std::span<const SurveyPoint* const> places, geo::Vec2 at, float within_m);

/// Adds a call at each of `places` that the open part of the path passes within `within_m`.
void call_at(ServiceDraft& draft, std::span<const SurveyPoint* const> places, float within_m, float dwell_s);

}  // namespace parisians::bake
