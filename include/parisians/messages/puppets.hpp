#pragma once

#include <optional>
#include <string>
#include <vector>

#include "parisians/geo/heading.hpp"

/// Actors that are driven from outside. They live in real seconds, whatever the world's pace.
namespace parisians::messages {

enum class PuppetKind : uint8_t { walker, car, bus, bicycle, bird };

std::string_view name_of(PuppetKind kind);
std::optional<PuppetKind> puppet_kind_named(std::string_view name);

/// Among the walkers that the view knows, puppets are numbered from here.
inline constexpr uint32_t kFirstPuppet = 1U << 31U;
/// One that has been silent for too long, or is removed, fades in this time.
inline constexpr double kPuppetFadeS = 1;

/// Where a puppet is to be. What it leaves out stays as it was.
struct PuppetOrder {
  std::string id;
  std::string name;
  std::optional<PuppetKind> kind;
  bool remove = false;
  geo::Vec2 at;
  float height_m = 0;
  std::optional<geo::Heading> heading;  ///< Without one, it faces the way that it goes.
  std::optional<float> travel_s;        ///< How long it takes to get there, if that is known.
  float age_s = 0;                      ///< How long ago it was given.
};

/// What has come since the last frame.
struct PuppetInput {
  double passed_s = 0;
  std::vector<PuppetOrder> orders;
};

struct PuppetView {
  uint32_t number = 0;  ///< From kFirstPuppet on.
  std::string id;
  std::string name;
  PuppetKind kind = PuppetKind::walker;
  bool is_moving = false;
  geo::Vec2 at;
  geo::Vec2 facing;
  float height_m = 0;
  float shown = 1;
};

}  // namespace parisians::messages
