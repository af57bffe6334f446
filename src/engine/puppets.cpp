#include "parisians/engine/puppets.hpp"

#include "parisians/sim/puppet_bodies.hpp"

namespace parisians::engine {

using messages::PuppetKind;
using messages::PuppetView;

namespace {

void add_body(const PuppetView& puppet, messages::Snapshot& snapshot) {
  using messages::BirdView;
  using messages::VehicleView;
  if (const auto kind = sim::vehicle_kind_of(puppet)) {
    snapshot.all<VehicleView>().push_back(
        {.id = puppet.number,
         .kind = static_cast<VehicleView::Kind>(*kind),
         .state = puppet.is_moving ? VehicleView::State::cruising : VehicleView::State::stopped,
         .is_puppet = true,
         .at = puppet.at,
         .facing = puppet.facing,
         .length_m = sim::size_of(puppet).length_m,
         .width_m = sim::size_of(puppet).width_m,
         .shown = puppet.shown});
    return;
  }
  snapshot.all<BirdView>().push_back({puppet.number, BirdView::Kind::pigeon,
                                      puppet.height_m > 0.2F ? BirdView::State::flying : BirdView::State::resting,
                                      puppet.at, puppet.facing, puppet.height_m, puppet.shown});
}

}  // namespace

void Puppets::configure(const config::PuppetSettings& settings) {
  stay_s_ = settings.stay_s;
  // Each source of orders enforces `puppet.most` itself. This cap allows for two sources (a port and a replay), plus
  // puppets that are fading out.
  most_ = 3 * static_cast<size_t>(settings.most);
}

void Puppets::move(const messages::PuppetInput& puppet_input, sim::TimeMs time) {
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

}  // namespace parisians::engine
