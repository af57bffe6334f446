#pragma once

#include "parisians/bake/survey.hpp"
#include "parisians/city/name_pool.hpp"

namespace parisians::bake {

/// Owns the arrays behind a city::Transit.
struct TransitLists {
  std::vector<city::Service> services;
  std::vector<city::PathStep> steps;
  std::vector<city::Call> calls;
  std::vector<float> runs;
  std::vector<city::TransitStop> stops;
  city::NamePool names;
  std::vector<city::Shape>
      pontoons;  ///< For the landings that the map lacks. They are painted, and no one walks there.

  [[nodiscard]] city::Transit view() const { return {services, steps, calls, runs, stops, names.letters()}; }
};

/// Plans and timetables every service. `shapes` must have the land, the banks and the streets' surfaces.
TransitLists build_transit(const Survey& survey, std::span<const city::Shape> shapes, bool keeps_left);

}  // namespace parisians::bake
