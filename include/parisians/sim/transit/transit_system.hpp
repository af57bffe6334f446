#pragma once

#include "parisians/city/city.hpp"
#include "parisians/sim/actor_system.hpp"

namespace parisians::sim {

/// What Timetable and Trams have in common: how their vehicles are seen, traced, ridden and offered to the tour.
class TransitSystem : public ActorSystem {
 public:
  TransitSystem(const city::City& city, bool has_gulls) : city_(city), transit_(city.transit), has_gulls_(has_gulls) {}

  void observe(const messages::ViewQuery& query, messages::Snapshot& snapshot) const override;
  [[nodiscard]] std::vector<messages::TraceRow> trace(TimeMs time) const override;
  [[nodiscard]] std::vector<messages::TransitView> view_all(TimeMs time) const;

 protected:
  /// Every vehicle, without its `at` and `facing`.
  [[nodiscard]] virtual std::vector<messages::TransitView> locate_all(TimeMs time) const = 0;
  [[nodiscard]] const city::Service& service_for(uint32_t id) const {
    return transit_.services[messages::service_of(id)];
  }
  static messages::VehicleView::State state_of(float speed_m_s, float accel_m_s2);

  const city::City& city_;
  const city::Transit& transit_;
  double hour_ = 0;

 private:
  /// How far it goes on in the open, up to `most_m`.
  [[nodiscard]] float open_ahead_m(const messages::TransitView& vehicle, float most_m) const;
  void choose_ridden(uint32_t chosen, std::span<const messages::TransitView> all, messages::Snapshot& snapshot) const;
  void add_gulls(const messages::TransitView& boat, TimeMs time, messages::Snapshot& snapshot) const;

  bool has_gulls_;
};

}  // namespace parisians::sim
