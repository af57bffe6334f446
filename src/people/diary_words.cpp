// Diary: the words for a person and their day.

#include <fmt/core.h>

#include "parisians/base/text.hpp"
#include "parisians/base/translation.hpp"
#include "parisians/people/diary.hpp"

namespace parisians::people {

using base::tr;
using Phase = DiaryEntry::Phase;

namespace {

/// The ways to say one Purpose. In each tense, "|" parts the alternatives, and "@" stands for the place with its
/// preposition, such as " at Chez Odile" or " in Rue Monge".
struct Wording {
  std::string_view activity;
  std::string_view preposition;  ///< Before the place's own name.
  std::array<std::string_view, 4> tenses;
};

constexpr std::string_view kAt = N_("at {place}");
constexpr std::string_view kIn = N_("in {place}");
constexpr std::string_view kNear = N_("near {place}");
constexpr std::string_view kOutside = N_("outside {place}");

// clang-format off
constexpr std::array<Wording, 20> kWordings{{
  // TRANSLATORS: In the phrases of a day, | parts as many alternatives as you like, @ stands for a space and the place, and # for a friend.
  {"home", kAt, {"", N_("on the way home|heading home|walking home"), N_("at home"), N_("home|back home")}},
  {"work", kAt, {N_("worked@|put in some hours@"), N_("on the way to work@|off to work@"), N_("working@|hard at work@"), N_("work@")}},
  {"school", kAt, {N_("had lessons@|was in class@"), N_("on the way to school|off to school"), N_("having lessons@|in class@"), N_("school")}},
  {"study", kAt, {N_("had lectures@|studied@"), N_("on the way to a lecture@|off to study@"), N_("at a lecture@|deep in a book@"), N_("a lecture@")}},
  {"bread", kAt, {N_("bought bread@|fetched a baguette@|picked up a loaf@"), N_("off to buy bread@|going for a baguette@"), N_("buying bread@|in the queue for bread@"), N_("bread@|a baguette@")}},
  {"shopping", kAt, {N_("did some shopping@|ran an errand@|picked up a few things@"), N_("off to shop@|on an errand@"), N_("shopping@|browsing@"), N_("some shopping@|an errand@")}},
  {"show", kAt, {N_("saw a show@|took in a show@"), N_("off to see a show@|on the way to a show@"), N_("at a show@|in the audience@"), N_("a show@")}},
  {"museum", kAt, {N_("saw an exhibition@|went round the galleries@"), N_("off to an exhibition@|on the way to an exhibition@"), N_("seeing an exhibition@|going round the galleries@"), N_("an exhibition@")}},
  {"worship", kAt, {N_("went to a service@"), N_("on the way to a service@"), N_("at a service@"), N_("a service@")}},
  {"drink", kAt, {N_("had a drink@|stopped for a drink@|watched the world go by@"), N_("off for a drink@|making for a table@"), N_("having a drink@|lingering over a drink@"), N_("a drink@")}},
  {"lunch", kAt, {N_("had lunch@|lunched@"), N_("off to lunch@|going for lunch@"), N_("having lunch@|lunching@"), N_("lunch@")}},
  {"dinner", kAt, {N_("had dinner@|dined@"), N_("off to dinner@|going out to eat@"), N_("having dinner@|dining@"), N_("dinner@")}},
  {"school run", kOutside, {N_("did the school run|waited at the school gate"), N_("on the school run|on the way to the school gate"), N_("waiting at the school gate|waiting for the bell@"), N_("the school run|the school gate")}},
  {"sight", kAt, {N_("saw the sights@|took in the view@"), N_("off to see the sights@|on the way to see the view@"), N_("sightseeing@|taking in the view@"), N_("sightseeing@")}},
  {"park", kIn, {N_("took a turn@|got some air@"), N_("off to take a turn@|going for some air@"), N_("taking a turn@|getting some air@"), N_("a turn@|some air@")}},
  {"bench", kIn, {N_("sat on a bench@|rested on a bench@"), N_("looking for a bench@|making for a bench@"), N_("resting by a bench@|in no hurry@"), N_("a bench@")}},
  {"playground", kAt, {N_("went to the playground@|stopped at the playground@"), N_("off to the playground@"), N_("at the playground@"), N_("the playground@")}},
  {"stroll", kNear, {N_("went for a stroll@|had a wander@|stretched their legs@"), N_("off for a stroll|setting off on a walk"), N_("out for a stroll|wandering, with nowhere to be|following their nose"), N_("a stroll|a walk")}},
  {"dog walk", kNear, {N_("walked the dog@|took the dog out"), N_("taking the dog out|setting off with the dog"), N_("walking the dog|out with the dog"), N_("the dog’s walk")}},
  {"meeting", kIn, {N_("met #@|caught up with #@|had a chat with #@"), N_("on the way to meet #@|off to meet #@"), N_("meeting #@|catching up with #@"), N_("meeting #@|a chat with #@")}},
}};
constexpr Wording kTakingToSchool{"school run", kOutside, {N_("did the school run|walked to the school gate"), N_("on the school run|on the way to the school gate"), N_("at the school gate"), N_("the school run")}};
constexpr Wording kHotel{"hotel", kAt, {"", N_("on the way back to the hotel|heading back to the hotel"), N_("resting at the hotel"), N_("back to the hotel")}};
constexpr Wording kDogsWalk{"dog walk", kNear, {N_("had a good walk@|sniffed every corner@"), N_("off for a walk|pulling at the lead"), N_("out for a walk|sniffing every corner"), N_("a walk")}};
// clang-format on

const Wording& wording_of(Purpose purpose, const Member& member) {
  if (purpose == Purpose::school && member.is_adult()) return kTakingToSchool;
  if (purpose == Purpose::home && member.occupation == Occupation::visit) return kHotel;
  return purpose == Purpose::dog_walk && member.is_dog() ? kDogsWalk : kWordings[static_cast<size_t>(purpose)];
}

std::string joined(const std::vector<std::string>& parts) {
  std::string all;
  for (size_t i = 0; i + 1 < parts.size(); ++i) all += (i == 0 ? "" : ", ") + parts[i];
  if (parts.size() < 2) return parts.empty() ? "" : parts.front();
  return tr("{others} and {last}", {{"others", all}, {"last", parts.back()}});
}

std::string sentence(std::string_view text) { return base::capitalised(text) + "."; }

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
  if (!name.empty() && name.size() <= kLongestNameBytes) {
    const bool is_address =
        preposition == kAt && !given.empty() && std::isdigit(static_cast<unsigned char>(name[0])) != 0;
    return " " + (is_address ? tr("at {address}", {{"address", name}}) : tr(preposition, {{"place", name}}));
  }
  const std::string_view street = sites.city().features.street_near(sites[site].at);
  if (street.empty() || street.size() > kLongestNameBytes) return "";
  const bool is_open = street.starts_with("Quai") || street.starts_with("Pont") || street.starts_with("Boulevard");
  return " " + tr(preposition == kNear ? N_("near {street}") : (is_open ? N_("on {street}") : N_("in {street}")),
                  {{"street", street}});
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
  const std::string all = tr(wording.tenses[static_cast<size_t>(tense)]);
  const std::vector<std::string_view> choices = base::split(all, '|');
  const uint64_t variety = base::mix(base::mix(member().id, static_cast<uint32_t>(day_)), entry.site);
  const bool is_green = entry.purpose == Purpose::park && census_.sites().name_of(entry.site).empty();
  std::string text;
  for (const char letter : choices[variety % choices.size()]) {
    if (letter == '@') {
      text += is_green ? " " + tr("in the park") : whereabouts(entry.site, wording.preposition);
    } else if (letter == '#') {
      text += entry.friend_id ? names_.given(*entry.friend_id) : tr("a friend");
    } else {
      text += letter;
    }
  }
  return text;
}

std::string Diary::describe(const DiaryEntry& entry) const {
  if (entry.phase == Phase::sleeping)
    return household_.are_visitors() ? tr("asleep at the hotel") : tr("asleep at home");
  std::string text = phrase(entry, entry.phase == Phase::staying ? Tense::present : Tense::going);
  if (entry.phase == Phase::riding) text = fmt::format("{}, {}", tr(entry.aboard), text);
  const MemberSet company = entry.purpose == Purpose::dog_walk && !member().is_dog()
                                ? without(entry.company, household_.those(&Member::is_dog))
                                : entry.company;
  return company == 0 ? text : fmt::format("{}, {}", text, tr("with {names}", {{"names", list_of(company)}}));
}

std::string Diary::occupation() const {
  const auto at_work = [&] { return whereabouts(census_.workplace(household_, rank_).id, kAt); };
  if (household_.regular) return tr("retired, and often out for a walk");
  switch (member().occupation) {
    case Occupation::work:
      return census_.workplace(household_, rank_).id == household_.home.id ? tr("works at home")
                                                                           : tr("works") + at_work();
    case Occupation::waiter:
      return tr("waits at table") + at_work();
    case Occupation::baker:
      return tr("bakes the bread") + at_work();
    case Occupation::early_shift:
      return tr("works the early shift") + at_work();
    case Occupation::study:
      return tr("studies") + at_work();
    case Occupation::school:
      return (member().age < 3 ? tr("goes to the crèche") : tr("goes to school")) + at_work();
    case Occupation::visit:
      return tr("a visitor");
    case Occupation::dog:
      return tr("a dog");
    default:
      return tr("retired");
  }
}

std::vector<std::string> Diary::introduction() const {
  const std::string others = list_of(without(household_.those([](const Member&) { return true; }), only(rank_)));
  const std::string home = whereabouts(household_.home.id, kAt);
  const std::string company = others.empty() ? "" : " " + tr("with {names}", {{"names", others}});
  const std::string age = std::to_string(member().age);
  std::vector<std::string> lines;
  if (census_.is_age_assumed(member().id)) {
    lines.push_back(sentence(occupation()));
  } else if (member().age < 2) {
    lines.push_back(tr("{one}, {occupation}.", {{"one", age}, {"occupation", occupation()}}));
  } else {
    lines.push_back(tr("{age}, {occupation}.", {{"age", age}, {"occupation", occupation()}}));
  }
  if (!(home + company).empty())
    lines.push_back(sentence((household_.are_visitors() ? tr("staying") : tr("lives")) + home + company));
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
  if (!done.empty()) lines.push_back(sentence(tr("earlier, {done}", {{"done", joined(done)}})));
  const std::string doing = describe(*now);
  lines.push_back(
      sentence(now->phase == Phase::sleeping || done.empty() ? doing : tr("now {doing}", {{"doing", doing}})));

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
  const std::string what = next->phase == Phase::sleeping ? tr("bed") : phrase(*next, Tense::future);
  const bool says_time_last = base::mix(member().id, next->site) % 2 == 0;
  lines.push_back(tr(says_time_last ? N_("Then {what}, at about {time}.") : N_("Next, at {time}: {what}."),
                     {{"what", what}, {"time", when}}));
  return lines;
}

}  // namespace parisians::people
