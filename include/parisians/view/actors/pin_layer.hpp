#pragma once

#include "parisians/people/pins.hpp"
#include "parisians/view/actors/actor_layer.hpp"

namespace parisians::view {

/// Draws the owner's pins and the marks on their people's homes. Names are left off in a far view.
class PinLayer : public ActorLayer {
 public:
  void set_pins(std::vector<people::Pin> pins) {
    pins_ = std::move(pins);
    style_ = {};
  }
  void draw(const Frame& frame) override;

 private:
  /// All that a pin's picture depends on.
  using Style = std::tuple<paint::Colour, paint::Colour, std::string, float, bool>;

  std::vector<people::Pin> pins_;
  std::vector<Texture> pictures_;
  Style style_;
};

}  // namespace parisians::view
