#pragma once

#include "service_draft.hpp"

namespace parisians::bake {

/// Gives each service a run, a headway and a phase at which none of its vehicles ever meets another, of its own or of
/// an earlier service. One that fits at no headway is dropped. Where there is a choice, the vehicles that pass through
/// `showcase` are spread evenly in time.
void timetable(std::vector<ServiceDraft>& services, const geo::Box& showcase);

}  // namespace parisians::bake
