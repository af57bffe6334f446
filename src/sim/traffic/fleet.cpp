#include "parisians/sim/traffic/fleet.hpp"

#include "parisians/config/settings.hpp"
#include "parisians/geo/calendar.hpp"
#include "parisians/sim/hourly_curve.hpp"

namespace parisians::sim {

using city::VehicleKind;

namespace {

constexpr HourlyCurve kBusyness{0.4F, 0.22F, 0.45F, 1, 1, 0.95F, 1, 0.65F};
constexpr TimeMs kLeastRestMs = 5000;

/// The share of the fleet that is on the road, in a city whose people keep hours.
float rush_at(int day, double hour) {
  using Percentages = std::array<uint8_t, 24>;
  // clang-format off
  //                               0   1   2   3   4   5   6   7    8   9  10  11  12  13  14  15  16  17   18  19  20  21  22  23
  constexpr Percentages kWeekday {28, 18, 13, 10, 12, 22, 45, 85, 100, 95, 68, 62, 68, 68, 62, 66, 80, 95, 100, 92, 66, 48, 42, 36};
  constexpr Percentages kSaturday{40, 32, 22, 15, 12, 14, 20, 28,  38, 50, 60, 68, 70, 66, 68, 72, 74, 75,  75, 72, 62, 52, 48, 46};
  constexpr Percentages kSunday  {42, 34, 24, 16, 12, 11, 13, 16,  22, 30, 42, 50, 54, 50, 50, 54, 60, 68,  72, 68, 56, 44, 38, 32};
  // clang-format on
  const auto at = [&](int whole_hour) {
    const geo::Weekday weekday = geo::rhythm_of(day + whole_hour / 24);
    const Percentages& curve =
        weekday == geo::Weekday::sunday ? kSunday : (weekday == geo::Weekday::saturday ? kSaturday : kWeekday);
    return static_cast<float>(curve[static_cast<size_t>(whole_hour % 24)]) / 100;
  };
  const auto before = static_cast<int>(hour);
  return at(before) + (at(before + 1) - at(before)) * static_cast<float>(hour - before);
}

bool starts_in_tunnel(const city::Lanes& map, uint32_t lane) {
  const auto is_hidden = [&](float along_m) {
    return map.spot(lane, city::kNoTrack, along_m).stretch->cover == city::Cover::tunnel;
  };
  return map.tracks[lane].length_m > 30 && is_hidden(0) && is_hidden(15);
}

Vehicle new_driver(uint32_t id, VehicleKind kind, base::Random& source, double trip_m) {
  Vehicle vehicle{.id = id, .kind = kind, .random = base::Random(source.next())};
  base::Random& random = vehicle.random;
  const bool is_car = kind == VehicleKind::car;
  vehicle.length_m = city::kVehicleSizes[static_cast<size_t>(kind)].length_m -
                     (is_car ? 0.8F * static_cast<float>(base::mix(id) % 8) / 8 : 0);
  vehicle.speed_factor = is_car ? random.between(0.9F, 1.1F) : random.between(0.85F, 1);
  vehicle.braking_m_s2 = random.between(1.6F, 2.4F);
  vehicle.gap_m = kind == VehicleKind::bicycle ? 1.2F : random.between(1.5F, 2.4F);
  vehicle.delay_s = random.between(0, 0.9F);
  vehicle.trip_left_m = static_cast<float>(trip_m) * random.between(0.4F, 1.6F);
  vehicle.front_m = vehicle.was_m = vehicle.length_m;
  return vehicle;
}

}  // namespace

size_t natural_traffic(const city::Lanes& map) {
  constexpr double kLikedMetresPerVehicle = 210;  // Gives Paris about 20,000.
  double liked_m = 0;
  for (const city::Track& track : map.tracks.first(map.lanes.size()))
    liked_m += track.length_m * liking_for(track.kind);
  return static_cast<size_t>(std::min(liked_m / kLikedMetresPerVehicle, 50000.0));
}

Fleet::Fleet(RoadState& roads, const config::WorldSettings& settings, uint64_t seed, TimeMs now)
    : roads_(roads),
      has_rush_hours_(settings.life.routines),
      full_size_(settings.vehicles < 0 || roads.lanes.empty() ? natural_traffic(roads.map)
                                                              : static_cast<size_t>(settings.vehicles)),
      random_(base::mix(seed, base::hash_text("traffic")), static_cast<uint64_t>(settings.traffic.source_seed)) {
  if (full_size_ == 0) return;
  for (uint32_t lane = 0; lane < roads.lanes.size(); ++lane) {
    if (roads.map.lanes[lane].way_in == city::Lane::Gate::none && !starts_in_tunnel(roads.map, lane)) continue;
    sources_.push_back({lane, base::Random(random_.next())});
    std::swap(sources_.back(), sources_[random_.below(sources_.size())]);
  }
  reckon_demand(config::time_after(settings, 0).day, config::time_after(settings, 0).hour, settings.traffic);
  scatter(now, settings.traffic);
}

void Fleet::reckon_demand(int day, double hour, const config::TrafficSettings& settings) {
  const double most = static_cast<double>(full_size_) * settings.density;
  const float busyness = has_rush_hours_ ? rush_at(day, hour) : at_hour(kBusyness, hour);
  wanted_ = static_cast<size_t>(std::ceil(most * (settings.follows_hour ? busyness : 1)));
  while (kinds_.size() < std::max(full_size_, wanted_)) {
    const float share = random_.unit();
    const bool is_bicycle = share >= 1 - settings.bicycles;
    const VehicleKind kind =
        share < settings.buses ? VehicleKind::bus : (is_bicycle ? VehicleKind::bicycle : VehicleKind::car);
    resting_[static_cast<size_t>(kind)].push_front({static_cast<uint32_t>(kinds_.size()), kLongAgo});
    kinds_.push_back(kind);
  }
}

std::optional<Vehicle> Fleet::offer(uint32_t lane, base::Random& random, TimeMs now,
                                    const config::TrafficSettings& settings) const {
  std::optional<VehicleKind> chosen;
  size_t total = 0;
  for (const VehicleKind kind : {VehicleKind::car, VehicleKind::bus, VehicleKind::bicycle}) {
    const auto& resting = resting_[static_cast<size_t>(kind)];
    if (resting.empty() || now - resting.front().since < kLeastRestMs || !roads_.map.tracks[lane].admits(kind))
      continue;
    total += resting.size();
    if (random.below(total) < resting.size()) chosen = kind;
  }
  if (!chosen) return std::nullopt;
  return new_driver(resting_[static_cast<size_t>(*chosen)].front().id, *chosen, random, settings.trip_m);
}

void Fleet::launch(uint32_t lane, const Vehicle& vehicle) {
  resting_[static_cast<size_t>(vehicle.kind)].pop_front();
  roads_.insert(lane, vehicle);
  roads_.lanes[lane].booked_cm += RoadState::booking_of(vehicle);
  ++on_road_;
}

void Fleet::scatter(TimeMs now, const config::TrafficSettings& settings) {
  std::vector<float> running(roads_.lanes.size());
  float total = 0;
  for (uint32_t lane = 0; lane < running.size(); ++lane)
    running[lane] = total += roads_.length_m(lane) * liking_for(roads_.map.tracks[lane].kind);
  for (size_t tries = 8 * wanted_; tries > 0 && on_road_ < wanted_; --tries) {
    const auto lane = static_cast<uint32_t>(
        std::lower_bound(running.begin(), running.end() - 1, random_.unit() * total) - running.begin());
    auto vehicle = offer(lane, random_, now, settings);
    if (!vehicle || !roads_.has_room(lane, *vehicle)) continue;
    vehicle->front_m = vehicle->was_m = random_.between(vehicle->length_m, roads_.length_m(lane) - 1);
    vehicle->trip_left_m *= random_.unit();
    const auto is_in_the_way = [&](const Vehicle& other) {
      return other.rear_m() < vehicle->front_m + 2 && vehicle->rear_m() < other.front_m + 2;
    };
    if (std::ranges::none_of(roads_.lanes[lane].queue, is_in_the_way)) launch(lane, *vehicle);
  }
}

bool Fleet::release(Source& source, TimeMs now, const config::TrafficSettings& settings) {
  const LaneState& lane = roads_.lanes[source.lane];
  const auto is_at_mouth = [](const Blockage& zone) { return zone.from_m < 2 * RoadState::kMouthM; };
  if (lane.incoming > 0 || roads_.is_mouth_held(source.lane, now) ||
      std::ranges::any_of(std::ranges::equal_range(roads_.blockages, source.lane, {}, &Blockage::track), is_at_mouth))
    return false;
  auto vehicle = offer(source.lane, source.random, now, settings);
  if (!vehicle || !roads_.has_room(source.lane, *vehicle)) return false;
  const float clear_m =
      lane.queue.empty() ? roads_.length_m(source.lane) : lane.queue.back().was_m - lane.queue.back().length_m;
  if (!lane.queue.empty() && clear_m < vehicle->room_m()) return false;
  if (roads_.map.lanes[source.lane].way_in != city::Lane::Gate::parking)
    vehicle->speed_m_s = std::min(7.0F, (clear_m - vehicle->length_m) / 3);
  launch(source.lane, *vehicle);
  return true;
}

void Fleet::step(TimeMs now, int day, double hour, const config::TrafficSettings& settings) {
  if (sources_.empty()) return;
  reckon_demand(day, hour, settings);
  // The sources are served round robin, so that each comes up once in every `source_every_s`.
  const auto count = static_cast<double>(sources_.size());
  const double until = next_source_ + count * kDriveS / settings.source_every_s;
  for (auto turn = static_cast<size_t>(next_source_); turn < static_cast<size_t>(until); ++turn) {
    const auto number = static_cast<uint32_t>(turn % sources_.size());
    Source& source = sources_[number];
    const bool is_quiet =
        roads_.map.lanes[source.lane].way_in == city::Lane::Gate::parking && source.random.chance(0.5);
    if (on_road_ + owing_.size() >= wanted_ || source.owed > 0 || is_quiet) continue;
    source.owed = static_cast<int>(settings.source_count);
    owing_.push_back(number);
  }
  next_source_ = until - count * std::floor(until / count);
  std::erase_if(owing_, [&](uint32_t number) {
    Source& source = sources_[number];
    if (on_road_ < wanted_ && release(source, now, settings)) {
      --source.owed;
    } else if (source.random.chance(0.05)) {
      source.owed = 0;  // A source that is blocked leaves its share to the others.
    }
    return source.owed == 0;
  });
}

void Fleet::take_back(const Vehicle& vehicle, TimeMs now) {
  resting_[static_cast<size_t>(vehicle.kind)].push_back({vehicle.id, now});
  --on_road_;
}

}  // namespace parisians::sim
