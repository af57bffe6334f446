#pragma once

#include "water_chart.hpp"

namespace parisians::bake {

/// The smooth line, in steps of city::PathStep::kStepM, that a boat of some beam takes along `cells`, keeping right.
geo::Line lane_along(const WaterChart& chart, std::span<const uint32_t> cells, float beam_m);

/// The ring that goes along one lane, turns, comes back along the other, and turns again.
geo::Line ring_of(geo::Line out, const geo::Line& back);

/// Whether a boat can keep to `line` without touching the shore.
bool is_afloat(const WaterChart& chart, geo::LineView line, float beam_m);

}  // namespace parisians::bake
