#pragma once

#include <string_view>

#include "parisians/geo/projection.hpp"
#include "parisians/messages/puppets.hpp"

/// From the bytes of a datagram to orders for puppets. docs/puppets.md has the protocol.
namespace parisians::net {

inline constexpr size_t kLargestDatagramBytes = 16384;
inline constexpr size_t kLongestNameBytes = 120;

/// Why a datagram is dropped, in words that never quote it; empty if it is not.
using Fault = std::string_view;

/// What the numbers and the model names in a datagram mean here.
struct Placement {
  geo::Projection map;
  geo::Projection origin;  ///< Of metres.
  geo::Box reach;          ///< Beyond this is far off the map.
  /// The first word that a model's name holds picks its kind, before the built-in ones do. `*` is any other name.
  std::vector<std::pair<std::string, messages::PuppetKind>> models;

  /// The same, but that no place is off the map.
  [[nodiscard]] Placement unbounded() const { return {map, origin, geo::Box::around({}, 1e9F), models}; }
  [[nodiscard]] messages::PuppetKind kind_of(std::string_view model) const;
  [[nodiscard]] Fault place(geo::LatLon where, double height_m, messages::PuppetOrder& order) const;
  [[nodiscard]] Fault place(double east_m, double north_m, double height_m, messages::PuppetOrder& order) const;
};

/// Takes either of MORAI's layouts, or JSON. All of a datagram is good, or none of it is used.
Fault decode(std::string_view datagram, const Placement& placement, std::vector<messages::PuppetOrder>& orders);

/// The JSON form. With `time_s`, it is a line of a recording, and says when it arrived.
Fault decode_json(std::string_view text, const Placement& placement, std::vector<messages::PuppetOrder>& orders,
                  double* time_s = nullptr);
/// Such a line, with its end.
std::string encode_json(const messages::PuppetOrder& order, const geo::Projection& map, double time_s);

}  // namespace parisians::net
