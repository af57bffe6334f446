// People, pins and occasions: the same five routes for each list, and a person's day.

#include "call.hpp"
#include "output/diary_json.hpp"
#include "parisians/people/diary.hpp"
#include "remote/roster_edits.hpp"

namespace parisians::cli {
namespace {

using config::Individual;
using config::OccasionEntry;
using config::PinEntry;
using config::Roster;

std::vector<std::string> places_of(const Individual& person) { return {person.home, person.work}; }
std::vector<std::string> places_of(const auto& entry) { return {entry.at}; }

/// Whether the places of an item were found in the town that is shown.
bool is_on_map(const Individual& person, const engine::Population& population) {
  const auto shown = std::ranges::find(population.trackables, person.name, &engine::Trackable::name);
  if (shown == population.trackables.end() || !population.residents.census) return true;
  return (person.home.empty() || shown->home) && (person.work.empty() || person.is_dog || shown->work);
}
bool is_on_map(const PinEntry& pin, const engine::Population& population) {
  return std::ranges::count(population.pins, pin.name, &people::Pin::name) > 0;
}
bool is_on_map(const OccasionEntry& entry, const engine::Population& population) {
  return entry.at.empty() || entry.show == config::Show::none ||
         std::ranges::count(population.residents.occasions, entry.name, &people::Occasion::name) > 0;
}

template <class Item>
class ListRoutes {
 public:
  using List = config::RosterList<Item> Roster::*;

  static void add_to(std::vector<Route>& routes, const std::string& path, List list) {
    const auto add = [&](std::string_view method, const char* end, auto handler) {
      routes.push_back({method, path + end, Route::Access::phone, [list, handler](const Call& call) {
                          return json_response((ListRoutes(call, list).*handler)());
                        }});
    };
    add("GET", "", &ListRoutes::read_all);
    add("POST", "", &ListRoutes::create);
    add("GET", "/*", &ListRoutes::read);
    add("PATCH", "/*", &ListRoutes::update);
    add("DELETE", "/*", &ListRoutes::remove);
  }

 private:
  ListRoutes(const Call& call, List list) : call_(call), list_(list) {}

  RecordOf<Item>& record_in(Roster& roster, uint32_t id) const {
    if (RecordOf<Item>* record = find_record(roster.*list_, id)) return *record;
    throw not_found();
  }

  [[nodiscard]] Call::Json shown(const RecordOf<Item>& record) const {
    Call::Json entry{{"id", record.id}};
    entry.update(json_of(record.item));
    entry["is_on_map"] = is_on_map(record.item, *call_.services.link.state()->population);
    return entry;
  }

  /// `earlier` with the request's changes. Only places that change are looked up, so an entry that was made for another
  /// town can still be edited. A token is never chosen by the client.
  [[nodiscard]] Item changed(const std::optional<Item>& earlier, const city::City& city) const {
    Call::Json changes = call_.object();
    changes.erase("is_on_map");
    changes.erase("tracker_token");
    Call::Json entry = earlier ? json_of(*earlier) : Call::Json::object();
    entry.merge_patch(changes);
    Item item;
    read_item(entry, item);
    for (const std::string& place : places_of(item)) {
      if (!place.empty() && !(earlier && std::ranges::count(places_of(*earlier), place) > 0)) find_on_map(city, place);
    }
    return item;
  }

  [[nodiscard]] Call::Json read_all() const {
    const Roster roster = call_.services.roster.current();
    Call::Json all = Call::Json::array();
    for (const auto& record : (roster.*list_).records) {
      if (!record.is_removed) all.push_back(shown(record));
    }
    return all;
  }

  [[nodiscard]] Call::Json read() const {
    Roster roster = call_.services.roster.current();
    return shown(record_in(roster, call_.id()));
  }

  [[nodiscard]] Call::Json create() const {
    uint32_t id = 0;
    Roster roster = call_.services.roster.edit([&](Roster& edited, const Wall::State& state) {
      id = add_record(edited.*list_, changed(std::nullopt, state.city), edited.next_id);
    });
    return shown(record_in(roster, id));
  }

  [[nodiscard]] Call::Json update() const {
    Roster roster = call_.services.roster.edit([&](Roster& edited, const Wall::State& state) {
      RecordOf<Item>& record = record_in(edited, call_.id());
      const Item item = changed(record.item, state.city);
      if (item.name != record.item.name) refuse_namesake(edited.*list_, item.name, record.id);
      record.item = item;
      record.is_edited = true;
    });
    return shown(record_in(roster, call_.id()));
  }

  [[nodiscard]] Call::Json remove() const {
    call_.services.roster.edit(
        [&](Roster& edited, const Wall::State&) { remove_record(edited.*list_, record_in(edited, call_.id()).id); });
    return Call::Json::object();
  }

  const Call& call_;
  List list_;
};

net::HttpResponse read_day(const Call& call) {
  Roster roster = call.services.roster.current();
  const auto* record = find_record(roster.people, call.id());
  if (record == nullptr) throw not_found();
  const auto state = call.services.link.state();
  const engine::Population& population = *state->population;
  const auto person = std::ranges::find(population.trackables, record->item.name, &engine::Trackable::name);
  const people::Census* census = population.residents.census.get();
  if (person == population.trackables.end() || census == nullptr || !census->household_of(person->id))
    throw net::HttpError(409, base::tr("{name} only wanders, and has no day to read.", {{"name", record->item.name}}));
  Call::Json diary = diary_json(*census, *population.names, person->id, state->time);
  diary["id"] = record->id;
  diary["now"] = people::clock_text(static_cast<int>(state->time.hour * geo::kHourS));
  return json_response(diary);
}

}  // namespace

std::vector<Route> roster_routes() {
  std::vector<Route> routes{{"GET", "/api/people/*/day", Route::Access::phone, read_day}};
  ListRoutes<Individual>::add_to(routes, "/api/people", &Roster::people);
  ListRoutes<PinEntry>::add_to(routes, "/api/pins", &Roster::pins);
  ListRoutes<OccasionEntry>::add_to(routes, "/api/occasions", &Roster::occasions);
  return routes;
}

}  // namespace parisians::cli
