// Diary: the words for a person and their day.

#include <fmt/core.h>

#include "parisians/base/text.hpp"
#include "parisians/people/diary.hpp"

namespace parisians::people {

using Phase = DiaryEntry::Phase;

namespace {

/// The ways to say one Purpose. In each tense, "|" parts the alternatives, and "@" stands for the place with its
/// preposition, such as " at Chez Odile" or " in Rue Monge".
struct Wording {
  std::string_view activity;
  std::string_view preposition;  ///< Before the place's own name.
  std::array<std::string_view, 4> tenses;
};

// clang-format off
constexpr std::array<Wording, 20> kWordings{{
  {"home", "at", {"", "on the way home|heading home|walking home", "at home", "home|back home"}},
  {"work", "at", {"worked@|put in some hours@", "on the way to work@|off to work@", "working@|hard at work@", "work@"}},
  {"school", "at", {"had lessons@|was in class@", "on the way to school|off to school", "having lessons@|in class@", "school"}},
  {"study", "at", {"had lectures@|studied@", "on the way to a lecture@|off to study@", "at a lecture@|deep in a book@", "a lecture@"}},
  {"bread", "at", {"bought bread@|fetched a baguette@|picked up a loaf@", "off to buy bread@|going for a baguette@", "buying bread@|in the queue for bread@", "bread@|a baguette@"}},
  {"shopping", "at", {"did some shopping@|ran an errand@|picked up a few things@", "off to shop@|on an errand@", "shopping@|browsing@", "some shopping@|an errand@"}},
  {"show", "at", {"saw a show@|took in a show@", "off to see a show@|on the way to a show@", "at a show@|in the audience@", "a show@"}},
  {"museum", "at", {"saw an exhibition@|went round the galleries@", "off to an exhibition@|on the way to an exhibition@", "seeing an exhibition@|going round the galleries@", "an exhibition@"}},
  {"worship", "at", {"went to a service@", "on the way to a service@", "at a service@", "a service@"}},
  {"drink", "at", {"had a drink@|stopped for a drink@|watched the world go by@", "off for a drink@|making for a table@", "having a drink@|lingering over a drink@", "a drink@"}},
  {"lunch", "at", {"had lunch@|lunched@", "off to lunch@|going for lunch@", "having lunch@|lunching@", "lunch@"}},
  {"dinner", "at", {"had dinner@|dined@", "off to dinner@|going out to eat@", "having dinner@|dining@", "dinner@"}},
  {"school run", "outside", {"did the school run|waited at the school gate", "on the school run|on the way to the school gate", "waiting at the school gate|waiting for the bell@", "the school run|the school gate"}},
  {"sight", "at", {"saw the sights@|took in the view@", "off to see the sights@|on the way to see the view@", "sightseeing@|taking in the view@", "sightseeing@"}},
  {"park", "in", {"took a turn@|got some air@", "off to take a turn@|going for some air@", "taking a turn@|getting some air@", "a turn@|some air@"}},
  {"bench", "in", {"sat on a bench@|rested on a bench@", "looking for a bench@|making for a bench@", "resting by a bench@|in no hurry@", "a bench@"}},
  {"playground", "at", {"went to the playground@|stopped at the playground@", "off to the playground@", "at the playground@", "the playground@"}},
  {"stroll", "near", {"went for a stroll@|had a wander@|stretched their legs@", "off for a stroll|setting off on a walk", "out for a stroll|wandering, with nowhere to be|following their nose", "a stroll|a walk"}},
  {"dog walk", "near", {"walked the dog@|took the dog out", "taking the dog out|setting off with the dog", "walking the dog|out with the dog", "the dog’s walk"}},
  {"meeting", "in", {"met #@|caught up with #@|had a chat with #@", "on the way to meet #@|off to meet #@", "meeting #@|catching up with #@", "meeting #@|a chat with #@"}},
}};
constexpr Wording kTakingToSchool{"school run", "outside", {"did the school run|walked to the school gate", "on the school run|on the way to the school gate", "at the school gate", "the school run"}};
constexpr Wording kHotel{"hotel", "at", {"", "on the way back to the hotel|heading back to the hotel", "resting at the hotel", "back to the hotel"}};
constexpr Wording kDogsWalk{"dog walk", "near", {"had a good walk@|sniffed every corner@", "off for a walk|pulling at the lead", "out for a walk|sniffing every corner", "a walk"}};
// clang-format on

const Wording& wording_of(Purpose purpose, const Member& member) {
  if (purpose == Purpose::school && member.is_adult()) return kTakingToSchool;
  if (purpose == Purpose::home && member.occupation == Occupation::visit) return kHotel;
  return purpose == Purpose::dog_walk && member.is_dog() ? kDogsWalk : kWordings[static_cast<size_t>(purpose)];
}

std::string joined(const std::vector<std::string>& parts) {
  std::string all;
  for (size_t i = 0; i < parts.size(); ++i) all += (i == 0 ? "" : (i + 1 == parts.size() ? " and " : ", ")) + parts[i];
  return all;
}

std::string sentence(std::string text) {
  text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  return text + ".";
}

}  // namespace

std::string clock_text(int time_s) {
  return fmt::format("{:02}:{:02}", time_s / geo::kHourS, time_s / geo::kMinuteS % 60);
}

std::string_view Diary::activity(const DiaryEntry& entry) const {
  if (entry.phase == Phase::staying) return wording_of(entry.purpose, member()).activity;
  return entry.phase == Phase::walking ? "walk" : (entry.phase == Phase::riding ? "metro" : "sleep");
}

std::string Diary::place(SiteId site) const {
  const Sites& sites = census_.sites();
  if (const std::string_view given = census_.given_name(household_, site); !given.empty()) return std::string(given);
  return std::string(sites.name_of(site).empty() ? sites.city().features.street_near(sites[site].at)
                                                 : sites.name_of(site));
}

/// A site with its preposition: as the names file has it, or its own name if that fits on a card, or else its street.
std::string Diary::whereabouts(SiteId site, std::string_view preposition) const {
  constexpr size_t kLongestNameBytes = 48;
  const Sites& sites = census_.sites();
  const std::string_view given = census_.given_name(household_, site);
  const std::string_view name = given.empty() ? sites.name_of(site) : given;
  if (!name.empty() && name.size() <= kLongestNameBytes) return fmt::format(" {} {}", preposition, name);
  const std::string_view street = sites.city().features.street_near(sites[site].at);
  if (street.empty() || street.size() > kLongestNameBytes) return "";
  const bool is_open = street.starts_with("Quai") || street.starts_with("Pont") || street.starts_with("Boulevard");
  return fmt::format(" {} {}", preposition == "near" ? "near" : (is_open ? "on" : "in"), street);
}

std::string Diary::list_of(MemberSet members) const {
  std::vector<std::string> names;
  for (int rank = 0; rank < household_.size; ++rank) {
    if (has(members, rank)) names.push_back(names_.given(household_[rank].id));
  }
  return joined(names);
}

std::string Diary::phrase(const DiaryEntry& entry, Tense tense) const {
  const Wording& wording = wording_of(entry.purpose, member());
  const std::vector<std::string_view> choices = base::split(wording.tenses[static_cast<size_t>(tense)], '|');
  const uint64_t variety = base::mix(base::mix(member().id, static_cast<uint32_t>(day_)), entry.site);
  const bool is_green = entry.purpose == Purpose::park && census_.sites().name_of(entry.site).empty();
  std::string text;
  for (const char letter : choices[variety % choices.size()]) {
    if (letter == '@') {
      text += is_green ? " in the park" : whereabouts(entry.site, wording.preposition);
    } else if (letter == '#') {
      text += entry.friend_id ? names_.given(*entry.friend_id) : "a friend";
    } else {
      text += letter;
    }
  }
  return text;
}

std::string Diary::describe(const DiaryEntry& entry) const {
  if (entry.phase == Phase::sleeping) return household_.are_visitors() ? "asleep at the hotel" : "asleep at home";
  std::string text = phrase(entry, entry.phase == Phase::staying ? Tense::present : Tense::going);
  if (entry.phase == Phase::riding) text = fmt::format("on the {}, {}", entry.vehicle, text);
  const MemberSet company = entry.purpose == Purpose::dog_walk && !member().is_dog()
                                ? without(entry.company, household_.those(&Member::is_dog))
                                : entry.company;
  return company == 0 ? text : fmt::format("{}, with {}", text, list_of(company));
}

std::string Diary::occupation() const {
  const auto at_work = [&] { return whereabouts(census_.workplace(household_, rank_).id, "at"); };
  if (household_.regular) return "retired, and often out for a walk";
  switch (member().occupation) {
    case Occupation::work:
      return census_.workplace(household_, rank_).id == household_.home.id ? "works at home" : "works" + at_work();
    case Occupation::waiter:
      return "waits at table" + at_work();
    case Occupation::baker:
      return "bakes the bread" + at_work();
    case Occupation::early_shift:
      return "works the early shift" + at_work();
    case Occupation::study:
      return "studies" + at_work();
    case Occupation::school:
      return (member().age < 3 ? "goes to the crèche" : "goes to school") + at_work();
    case Occupation::visit:
      return "a visitor";
    case Occupation::dog:
      return "a dog";
    default:
      return "retired";
  }
}

std::vector<std::string> Diary::introduction() const {
  const std::string others = list_of(without(household_.those([](const Member&) { return true; }), only(rank_)));
  const std::string home = whereabouts(household_.home.id, "at");
  const std::string company = others.empty() ? "" : " with " + others;
  std::vector<std::string> lines{fmt::format("{}, {}.", member().age, occupation())};
  if (!(home + company).empty())
    lines.push_back(sentence((household_.are_visitors() ? "staying" : "lives") + home + company));
  return lines;
}

std::vector<std::string> Diary::story(int time_s) const {
  constexpr size_t kMostRecalled = 3;
  const auto now = std::ranges::find_if(entries_.begin(), entries_.end() - 1,
                                        [&](const DiaryEntry& entry) { return time_s < entry.to_s; });
  const auto is_event = [](const DiaryEntry& entry) {
    return entry.phase == Phase::staying && entry.purpose != Purpose::home;
  };
  std::vector<std::string> done;
  std::vector<Purpose> told{now->purpose};
  for (auto entry = std::make_reverse_iterator(now); entry != entries_.rend() && done.size() < kMostRecalled; ++entry) {
    if (!is_event(*entry) || std::ranges::count(told, entry->purpose) > 0) continue;
    told.push_back(entry->purpose);
    done.insert(done.begin(), phrase(*entry, Tense::past));
  }
  std::vector<std::string> lines;
  if (!done.empty()) lines.push_back(sentence("earlier, " + joined(done)));
  lines.push_back(sentence((now->phase == Phase::sleeping || done.empty() ? "" : "now ") + describe(*now)));

  // Someone on their way has already said what comes at the end of the walk.
  const auto is_stay = [](const DiaryEntry& entry) { return entry.phase >= Phase::staying; };
  const auto stay = std::find_if(now, entries_.end(), is_stay);
  const auto next = std::find_if(stay, entries_.end(), [&](const DiaryEntry& entry) {
    if (entry.phase == Phase::sleeping) return stay->phase != Phase::sleeping;
    return is_stay(entry) && entry.purpose != stay->purpose;
  });
  if (next == entries_.end()) return lines;
  constexpr int kRoundS = 5 * geo::kMinuteS;
  const std::string when = clock_text((next->from_s + kRoundS / 2) / kRoundS * kRoundS);
  const std::string what = next->phase == Phase::sleeping ? "bed" : phrase(*next, Tense::future);
  lines.push_back(base::mix(member().id, next->site) % 2 == 0 ? fmt::format("Then {}, at about {}.", what, when)
                                                              : fmt::format("Next, at {}: {}.", when, what));
  return lines;
}

}  // namespace parisians::people
