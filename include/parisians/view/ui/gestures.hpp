#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "parisians/config/settings.hpp"
#include "parisians/geo/vec.hpp"

namespace parisians::view {

/// A press, move or release of the mouse or of one finger. `id` tells pointers apart.
struct PointerEvent {
  enum class Kind : uint8_t { down, move, up };

  Kind kind = Kind::down;
  bool finger = false;
  int64_t id = 0;
  geo::Vec2 at;  ///< Pixels of the canvas.
  double time_s = 0;
};

/// A gesture recognised by GestureRecogniser. The meaning of `at`, `by` and `factor` depends on `kind`.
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

/// Turns mouse and touch events into gestures. Taps and holds need only down and up events, which are all that some
/// touch panels report. Reads no clock, so a test can supply any timing.
class GestureRecogniser {
 public:
  /// The debounce time. A light touch on a resistive panel lifts and lands again, often far away, within this time.
  static constexpr double kBounceS = 0.045;

  explicit GestureRecogniser(const config::Settings& settings) : settings_(settings) {}

  void feed(const PointerEvent& event);
  /// Forgets the presses that are under way, and returns whether there were any.
  bool cancel();
  /// The gestures that are complete by now, on a screen of this size.
  std::vector<Gesture> take(double now_s, geo::Vec2 screen_px);

 private:
  /// One pointer's press, from down until its gesture is finished. A press may include several bounced contacts.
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
    geo::Vec2 contact_at;           ///< Where the current contact began; a bouncing press has several contacts.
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
