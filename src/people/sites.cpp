#include "parisians/people/sites.hpp"

#include <numeric>

#include "parisians/base/text.hpp"

namespace parisians::people {

using city::Ground;
using city::HouseDoor;
using geo::Vec2;

namespace {

static_assert(static_cast<int>(SiteKind::playground) == static_cast<int>(city::PlaceKind::playground));

constexpr float kSquareM = 100;
/// Half the size of what the opening view shows in the smallest usual window.
constexpr Vec2 kOpeningViewM{80, 44};
constexpr city::GroundSet kAnyFootway{Ground::pavement, Ground::path, Ground::square};

/// The hours of a place whose own are not mapped. Bakeries and museums close on a day of their own.
std::span<const city::OpenSpan> usual_hours(SiteKind kind, uint64_t variety) {
  static const auto weeks = [] {
    std::array<std::vector<std::vector<city::OpenSpan>>, static_cast<size_t>(SiteKind::playground) + 1> all;
    const auto set = [&](SiteKind of, std::initializer_list<std::string_view> texts) {
      for (const std::string_view text : texts) all[static_cast<size_t>(of)].push_back(city::parse_opening_hours(text));
    };
    set(SiteKind::cafe, {"07:00-02:00", "07:00-02:00", "07:30-23:00"});
    set(SiteKind::restaurant, {"11:30-15:30,18:30-24:00", "11:30-24:00", "11:30-15:30,18:30-24:00; Mo off"});
    set(SiteKind::theatre, {"13:30-24:00"});
    set(SiteKind::bakery, {"06:30-20:30; Mo off", "06:30-20:30; We off", "06:30-20:30; Su off", "06:30-20:30",
                           "Mo-Sa 06:30-20:30; Su 07:00-13:30"});
    set(SiteKind::shop, {"Mo-Sa 09:30-20:00", "Mo-Sa 08:30-21:00; Su 09:00-13:00", "10:00-20:00"});
    set(SiteKind::museum, {"09:00-18:00; Mo off", "09:00-18:00; Tu off"});
    set(SiteKind::worship, {"08:00-19:30"});
    set(SiteKind::metro, {"05:30-01:15"});
    set(SiteKind::station, {"05:30-01:15"});
    for (const SiteKind green : {SiteKind::park, SiteKind::bench, SiteKind::playground}) set(green, {"06:30-22:30"});
    return all;
  }();
  const auto& choices = weeks[static_cast<size_t>(kind)];
  return choices.empty() ? std::span<const city::OpenSpan>() : choices[variety % choices.size()];
}

/// Maps seldom tag whom a school is for, but its name usually says. One that is called just a school, or nothing, is
/// for all ages. Any other may teach a trade, and so is not for small children.
std::vector<SiteKind> levels_of_school(std::string_view name) {
  const bool is_primary =
      base::mentions(name, {"maternelle", "elementa", "primaire", "primar", "creche", "nursery", "infant", "kinder",
                            "grundschule", "basisschool", "paivakoti", "ala-aste", "polyvalente"});
  const bool is_secondary = base::mentions(name, {"lycee", "liceo", "college", "seconda", "high school", "gymnasi",
                                                  "realschule", "hauptschule", "gesamtschule", "berufs", "lukio"});
  if (is_primary != is_secondary) return {is_primary ? SiteKind::primary_school : SiteKind::secondary_school};
  if (!is_primary &&
      base::mentions(name, {"superieur", "conservato", "formation", "business", "universit", "hochschul"}))
    return {SiteKind::college};
  const bool is_for_all = is_primary || name.empty() ||
                          base::mentions(name, {"ecol", "scol", "scuol", "escuel", "school", "schul", "koulu", "skol"});
  if (is_for_all) return {SiteKind::primary_school, SiteKind::secondary_school};
  return {SiteKind::secondary_school};
}

/// Whether a point is in no courtyard. People who stroll in one mill about, and seldom find the way out.
bool has_long_view(const city::City& city, city::Point at) {
  constexpr float kViewM = 32;
  constexpr int kDirections = 32;
  constexpr int kLeastViews = 3;  // A courtyard may have one or two, through its passages.
  const city::GroundFrame& frame = city.ground.frame();
  int views = 0;
  for (int turn = 0; turn < kDirections && views < kLeastViews; ++turn) {
    const Vec2 end = to_map(frame, at) + geo::direction(geo::turned(0, turn * geo::kFullTurn / kDirections)) * kViewM;
    if (!ground_along(city.ground, city::Level::top, at, to_ground(frame, city.about.extent.clamp(end)))
             .meets({Ground::building, Ground::wall}))
      ++views;
  }
  return views == kLeastViews;
}

/// A threshold that is in plain sight of a point on a footway, and within 8 m or so.
std::optional<HouseDoor> door_beside(const city::GroundMap& ground, const HouseDoor& spot) {
  constexpr int kReachCells = 16;
  constexpr city::GroundSet kForecourt{Ground::pavement, Ground::path, Ground::square, Ground::open, Ground::park};
  const auto point = [&](int x, int y) {
    return city::Point{spot.step.x + x * city::Point::kPerCell, spot.step.y + y * city::Point::kPerCell};
  };
  const auto is = [&](city::Point at, Ground kind) { return ground.at(city::Level::top, at.cell()) == kind; };
  for (int y = -kReachCells; y <= kReachCells; ++y) {
    for (int x = -kReachCells; x <= kReachCells; ++x) {
      if (!is(point(x, y), Ground::threshold)) continue;
      for (const city::Cell out : {city::Cell{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
        const HouseDoor door{point(x + out.x, y + out.y), point(x - 3 * out.x, y - 3 * out.y), spot.component, 1};
        if (is(door.inside, Ground::building) && is_clear(ground, city::Level::top, spot.step, door.step, kForecourt))
          return door;
      }
    }
  }
  return std::nullopt;
}

}  // namespace

Sites::Sites(city::City city) : city_(std::move(city)), grid_(geo::Grid::over(city_.about.extent.box(), kSquareM)) {
  find_sights();
  for (const HouseDoor& spot :
       footways_in(geo::Box::around(city_.about.home_m, kOpeningViewM), 64, kAnyFootway, Outlook::open))
    spots_.push_back({spot, SiteKind::promenade});
  const geo::Box full_view = opening_view_of(city_);
  for (const HouseDoor& spot : footways_in(full_view.grown(90), 200, kAnyFootway, Outlook::open)) {
    if (!full_view.grown(35).contains(to_map(city_.ground.frame(), spot.step)))
      spots_.push_back({spot, SiteKind::side_street});
  }
  const auto is_dwelling = [](const HouseDoor& door) { return door.dwellings > 0; };
  if (std::ranges::none_of(city_.houses.doors, is_dwelling)) make_do_for_houses();
  find_stops();
  find_platforms();
  for (SiteId id = 0; id < first_spot() + spots_.size(); ++id) {
    const Site site = (*this)[id];
    const bool is_ridden_from = site.kind == SiteKind::station || site.kind == SiteKind::stop;
    tables_[static_cast<size_t>(is_ridden_from ? SiteKind::metro : site.kind)].sites.push_back(site);
    if (site.kind == SiteKind::station && platforms_.contains(id))
      tables_[static_cast<size_t>(site.kind)].sites.push_back(site);
    if (site.kind != SiteKind::school) continue;
    for (const SiteKind level : levels_of_school(name_of(id)))
      tables_[static_cast<size_t>(level)].sites.push_back(site);
  }
  // The names may all be in a language that `levels_of_school` does not know.
  if (std::vector<Site>& primary = tables_[static_cast<size_t>(SiteKind::primary_school)].sites; primary.empty())
    primary = table(SiteKind::secondary_school).sites;
  for (Table& each : tables_) index(each);
  find_neighbourhoods();
}

/// Makes `found` up to `most` different points, on the given ground and where the walking network reaches, if any does.
std::vector<HouseDoor> Sites::footways_in(const geo::Box& box, size_t most, city::GroundSet on, Outlook outlook,
                                          std::vector<HouseDoor> found) const {
  const city::Walkways& ways = city_.walkways;
  const city::GroundFrame& frame = city_.ground.frame();
  base::Random random(static_cast<uint32_t>(geo::round_int(box.min.x)),
                      static_cast<uint32_t>(geo::round_int(box.min.y)));
  for (size_t tries = 0; tries < (ways.nodes.empty() ? 400 : 16) * most && found.size() < most; ++tries) {
    const Vec2 guess{random.between(box.min.x, box.max.x), random.between(box.min.y, box.max.y)};
    city::WalkNode node{to_ground(frame, guess)};
    if (!ways.nodes.empty()) {
      const size_t cell = ways.grid.cell(guess);
      const uint32_t count = ways.first_in_cell[cell + 1] - ways.first_in_cell[cell];
      if (count == 0) continue;
      node = ways.nodes[ways.first_in_cell[cell] + random.below(count)];
    }
    // A node that is alone in its cell is drawn far more often than its share.
    if (std::ranges::find(found, node.at, &HouseDoor::step) != found.end()) continue;
    const Ground ground = city_.ground.at(city::Level::top, node.at.cell());
    if (node.component < ways.served_components && box.contains(to_map(frame, node.at)) && on.has(ground) &&
        ground == city_.ground.at(city::Level::under, node.at.cell()) && city_.about.extent.contains(guess) &&
        (outlook == Outlook::any || has_long_view(city_, node.at)))
      found.push_back({node.at, node.at, node.component, 1});
  }
  return found;
}

void Sites::make_do_for_houses() {
  constexpr size_t kEnoughDoors = 40;
  constexpr size_t kMostFootways = 4000;
  std::vector<HouseDoor> doors;
  for (SiteId venue = 0; venue < city_.venues.all.size(); ++venue) {
    const HouseDoor door = door_of(venue);
    const SiteKind kind = kind_of(venue);
    if (door.leads_in() && (kind <= SiteKind::restaurant || kind == SiteKind::bakery || kind == SiteKind::shop))
      doors.push_back(door);
  }
  const geo::Box all = city_.about.extent.box();
  if (doors.size() < kEnoughDoors) {
    const std::vector<HouseDoor> footways = footways_in(all, kMostFootways, kAnyFootway, Outlook::any);
    for (const HouseDoor& spot : footways) {
      if (const auto door = door_beside(city_.ground, spot)) doors.push_back(*door);
    }
    if (doors.size() < kEnoughDoors) doors = footways;
  }
  if (doors.empty()) doors = footways_in(all, kMostFootways, city::kWalkable, Outlook::any);
  if (doors.empty())
    throw city::CityError(city_.about.name + ": the city has no pavement to stand on. Bake an area that has streets.");
  for (const HouseDoor& door : doors) spots_.push_back({door});
}

void Sites::find_sights() {
  constexpr size_t kMostSights = 100;
  constexpr size_t kViewpoints = 40;
  const city::FeatureSet& labels = city_.features.names;
  for (const city::Feature& label : labels.all()) {
    const bool is_square = label.kind == city::FeatureKind::square_name;
    if ((label.kind != city::FeatureKind::landmark_name && !is_square) ||
        !city_.about.extent.contains(label.box.centre()))
      continue;
    // Version 1 of `features` has no fame, so there the size stands for it.
    const float fame = label.rank > 0 ? static_cast<float>(label.rank) : std::min(label.size_m / 2, 70.0F);
    sights_.push_back({labels.name(label), label.box.centre(), label.size_m, fame / city::kGreatestFame});
  }
  std::ranges::stable_sort(sights_, std::greater(), &Sight::fame);
  sights_.resize(std::min(sights_.size(), kMostSights));
  for (size_t number = 0; number < sights_.size(); ++number) {
    const Sight& sight = sights_[number];
    const geo::Box about = geo::Box::around(sight.at, std::clamp(0.7F * sight.size_m + 45, 60.0F, 170.0F));
    // A crowd needs room, so most viewpoints are on squares and paths, where there are any.
    std::vector<HouseDoor> spots =
        footways_in(about, kViewpoints * 2 / 3, {Ground::square, Ground::path}, Outlook::open);
    spots = footways_in(about.grown(10), kViewpoints, kAnyFootway, Outlook::open, std::move(spots));
    // A sight cannot be seen from beneath it, nor a crowd that stands there.
    for (const city::Feature* roof : city_.features.scales[0].find(geo::Box::around(sight.at, 1))) {
      if (roof->kind != city::FeatureKind::canopy) continue;
      std::erase_if(spots,
                    [&](const HouseDoor& spot) { return roof->box.contains(to_map(city_.ground.frame(), spot.step)); });
    }
    const auto first = static_cast<SiteId>(first_spot() + spots_.size());
    for (const HouseDoor& spot : spots) spots_.push_back({spot, SiteKind::viewpoint, static_cast<uint32_t>(number)});
    const float relative = sight.fame / std::max(sights_.front().fame, 0.01F);
    const float squared = relative * relative;
    const auto draws = static_cast<size_t>(6 + 400 * squared * squared * squared);
    for (size_t draw = 0; draw < draws && !spots.empty(); ++draw)
      viewpoint_draw_.push_back((*this)[first + static_cast<SiteId>(draw % spots.size())]);
  }
}

/// Sorts the sites by square, and then passes each square's run on to its neighbours in two sweeps, as a distance
/// transform does.
void Sites::index(Table& table) const {
  if (table.sites.empty()) return;
  std::vector<uint32_t> next(grid_.cells() + 1);
  for (const Site& site : table.sites) ++next[grid_.cell(site.at) + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  table.runs.resize(grid_.cells());
  for (size_t cell = 0; cell < grid_.cells(); ++cell) {
    const uint32_t count = std::min<uint32_t>(next[cell + 1] - next[cell], UINT16_MAX);
    table.runs[cell] = {next[cell], static_cast<uint16_t>(count), count > 0};
  }
  for (const Site& site : std::vector(table.sites)) table.sites[next[grid_.cell(site.at)]++] = site;
  const auto cells = static_cast<int>(grid_.cells());
  for (const int way : {1, -1}) {
    for (int cell = way > 0 ? 0 : cells - 1; cell >= 0 && cell < cells; cell += way) {
      Table::Run& run = table.runs[static_cast<size_t>(cell)];
      const int row = cell / grid_.columns;
      const Vec2 middle =
          grid_.origin +
          Vec2{static_cast<float>(cell % grid_.columns) + 0.5F, static_cast<float>(row) + 0.5F} * kSquareM;
      for (const int back : {1, grid_.columns - 1, grid_.columns, grid_.columns + 1}) {
        const int other = cell - way * back;
        if (run.is_own || other < 0 || other >= cells) continue;
        const Table::Run offer = table.runs[static_cast<size_t>(other)];
        if (run.count > 0 && offer.first == run.first) continue;
        if (offer.count > 0 && (run.count == 0 || distance(table.sites[offer.first].at, middle) <
                                                      distance(table.sites[run.first].at, middle)))
          run = {offer.first, offer.count};
      }
    }
  }
}

void Sites::find_neighbourhoods() {
  constexpr size_t kCount = 8192;
  const std::vector<Site>& houses = table(SiteKind::house).sites;
  std::vector<uint64_t> running(houses.size());
  uint64_t total = 0;
  for (size_t i = 0; i < houses.size(); ++i) running[i] = total += door_of(houses[i].id).dwellings;
  for (uint64_t number = 1; number <= kCount; ++number) {
    const uint64_t dwelling = (((number * base::kGoldenRatio) >> 32U) * total) >> 32U;
    neighbourhoods_.push_back(
        houses[static_cast<size_t>(std::ranges::upper_bound(running, dwelling) - running.begin())]);
  }
}

std::optional<Site> Sites::near(SiteKind kind, Vec2 at, base::Random& random) const {
  const Table& of_kind = table(kind);
  const uint64_t draw = random.next() >> 32U;
  if (of_kind.sites.empty()) return std::nullopt;
  const Table::Run run = of_kind.runs[grid_.cell(at)];
  return of_kind.sites[run.first + static_cast<size_t>((draw * run.count) >> 32U)];
}

std::optional<Site> Sites::nearest(SiteKind kind, Vec2 at, float within_m) const {
  const Table& of_kind = table(kind);
  std::optional<Site> best;
  if (of_kind.sites.empty()) return best;
  grid_.for_cells(geo::Box::around(at, std::min(within_m, 2 * kSquareM)), [&](size_t cell) {
    for (const Site& site : std::span(of_kind.sites).subspan(of_kind.runs[cell].first, of_kind.runs[cell].count)) {
      if (distance(site.at, at) < (best ? distance(best->at, at) : within_m)) best = site;
    }
  });
  return best;
}

std::optional<Site> Sites::any(SiteKind kind, base::Random& random) const {
  const std::vector<Site>& sites = table(kind).sites;
  return sites.empty() ? std::nullopt : std::optional(sites[random.below(sites.size())]);
}

Site Sites::house_near(const Site& middle, float within_m, base::Random& random) const {
  constexpr int kTries = 4;
  const Table& houses = table(SiteKind::house);
  for (int tries = 1;; ++tries) {
    const Vec2 at = middle.at + Vec2{random.between(-1, 1), random.between(-1, 1)} * within_m;
    const Table::Run run = houses.runs[grid_.cell(at)];
    // The nearest house to a point in a river or a park is on its edge, where too many would then live.
    if (!run.is_own && tries < kTries) continue;
    const Site& house = houses.sites[run.first + random.below(run.count)];
    if (house.component == middle.component) return house;
    if (tries == kTries) return middle;
  }
}

std::optional<Site> Sites::viewpoint(base::Random& random) const {
  if (viewpoint_draw_.empty()) return std::nullopt;
  return viewpoint_draw_[random.below(viewpoint_draw_.size())];
}

bool Sites::is_open(const Site& site, geo::Weekday weekday, int from_s, int to_s) const {
  if (!is_venue(site.id) && site.kind != SiteKind::stop) return true;
  std::span<const city::OpenSpan> hours;
  if (is_venue(site.id) && !city_.places.open_spans.empty())
    hours = city_.places.hours_of(city_.venues.all[site.id].place);
  if (hours.empty()) hours = usual_hours(site.kind == SiteKind::stop ? SiteKind::metro : site.kind, base::mix(site.id));
  const int monday_s = static_cast<int>(weekday) * geo::kDayS;
  return hours.empty() || city::is_open(hours, (monday_s + from_s) / geo::kMinuteS, (monday_s + to_s) / geo::kMinuteS);
}

SiteKind Sites::kind_of(SiteId id) const {
  if (is_venue(id))
    return static_cast<SiteKind>(
        std::min(city_.places.all[city_.venues.all[id].place].kind, city::PlaceKind::playground));
  if (id >= first_spot()) return spots_[id - first_spot()].kind;
  return door_of(id).dwellings > 0 ? SiteKind::house : SiteKind::premises;
}

HouseDoor Sites::door_of(SiteId id) const {
  if (id >= first_spot()) return spots_[id - first_spot()].door;
  if (!is_venue(id)) return city_.houses.doors[id - city_.venues.all.size()];
  const city::Door& door = city_.venues.doors[city_.venues.all[id].first_door];
  const auto components = city_.houses.venue_components;
  return {door.step, door.inside, id < components.size() ? components[id] : uint16_t{0}, 1};
}

Site Sites::operator[](SiteId id) const {
  const HouseDoor door = door_of(id);
  return {to_map(city_.ground.frame(), door.step), id, door.component, kind_of(id)};
}

std::string_view Sites::name_of(SiteId id) const {
  if (const Sight* sight = sight_of(id)) return sight->name;
  if (kind_of(id) == SiteKind::stop)
    return city_.transit.name(city_.transit.stops[spots_[id - first_spot()].subject].name);
  return is_venue(id) ? city_.places.name(city_.places.all[city_.venues.all[id].place]) : "";
}

const Sight* Sites::sight_by(Vec2 at) const {
  constexpr float kPassingM = 110;
  const auto found =
      std::ranges::find_if(sights_, [&](const Sight& sight) { return distance(sight.at, at) < kPassingM; });
  return found != sights_.end() ? &*found : nullptr;
}

const Sight* Sites::sight_of(SiteId id) const {
  return id >= first_spot() && kind_of(id) == SiteKind::viewpoint ? &sights_[spots_[id - first_spot()].subject]
                                                                  : nullptr;
}

}  // namespace parisians::people
