#pragma once

#include <nlohmann/json.hpp>

#include "parisians/sim/world.hpp"

namespace parisians::cli {

/// The seconds spent in each pass of the tick, by the pass's name.
inline nlohmann::ordered_json json_of(const std::vector<sim::PassTime>& passes) {
  auto seconds = nlohmann::ordered_json::object();
  for (const sim::PassTime& pass : passes) seconds[std::string(pass.name)] = pass.total_s;
  return seconds;
}

}  // namespace parisians::cli
