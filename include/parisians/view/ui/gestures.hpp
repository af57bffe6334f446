#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "parisians/config/settings.hpp"
#include "parisians/geo/vec.hpp"

namespace parisians::view {

struct PointerEvent {
  enum class Kind : uint8_t { down, move, up };

  Kind kind = Kind::down;
  bool finger = false;
  int64_t id = 0;
  geo::Vec2 at;  ///< Pixels of the canvas.
  double time_s = 0;
};

struct Gesture {
  enum class Kind : uint8_t {
    tap,        ///< At `at`.
    edge_tap,   ///< At `at`; `by` is the way to pan, up to 1 long at the screen's edge.
    menu,       ///< At `at`.
    drag,       ///< `by` pixels.
    pinch,      ///< By `factor`, about `at`.
    pinch_end,  ///< About `at`.
    hold,       ///< The mouse is held down; `by` is the way to pan, as for edge_tap.
    hold_end,
  };

  Kind kind = Kind::tap;
  geo::Vec2 at;
  geo::Vec2 by;
  float factor = 1;
};

/// Turns presses into gestures, for the mouse and fingers alike. Taps and holds need only down and up, which is all
/// that some panels report. It reads no clock, so a test can play any timing to it.
class GestureRecogniser {
 public:
  /// A light touch on a resistive panel lifts and lands again, often far away, within this time.
  static constexpr double kBounceS = 0.045;

  explicit GestureRecogniser(const config::Settings& settings) : settings_(settings) {}

  void feed(const PointerEvent& event);
  /// Forgets the presses that are under way, and returns whether there were any.
  bool cancel();
  /// The gestures that are complete by now, on a screen of this size.
  std::vector<Gesture> take(double now_s, geo::Vec2 screen_px);

 private:
  struct Press {
    enum class Stage : uint8_t { undecided, dragging, holding, spent };

    int64_t id = 0;
    bool finger = false;
    geo::Vec2 start;
    geo::Vec2 at;
    double down_s = 0;
    Stage stage = Stage::undecided;
    std::optional<double> up_s;
    std::optional<geo::Vec2> leap;  ///< A far-off sample, held back until the next confirms it.
    geo::Vec2 contact_at;           ///< Of the present contact, as a bouncing press has several.
    double contact_s = 0;
    double longest_contact_s = 0;
  };

  void land(const PointerEvent& event);
  void move(Press& press, geo::Vec2 to);
  void lift(Press& press, double time_s);
  void finish(const Press& press);
  [[nodiscard]] geo::Vec2 edge_push(geo::Vec2 at) const;

  const config::Settings& settings_;
  geo::Vec2 screen_px_{1, 1};
  std::vector<Press> presses_;
  std::vector<Gesture> gestures_;
};

}  // namespace parisians::view
