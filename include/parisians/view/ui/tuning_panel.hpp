#pragma once

#include <map>
#include <utility>

#include "parisians/messages/commands.hpp"
#include "parisians/messages/snapshot.hpp"
#include "parisians/view/ui/gestures.hpp"
#include "parisians/view/ui/panel.hpp"

namespace parisians::view {

/// A panel of sliders that change flock and walk settings live, with a step-by-step lesson on flocking. The ranges, and
/// the flock sliders' labels, come from config::table().
class TuningPanel {
 public:
  /// The user's changes since the last `take_requests`, for the caller to apply.
  struct Requests {
    std::map<std::string, double> numbers;  ///< New values, by setting key.
    std::optional<messages::Lesson> lesson;
    bool save = false;
  };

  explicit TuningPanel(const config::Settings& settings);

  /// The keys of the settings that have sliders.
  static std::vector<std::string> keys();

  [[nodiscard]] bool is_open() const { return open_; }
  [[nodiscard]] bool is_teaching() const { return step_ != messages::Lesson::Step::none; }
  void toggle();
  /// Handles a pointer event. Returns true if the panel consumed it.
  bool feed(const PointerEvent& event);
  /// Selects the bird nearest `near_m`, round which the alignment, separation and cohesion radii are drawn.
  void choose_bird(const messages::Snapshot& snapshot, geo::Vec2 near_m);
  Requests take_requests() { return std::exchange(requests_, {}); }

  void draw(Canvas& canvas, PanelLayout& layout, const Viewport& viewport, const ThemeHandle& theme,
            const messages::Snapshot& snapshot, double dt_s);

  /// While true, the panel stays open, but is not drawn and ignores input.
  bool is_hidden = false;

 private:
  enum class Button : uint8_t { lesson, reset, save, close };
  /// One setting's slider. `figure` is the cached text of the value `shown`.
  struct Slider {
    const config::Entry* entry = nullptr;
    geo::Box row;
    double shown = -1;
    Texture figure;
  };

  void press(Button button);
  void slide(const Slider& slider, float x_px);
  void draw_buttons(Canvas& canvas, const ThemeHandle& theme, float y);
  void draw_card(Canvas& canvas, const PanelLayout& layout, const Viewport& viewport, const ThemeHandle& theme);
  void draw_slider(Canvas& canvas, const paint::Theme& theme, Slider& slider);
  void draw_circles(Canvas& canvas, const Viewport& viewport, const messages::Snapshot& snapshot);
  [[nodiscard]] std::vector<paint::PanelLine> lines() const;
  [[nodiscard]] std::pair<float, float> track_px(const Slider& slider) const;

  const config::Settings& settings_;
  std::vector<Slider> sliders_;
  std::array<geo::Box, 4> buttons_;
  std::array<Panel, 4> button_panels_;
  Panel panel_;
  Panel lesson_panel_;
  geo::Box box_;
  geo::Box room_m_;  ///< The part of the map that the panel leaves uncovered.
  std::pair<ThemeHandle, float> style_;
  Requests requests_;
  std::optional<std::pair<int64_t, size_t>> held_;  ///< The id of the pressed pointer, and its slider's index.
  std::optional<uint32_t> bird_;
  messages::Lesson::Step step_ = messages::Lesson::Step::none;
  double idle_s_ = 0;
  bool open_ = false;
};

}  // namespace parisians::view
