#include "parisians/view/ui/tracked_words.hpp"

#include <cmath>

#include "parisians/base/text.hpp"
#include "parisians/base/translation.hpp"

namespace parisians::view {

using base::tr;
using messages::TrackedView;

namespace {

std::string distance_text(float metres) {
  if (metres < 950)
    return tr("{number} m", {{"number", std::to_string(100 * std::max(1L, std::lround(metres / 100)))}});
  return tr("{number} km", {{"number", std::to_string(std::lround(metres / 1000))}});
}

/// In steps that grow, so that a portrait is seldom lettered again.
std::string age_text(double age_s) {
  const auto minutes = static_cast<int>(age_s / 60);
  if (minutes < 1) return tr("just now");
  if (minutes < 60)
    return tr("{number} min ago", {{"number", std::to_string(minutes < 10 ? minutes : minutes / 5 * 5)}});
  return tr("{number} h ago", {{"number", std::to_string(minutes / 60)}});
}

std::string short_place(const TrackedView& tracked) {
  switch (tracked.kind) {
    case TrackedView::Kind::at_home:
      return tr("at home");
    case TrackedView::Kind::at_work:
      return tr("at work");
    case TrackedView::Kind::at_school:
      return tr("at school");
    case TrackedView::Kind::at_place:
      return base::shortened(tracked.place);
    case TrackedView::Kind::beyond:
      return distance_text(tracked.beyond_m);
    default:
      return "";
  }
}

}  // namespace

std::string whereabouts_of(const TrackedView& tracked) {
  const base::Fillings place = {{"place", tracked.place}, {"street", tracked.place}};
  switch (tracked.kind) {
    case TrackedView::Kind::walking:
      return tracked.place.empty() ? tr("On the move.") : tr("On the move, in {street}.", place);
    case TrackedView::Kind::standing:
      return tracked.place.empty() ? tr("Out and about.") : tr("In {street}.", place);
    case TrackedView::Kind::at_place:
      return tr("At {place}.", place);
    case TrackedView::Kind::beyond:
      return tr("{distance} beyond the map.", {{"distance", short_place(tracked)}});
    case TrackedView::Kind::withheld:
      return tr("Out and about.");
    default:
      return base::capitalised(short_place(tracked)) + ".";
  }
}

std::string freshness_of(const TrackedView& tracked) { return tr("Seen {when}.", {{"when", age_text(tracked.age_s)}}); }

std::string portrait_note_of(const TrackedView& tracked) {
  const std::string place = short_place(tracked);
  return (place.empty() ? "" : " · " + place) + (tracked.is_stale ? " · " + age_text(tracked.age_s) : "");
}

}  // namespace parisians::view
