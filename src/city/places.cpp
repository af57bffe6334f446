#include "parisians/city/places.hpp"

namespace parisians::city {

Places Places::read(Section& section) {
  Places places{section.array<Place>(), section.array<char>()};
  if (!section.has_more()) return places;
  places.first_open_span = section.array<uint32_t>();
  places.open_spans = section.array<OpenSpan>();
  if (!places.open_spans.empty() && places.first_open_span.size() != places.all.size() + 1) section.damaged();
  return places;
}

void Places::write(SectionWriter& file) const {
  file.array(all);
  file.array(name_letters);
  file.array(first_open_span);
  file.array(open_spans);
}

}  // namespace parisians::city
