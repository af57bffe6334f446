#pragma once

#include <string_view>

#include "parisians/geo/projection.hpp"
#include "parisians/messages/puppets.hpp"

/// Decodes UDP datagrams into puppet orders. docs/puppets.md has the protocol.
namespace parisians::net {

inline constexpr size_t kLargestDatagramBytes = 16384;
inline constexpr size_t kLongestNameBytes = 120;

/// Why a datagram is dropped; empty if it is accepted. The text is fixed, and never quotes the datagram.
using Fault = std::string_view;

/// Converts a datagram's coordinates to map positions in the current city, and its model names to puppet kinds.
struct Placement {
  geo::Projection map;
  geo::Projection origin;  ///< Centred on the origin of coordinates that are given in metres.
  geo::Box reach;          ///< In map metres. A position outside this box is rejected as off the map.
  /// Pairs of a word and a kind. The first word that a model name contains picks the kind, ahead of the built-in words.
  /// `*` gives the kind for names that match nothing.
  std::vector<std::pair<std::string, messages::PuppetKind>> models;

  /// A copy whose `reach` accepts any position.
  [[nodiscard]] Placement unbounded() const { return {map, origin, geo::Box::around({}, 1e9F), models}; }
  [[nodiscard]] messages::PuppetKind kind_of(std::string_view model) const;
  [[nodiscard]] Fault place(geo::LatLon where, double height_m, messages::PuppetOrder& order) const;
  [[nodiscard]] Fault place(double east_m, double north_m, double height_m, messages::PuppetOrder& order) const;
};

/// Decodes either of MORAI's binary layouts, or JSON, into `orders`. On any fault `orders` is left empty.
Fault decode(std::string_view datagram, const Placement& placement, std::vector<messages::PuppetOrder>& orders);

/// Decodes the JSON form, appending to `orders`. With `time_s`, `text` is a line of a recording, and its arrival time
/// `t` is stored there.
Fault decode_json(std::string_view text, const Placement& placement, std::vector<messages::PuppetOrder>& orders,
                  double* time_s = nullptr);
/// Encodes `order` as one line of a recording, including the newline.
std::string encode_json(const messages::PuppetOrder& order, const geo::Projection& map, double time_s);

}  // namespace parisians::net
