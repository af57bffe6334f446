#pragma once

#include "json_value.hpp"
#include "parisians/config/journey_file.hpp"

namespace parisians::config {

inline constexpr double kLongestWaitS = 86400;

/// Fills in all but a stage's name and line. Throws Mistake.
void read_stage(const JsonValue& value, JourneyFile::Stage& stage);

}  // namespace parisians::config
