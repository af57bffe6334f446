#pragma once

#include "parisians/config/groups.hpp"
#include "parisians/view/actors/actor_layer.hpp"

namespace parisians::view {

/// Draws umbrellas in the rain, each over the head of a trail or of a figure.
class UmbrellaLayer : public ActorLayer {
 public:
  explicit UmbrellaLayer(const config::Settings& settings) : settings_(settings) {}

  void draw(const Frame& frame) override;

 private:
  const config::Settings& settings_;
  int width_px_ = 0;
  std::array<Texture, 2> sprites_;  ///< For adults, and for children.
};

}  // namespace parisians::view
