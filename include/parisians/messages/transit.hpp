#pragma once

#include "parisians/messages/traffic.hpp"

namespace parisians::messages {

/// Boats, trams and trains share an id space with walkers in the view, so that the camera can follow either. Serial 0
/// stands for whichever vehicle of a line is best to ride.
inline constexpr uint32_t kFirstTransit = 1U << 30U;
constexpr bool is_transit(uint32_t id) { return id >> 30U == 1; }
constexpr uint32_t transit_id(uint32_t service, uint16_t serial) { return kFirstTransit | service << 16U | serial; }
constexpr uint32_t service_of(uint32_t transit) { return (transit - kFirstTransit) >> 16U; }

/// One boat, tram or train at one moment. Its carriages follow from the path of its service, which is in the city.
struct TransitView {
  uint32_t id = 0;
  float along_m = 0;  ///< Of its middle.
  float speed_m_s = 0;
  VehicleView::State state = VehicleView::State::cruising;
  float shown = 1;  ///< Opacity, which falls as it goes out of service.
  geo::Vec2 at{};
  geo::Vec2 facing{};
};

/// A level crossing that is closing, closed or opening.
struct ClosedCrossing {
  geo::Vec2 at;
  float lowered = 0;  ///< From 0 to 1.
};

}  // namespace parisians::messages
