#include "parisians/sim/puppets/puppets.hpp"

#include "parisians/sim/traffic/road_crossing.hpp"

namespace parisians::sim {

using messages::PuppetKind;
using messages::PuppetView;

namespace {

/// A bird above this is in nobody's way.
constexpr float kOverheadM = 3;

std::optional<city::VehicleKind> vehicle_kind_of(const PuppetView& puppet) {
  if (puppet.kind == PuppetKind::walker || puppet.kind == PuppetKind::bird) return std::nullopt;
  return static_cast<city::VehicleKind>(static_cast<int>(puppet.kind) - static_cast<int>(PuppetKind::car));
}

city::VehicleSize size_of(const PuppetView& puppet) {
  const auto kind = vehicle_kind_of(puppet);
  return kind ? city::kVehicleSizes[static_cast<size_t>(*kind)] : city::VehicleSize{0.8F, 0.8F};
}

void add_body(const PuppetView& puppet, messages::Snapshot& snapshot) {
  using messages::BirdView;
  using messages::VehicleView;
  if (const auto kind = vehicle_kind_of(puppet)) {
    snapshot.vehicles.push_back({.id = puppet.number,
                                 .kind = static_cast<VehicleView::Kind>(*kind),
                                 .state = puppet.is_moving ? VehicleView::State::cruising : VehicleView::State::stopped,
                                 .is_puppet = true,
                                 .at = puppet.at,
                                 .facing = puppet.facing,
                                 .length_m = size_of(puppet).length_m,
                                 .width_m = size_of(puppet).width_m,
                                 .shown = puppet.shown});
    return;
  }
  snapshot.birds.push_back({puppet.number, BirdView::Kind::pigeon,
                            puppet.height_m > 0.2F ? BirdView::State::flying : BirdView::State::resting, puppet.at,
                            puppet.facing, puppet.height_m, puppet.shown});
}

}  // namespace

void Puppets::configure(const config::Settings& settings) {
  stay_s_ = settings.puppet_stay_s;
  // Whoever lets orders in keeps to the limit. There may be two of them, a port and a replay, and some puppets fading.
  most_ = 3 * static_cast<size_t>(settings.puppet_most);
}

void Puppets::direct(const messages::PuppetInput& puppet_input, TimeMs time) {
  now_s_ += puppet_input.passed_s;
  for (const messages::PuppetOrder& order : puppet_input.orders) {
    if (const auto found = all_.find(order.id); found != all_.end()) {
      found->second.obey(order, now_s_ - order.age_s);
    } else if (!order.remove && all_.size() < most_) {
      all_.try_emplace(order.id, messages::kFirstPuppet | made_++, order, now_s_ - order.age_s);
    }
  }
  for (auto& [id, puppet] : all_) puppet.move(now_s_, time, stay_s_);
  std::erase_if(all_, [](const auto& entry) { return entry.second.is_gone(); });
}

std::vector<Blockage> Puppets::blockages(const city::City& city, const StretchFinder& stretches) const {
  constexpr float kHeededAheadM = 2.5F;
  std::vector<Blockage> all;
  for (const auto& [id, puppet] : all_) {
    const PuppetView& view = puppet.view();
    if (view.height_m > kOverheadM) continue;
    const city::VehicleSize size = size_of(view);
    const geo::Vec2 front = view.at + view.facing * (size.length_m / 2 + (view.is_moving ? kHeededAheadM : 0));
    RoadCrossing(city, stretches, view.at - view.facing * (size.length_m / 2), front, city::Level::top,
                 size.width_m / 2)
        .block(all);
  }
  std::ranges::sort(all, {}, &Blockage::track);
  return all;
}

std::optional<geo::Vec2> Puppets::near(geo::Vec2 at, float within_m) const {
  for (const auto& [id, puppet] : all_) {
    const PuppetView& view = puppet.view();
    if (view.height_m <= kOverheadM && distance(view.at, at) < within_m + 1 + size_of(view).length_m / 2)
      return view.at;
  }
  return std::nullopt;
}

void Puppets::observe(const messages::ViewQuery& query, messages::Snapshot& snapshot) const {
  for (const auto& [id, puppet] : all_) {
    const PuppetView& view = snapshot.puppets.emplace_back(puppet.view());
    const messages::WalkerView walker = puppet.as_walker(query.time_ms);
    if (query.chosen == view.number) snapshot.chosen = walker;
    if (view.kind == PuppetKind::walker || !view.name.empty()) snapshot.featured.push_back(walker);
    if (!query.box.contains(view.at)) continue;
    if (!query.tracks) {
      snapshot.specks.push_back(view.at);
    } else if (view.kind == PuppetKind::walker) {
      snapshot.walkers.push_back(walker);
    } else {
      add_body(view, snapshot);
    }
  }
}

std::vector<PuppetView> Puppets::view_all() const {
  std::vector<PuppetView> views;
  views.reserve(all_.size());
  for (const auto& [id, puppet] : all_) views.push_back(puppet.view());
  return views;
}

}  // namespace parisians::sim
