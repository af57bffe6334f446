#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "parisians/base/random.hpp"
#include "parisians/city/city.hpp"
#include "parisians/geo/calendar.hpp"

namespace parisians::people {

/// The kinds of city::PlaceKind, in the same order, and then those that are no venue.
enum class SiteKind : uint8_t {
  cafe,
  restaurant,
  theatre,
  hotel,
  bakery,
  shop,
  museum,
  sight,
  worship,
  metro,    ///< Railway stations are listed under this kind too.
  station,  ///< Only those that trains are seen to call at are listed under this kind.
  school,
  college,
  office,
  park,
  bench,
  playground,
  house,
  premises,     ///< The door of an office block or a hall.
  viewpoint,    ///< Open ground beside a famous sight.
  promenade,    ///< A footway in the opening view.
  side_street,  ///< A footway just outside it.
  /// No site is of these two. They list each school that may be for children under 11, and for those from 11.
  primary_school,
  secondary_school,
  stop,  ///< A footway beside a tram's or a ferry's stop. These are listed under `metro` too.
};

/// The venues come first, so a venue's id is its index in city::Venues.
using SiteId = uint32_t;

/// Somewhere that a trip can start or end.
struct Site {
  geo::Vec2 at;
  SiteId id = 0;
  uint16_t component = 0;  ///< Of the walking network. Nobody walks from one to another.
  SiteKind kind = SiteKind::house;
};

/// A monument or a square that visitors go to see.
struct Sight {
  std::string_view name;
  geo::Vec2 at;
  float size_m = 0;
  float fame = 0;  ///< From 0 to 1.
};

/// All the sites of a city. Finding one of a kind near a point is a lookup in a table, because a start works out the
/// days of everyone at once. A city that lacks doors makes do with its shops' doors, or else with its footways.
class Sites {
 public:
  /// What the opening view shows on a screen of 1920x1080.
  static geo::Box opening_view_of(const city::City& city) { return geo::Box::around(city.about.home_m, {125, 70}); }

  explicit Sites(city::City city);

  /// One of the sites of a kind in the nearest 100 m square that has any.
  [[nodiscard]] std::optional<Site> near(SiteKind kind, geo::Vec2 at, base::Random& random) const;
  /// The very nearest site of a kind, if there is one within `within_m`.
  [[nodiscard]] std::optional<Site> nearest(SiteKind kind, geo::Vec2 at, float within_m) const;
  /// Any site of a kind, each as likely as another.
  [[nodiscard]] std::optional<Site> any(SiteKind kind, base::Random& random) const;
  /// The middle of a neighbourhood. Successive numbers are spread evenly over the city's dwellings.
  [[nodiscard]] Site neighbourhood(uint32_t number) const { return neighbourhoods_[number % neighbourhoods_.size()]; }
  /// A house within a few streets of `middle`.
  [[nodiscard]] Site house_near(const Site& middle, float within_m, base::Random& random) const;
  /// A viewpoint of a sight, which is likelier the more famous it is.
  [[nodiscard]] std::optional<Site> viewpoint(base::Random& random) const;

  /// Whether a site is open all through a visit, by its own hours or the usual ones of its kind. The times count from
  /// the midnight at which `weekday` starts.
  [[nodiscard]] bool is_open(const Site& site, geo::Weekday weekday, int from_s, int to_s) const;

  [[nodiscard]] bool is_venue(SiteId id) const { return id < city_.venues.all.size(); }
  [[nodiscard]] SiteKind kind_of(SiteId id) const;
  [[nodiscard]] city::HouseDoor door_of(SiteId id) const;
  [[nodiscard]] Site operator[](SiteId id) const;
  /// The name of a venue, of a stop, or of a viewpoint's sight. May be empty.
  [[nodiscard]] std::string_view name_of(SiteId id) const;
  /// Null unless the site is a viewpoint.
  [[nodiscard]] const Sight* sight_of(SiteId id) const;
  /// The most famous sight that someone at `at` is passing, or null.
  [[nodiscard]] const Sight* sight_by(geo::Vec2 at) const;
  /// The numbers of the city::TransitStops at which the vehicles for a station or a stop call in the open.
  [[nodiscard]] std::span<const uint32_t> platforms_of(SiteId id) const;
  [[nodiscard]] const city::City& city() const { return city_; }

 private:
  static constexpr size_t kKinds = static_cast<size_t>(SiteKind::stop) + 1;

  /// The sites of one kind, sorted by their square of `grid_`.
  struct Table {
    /// A square's own sites, or those of the nearest square that has any.
    struct Run {
      uint32_t first = 0;
      uint16_t count = 0;
      bool is_own = false;
    };

    std::vector<Site> sites;
    std::vector<Run> runs;
  };
  /// A site that the city does not store.
  struct Spot {
    city::HouseDoor door;
    SiteKind kind = SiteKind::house;
    uint32_t subject = 0;  ///< The number of a viewpoint's sight, or of a city::TransitStop.
  };

  /// An open outlook rules out courtyards, where those who stroll or look at a sight would be hidden.
  enum class Outlook : uint8_t { any, open };

  [[nodiscard]] const Table& table(SiteKind kind) const { return tables_[static_cast<size_t>(kind)]; }
  [[nodiscard]] size_t first_spot() const { return city_.venues.all.size() + city_.houses.doors.size(); }
  [[nodiscard]] std::vector<city::HouseDoor> footways_in(const geo::Box& box, size_t most, city::GroundSet on,
                                                         Outlook outlook,
                                                         std::vector<city::HouseDoor> found = {}) const;
  void make_do_for_houses();
  void find_sights();
  void find_stops();
  void find_platforms();
  void index(Table& table) const;
  void find_neighbourhoods();

  const city::City city_;  ///< A copy shares the mapped sections.
  geo::Grid grid_;
  std::vector<Spot> spots_;
  std::vector<Sight> sights_;
  std::map<SiteId, std::vector<uint32_t>> platforms_;
  std::vector<Site> viewpoint_draw_;  ///< Each viewpoint, repeated by the fame of its sight.
  std::array<Table, kKinds> tables_;
  std::vector<Site> neighbourhoods_;
};

}  // namespace parisians::people
