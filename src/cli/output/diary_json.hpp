#pragma once

#include <nlohmann/json_fwd.hpp>

#include "parisians/people/census.hpp"
#include "parisians/platform/clock.hpp"

namespace parisians::cli {

/// Who somebody is, their card at `now`, and their plan for that day. `id` must have a household.
nlohmann::ordered_json diary_json(const people::Census& census, const people::Names& names, uint32_t id,
                                  platform::CivilTime now);

}  // namespace parisians::cli
