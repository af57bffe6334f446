#pragma once

#include "parisians/city/city.hpp"
#include "parisians/paint/sprites/symbols.hpp"
#include "parisians/view/actors/display_names.hpp"

namespace parisians::view {

/// The card of `snapshot.chosen`: their name and, if they have a day, who they are, what they have done and what comes
/// next. Otherwise it says where they are going.
std::vector<paint::PanelLine> card_of(const messages::Snapshot& snapshot, const DisplayNames& names,
                                      const city::City& city);

}  // namespace parisians::view
