#pragma once

#include "parisians/bake/bake.hpp"

namespace parisians::bake::osm {

/// Sets the centre and extent in `about`: from `framing` where it has them, and otherwise from where the data lies.
void frame(const std::vector<std::filesystem::path>& files, const Framing& framing, city::About& about);

/// Throws a BakeError which says that the frame has no streets, and where the data is instead.
[[noreturn]] void refuse_empty_frame(const std::vector<std::filesystem::path>& files, const city::About& about);

}  // namespace parisians::bake::osm
