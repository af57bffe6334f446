#include "parisians/view/ui/card.hpp"

#include "parisians/base/text.hpp"
#include "parisians/base/translation.hpp"
#include "parisians/people/diary.hpp"
#include "parisians/view/ui/line_names.hpp"
#include "parisians/view/ui/panel.hpp"
#include "parisians/view/ui/tracked_words.hpp"
#include "parisians/view/ui/whereabouts.hpp"

namespace parisians::view {
namespace {

using Lines = std::vector<paint::PanelLine>;

void add_sentence(Lines& lines, const std::string& sentence, paint::Face face) {
  constexpr size_t kLineBytes = 58;
  std::ranges::move(even_lines(sentence, kLineBytes, face, 0.92F), std::back_inserter(lines));
}

}  // namespace

Lines card_of(const messages::Snapshot& snapshot, const DisplayNames& names, const city::City& city) {
  if (snapshot.ridden) {
    Lines lines{{base::shortened(line_name_of(city.transit, snapshot.ridden->id)), "", paint::Face::capitals, 1.1F}};
    if (const std::string stop = next_stop_of(city.transit, *snapshot.ridden); !stop.empty())
      add_sentence(lines, stop, paint::Face::italic);
    return lines;
  }
  if (!snapshot.chosen) return {};
  const messages::WalkerView& walker = *snapshot.chosen;
  if (const messages::TrackedView* tracked = names.tracked(walker.id)) {
    Lines lines{{names.of(walker.id), "", paint::Face::capitals, 1.1F}};
    add_sentence(lines, whereabouts_of(*tracked), paint::Face::roman);
    add_sentence(lines, freshness_of(*tracked), paint::Face::italic);
    return lines;
  }
  if (names.census() != nullptr && snapshot.chosen_clock_s) {
    Lines lines{{names.of(walker.id), "", paint::Face::capitals, 1.1F}};
    const int day = geo::day_of(*snapshot.chosen_clock_s);
    const people::Diary diary(*names.census(), names.walkers(), walker.id, day);
    for (const std::string& sentence : diary.introduction()) add_sentence(lines, sentence, paint::Face::roman);
    if (snapshot.chosen_shelters) {
      add_sentence(lines, base::tr("Keeping out of the weather, for now."), paint::Face::italic);
      return lines;
    }
    for (const std::string& sentence : diary.story(static_cast<int>(*snapshot.chosen_clock_s - geo::midnight_of(day))))
      add_sentence(lines, sentence, paint::Face::italic);
    return lines;
  }
  Lines lines{{names.of_party(walker), "", paint::Face::capitals, 1.1F}};
  const auto& errand = snapshot.errand;
  const auto puppet = std::ranges::find(snapshot.puppets, walker.id, &messages::PuppetView::number);
  if (puppet != snapshot.puppets.end() && puppet->kind != messages::PuppetKind::walker) return lines;
  if (!errand || errand->phase == messages::ErrandView::Phase::on_the_way)
    lines.push_back({whereabouts(city, walker), "", paint::Face::italic});
  if (errand) lines.push_back({business_of(*errand), "", paint::Face::italic});
  return lines;
}

}  // namespace parisians::view
