#include "outings.hpp"

#include "parisians/geo/line.hpp"

namespace parisians::people {

using geo::Vec2;

bool Outings::visit(MemberSet members, SiteKind kind, Purpose purpose, int stay_s, int leave_s) {
  constexpr int kChoices = 3;
  if (members == 0) return false;
  const Site from = writer_.site_of(members);
  const bool keeps_to_haunts = from.id == household_.home.id && !household_.are_visitors();
  const float roam_m = purpose == Purpose::park ? 60.0F : (purpose == Purpose::playground ? 9.0F : 0.0F);
  const int first = random_.chance(0.75) ? 0 : 1;
  for (int choice = first; choice < first + kChoices; ++choice) {
    const Vec2 about = Vec2{random_.between(-1, 1), random_.between(-1, 1)} * (120 + 100 * static_cast<float>(choice));
    const auto site = keeps_to_haunts ? census_.haunt(household_, kind, choice)
                                      : census_.sites().near(kind, from.at + about, random_);
    if (!site) return false;
    // Nobody takes the Métro for bread, or walks half an hour to a bench.
    const float furthest_m = kind == SiteKind::theatre || kind == SiteKind::museum ? 3000 : 800;
    if (distance(site->at, from.at) < furthest_m && writer_.try_go(members, {*site, purpose, stay_s, roam_m}, leave_s))
      return true;
  }
  return false;
}

bool Outings::buy_bread(MemberSet members, int leave_s) {
  return visit(members, SiteKind::bakery, Purpose::bread, minutes(3, 4), leave_s) ||
         visit(members, SiteKind::shop, Purpose::shopping, minutes(3, 8), leave_s);
}

bool Outings::have_lunch(MemberSet members, int leave_s) {
  if (random_.chance(0.5)) {
    const SiteKind kind = random_.chance(0.5) ? SiteKind::cafe : SiteKind::restaurant;
    if (visit(members, kind, Purpose::lunch, minutes(30, 50), leave_s)) return true;
  }
  const bool has_sandwich =
      random_.chance(0.5) && visit(members, SiteKind::bakery, Purpose::bread, minutes(3, 4), leave_s);
  return (random_.chance(0.3) && visit(members, SiteKind::bench, Purpose::bench, minutes(15, 25), leave_s)) ||
         stroll(members, Purpose::stroll, minutes(18, 35), leave_s) || has_sandwich;
}

bool Outings::stroll(MemberSet members, Purpose purpose, int stay_s, int leave_s) {
  if (members == 0) return false;
  const float roam_m = std::min(purpose == Purpose::dog_walk ? 110.0F : 200.0F, census_.reach_m(household_) / 2);
  const Site start = census_.sites().house_near(writer_.site_of(members), roam_m, random_);
  return writer_.try_go(members, {start, purpose, stay_s, roam_m}, leave_s);
}

bool Outings::go_to_park(MemberSet members, int leave_s) {
  if ((members & household_.those(&Member::is_small)) != 0 &&
      visit(members, SiteKind::playground, Purpose::playground, minutes(25, 55), leave_s))
    return true;
  if (!visit(members, SiteKind::park, Purpose::park, minutes(15, 40), leave_s))
    return stroll(members, Purpose::stroll, minutes(20, 45), leave_s);
  if (random_.chance(0.5)) visit(members, SiteKind::bench, Purpose::bench, minutes(10, 30));
  return true;
}

/// Most of a visitor's time goes to the quarter about a sight. Otherwise the sights would be blots, and the streets
/// bare.
void Outings::explore_quarter(MemberSet members, const Site& sight) {
  constexpr float kQuarterM = 750;
  constexpr float kRoamM = 250;
  constexpr int kTries = 4;
  // The opening view is apt to lie between famous sights, and would be too full to tell one walker from another.
  const Vec2 opening = census_.sites().city().about.home_m;
  for (int tries = 0; tries < kTries; ++tries) {
    const Site start = census_.sites().house_near(sight, kQuarterM, random_);
    const bool passes = distance(opening, geo::nearest_on_segment(sight.at, start.at, opening)) <
                        std::min(kRoamM, 0.9F * distance(opening, sight.at));
    if (!passes && writer_.try_go(members, {start, Purpose::stroll, minutes(20, 45), kRoamM})) return;
  }
}

bool Outings::see_sight(MemberSet members, int leave_s) {
  for (int tries = 0; tries < 3; ++tries) {
    // Of two sights they take the nearer, unless they are at it, so that a day is no zigzag across the city.
    const Vec2 here = writer_.site_of(members).at;
    const auto cost_m = [&](const Site& site) {
      return distance(site.at, here) < 200 ? 1e5F : distance(site.at, here);
    };
    auto site = census_.sites().viewpoint(random_);
    const auto other = census_.sites().viewpoint(random_);
    if (site && other && writer_.site_of(members).id != household_.home.id && cost_m(*other) < cost_m(*site))
      site = other;
    if (!site || !writer_.try_go(members, {*site, Purpose::sight, minutes(6, 16), 45}, leave_s)) continue;
    explore_quarter(members, *site);
    return true;
  }
  return stroll(members, Purpose::stroll, minutes(30, 60), leave_s);
}

bool Outings::go_out(MemberSet members, int leave_s) {
  const bool has_dog = (members & household_.those(&Member::is_dog)) != 0;
  if (random_.chance(census_.brief().flaneurs)) return stroll(members, Purpose::stroll, minutes(30, 70), leave_s);
  const float draw = random_.unit();
  if (has_dog || draw < 0.35F) return go_to_park(members, leave_s);
  if (draw < 0.4F && visit(members, SiteKind::museum, Purpose::museum, minutes(45, 90), leave_s)) return true;
  if (draw < 0.43F && !household_.is_owners) return see_sight(members, leave_s);
  const bool has_shopped = draw < 0.85F && visit(members, SiteKind::shop, Purpose::shopping, minutes(6, 20), leave_s);
  if (has_shopped && random_.chance(0.5)) return buy_bread(members) || has_shopped;
  return visit(members, SiteKind::cafe, Purpose::drink, minutes(20, 45), leave_s) || has_shopped ||
         stroll(members, Purpose::stroll, minutes(20, 45), leave_s);
}

bool Outings::go_out_for_evening(MemberSet members, int leave_s) {
  const float draw = random_.unit();
  if (draw < 0.2F && visit(members, SiteKind::theatre, Purpose::show, minutes(105, 135), leave_s)) return true;
  if (draw < 0.5F && visit(members, SiteKind::restaurant, Purpose::dinner, minutes(60, 100), leave_s)) return true;
  if (draw < 0.7F && visit(members, SiteKind::cafe, Purpose::drink, minutes(40, 90), leave_s)) return true;
  return stroll(members, Purpose::stroll, minutes(25, 60), leave_s);
}

}  // namespace parisians::people
