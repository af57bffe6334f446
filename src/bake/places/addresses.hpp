#pragma once

#include "named_places.hpp"
#include "parisians/city/gazetteer.hpp"

namespace parisians::bake {

/// Lists every street with its house numbers, and every named place, that lies within the city.
city::GazetteerBuilder build_gazetteer(const Survey& survey, std::span<const NamedPlace> places);

}  // namespace parisians::bake
