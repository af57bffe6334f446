#include "parisians/view/actors/display_names.hpp"

#include "parisians/base/text.hpp"
#include "parisians/base/translation.hpp"
#include "parisians/view/ui/tracked_words.hpp"

namespace parisians::view {

void DisplayNames::update(const messages::Snapshot& snapshot) {
  tracked_ = snapshot.all<messages::TrackedView>();
  puppets_.clear();
  stand_ins_.clear();
  for (const messages::PuppetView& puppet : snapshot.puppets) {
    const bool is_number = puppet.id.find_first_not_of("-0123456789") == std::string::npos;
    puppets_[puppet.number] =
        !puppet.name.empty() ? puppet.name : (is_number ? base::tr("No. {id}", {{"id", puppet.id}}) : puppet.id);
    if (puppet.kind != messages::PuppetKind::walker || puppet.name.empty()) continue;
    for (const uint32_t id : walkers_->featured()) {
      if (walkers_->of(id) == puppet.name) stand_ins_[puppet.number] = id;
    }
  }
}

const messages::TrackedView* DisplayNames::tracked(uint32_t id) const {
  const auto found = std::ranges::find(tracked_, id, &messages::TrackedView::id);
  return found == tracked_.end() ? nullptr : &*found;
}

std::string DisplayNames::note_of(uint32_t id) const {
  const messages::TrackedView* person = tracked(id);
  return person != nullptr ? portrait_note_of(*person) : "";
}

std::string DisplayNames::of(uint32_t id) const {
  if (id < messages::kFirstPuppet) return walkers_->of(id);
  return puppets_.contains(id) ? puppets_.at(id) : "";
}

std::string DisplayNames::of_party(const messages::WalkerView& walker) const {
  if (walker.party_size <= 1) return of(walker.leader);
  std::vector<uint32_t> ids;
  if (const auto number = census_ && walker.members != 0 ? census_->household_of(walker.leader) : std::nullopt) {
    const people::Household household = census_->household(*number);
    for (int rank = 0; rank < household.size; ++rank) {
      if (people::has(walker.members, rank)) ids.push_back(household[rank].id);
    }
  }
  while (ids.size() < walker.party_size) ids.push_back(walker.leader + static_cast<uint32_t>(ids.size()));
  return walkers_->of_party(ids);
}

std::optional<paint::Colour> DisplayNames::ink_of(uint32_t id, paint::Colour paper) const {
  if (const auto person = stand_ins_.find(id); person != stand_ins_.end()) id = person->second;
  const auto rgb = id < walkers_->particulars() ? walkers_->particular(id).colour : std::nullopt;
  if (!rgb) return std::nullopt;
  const uint32_t brightest = std::max({*rgb >> 16U & 255U, *rgb >> 8U & 255U, *rgb & 255U});
  const auto channel = [&](unsigned shift) {
    const uint32_t value = (*rgb >> shift) & 255U;
    // On dark paper the hue is kept, at full brightness, or a deep ink would be lost.
    return static_cast<uint8_t>(paper.r + paper.g + paper.b < 330 ? 110 + (value + 1) * 145 / (brightest + 1) : value);
  };
  return paint::Colour{channel(16), channel(8), channel(0), 255};
}

std::optional<uint32_t> DisplayNames::find(const std::string& name, size_t walkers) const {
  const std::string wanted = base::folded(name) + " ";
  for (const auto& [id, called] : puppets_) {
    const std::string whole = base::folded(called) + " ";
    if (whole.starts_with(wanted) || whole == base::folded(base::tr("No. {id}", {{"id", name}})) + " ") return id;
  }
  return walkers_->find(name, walkers);
}

}  // namespace parisians::view
