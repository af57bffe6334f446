#pragma once

#include <optional>
#include <string>
#include <vector>

#include "parisians/geo/heading.hpp"

/// Puppets are actors driven from outside the program. They move in real time, whatever the simulation's speed.
namespace parisians::messages {

enum class PuppetKind : uint8_t { walker, car, bus, bicycle, bird };

std::string_view name_of(PuppetKind kind);
std::optional<PuppetKind> puppet_kind_named(std::string_view name);

/// The first puppet number. Puppets share an id space with walkers in the view, so their numbers start high.
inline constexpr uint32_t kFirstPuppet = 1U << 31U;
/// The time that a puppet takes to fade out, once it is removed or has had no orders for too long.
inline constexpr double kPuppetFadeS = 1;

/// An order to create, move or remove a puppet. Fields that the order omits keep their values.
struct PuppetOrder {
  std::string id;
  std::string name;
  std::optional<PuppetKind> kind;
  bool remove = false;
  geo::Vec2 at;
  float height_m = 0;
  std::optional<geo::Heading> heading;  ///< If unset, the puppet faces its direction of travel.
  std::optional<float> travel_s;        ///< The time to reach `at`, if known.
  float age_s = 0;                      ///< How long ago the order was given.
};

/// The real time passed and the orders received since the last frame.
struct PuppetInput {
  double passed_s = 0;
  std::vector<PuppetOrder> orders;
};

/// One puppet at one moment, for the renderer and the World.
struct PuppetView {
  uint32_t number = 0;  ///< From kFirstPuppet on.
  std::string id;
  std::string name;
  PuppetKind kind = PuppetKind::walker;
  bool is_moving = false;
  geo::Vec2 at;
  geo::Vec2 facing;
  float height_m = 0;
  float shown = 1;  ///< Opacity, from 0 to 1.
};

}  // namespace parisians::messages
