#pragma once

#include <map>
#include <utility>

#include "parisians/messages/commands.hpp"
#include "parisians/messages/snapshot.hpp"
#include "parisians/view/ui/gestures.hpp"
#include "parisians/view/ui/panel.hpp"

namespace parisians::view {

/// The panel of sliders over the running piece. Its ranges and words come from the table of settings.
class TuningPanel {
 public:
  /// What the viewer has asked of it.
  struct Requests {
    std::map<std::string, double> numbers;  ///< By the key of their setting.
    std::optional<messages::Lesson> lesson;
    bool save = false;
  };

  explicit TuningPanel(const config::Settings& settings);

  /// The settings that it has sliders for.
  static std::vector<std::string> keys();

  [[nodiscard]] bool is_open() const { return open_; }
  [[nodiscard]] bool is_teaching() const { return step_ != messages::Lesson::Step::none; }
  void toggle();
  /// Whether the event was the panel's own.
  bool feed(const PointerEvent& event);
  /// Draws the circles on the bird nearest a point.
  void choose_bird(const messages::Snapshot& snapshot, geo::Vec2 near_m);
  Requests take_requests() { return std::exchange(requests_, {}); }

  void draw(Canvas& canvas, PanelLayout& layout, const Viewport& viewport, const ThemeHandle& theme,
            const messages::Snapshot& snapshot, double dt_s);

  /// While set, it stays open but is neither drawn nor touched.
  bool is_hidden = false;

 private:
  enum class Button : uint8_t { lesson, reset, save, close };
  struct Slider {
    const config::Entry* entry = nullptr;
    geo::Box row;
    double shown = -1;
    Texture figure;
  };

  void press(Button button);
  void slide(const Slider& slider, float x_px);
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
  geo::Box room_m_;  ///< The part of the map that it leaves in view.
  std::pair<ThemeHandle, float> style_;
  Requests requests_;
  std::optional<std::pair<int64_t, size_t>> held_;  ///< A pointer, and its slider.
  std::optional<uint32_t> bird_;
  messages::Lesson::Step step_ = messages::Lesson::Step::none;
  double idle_s_ = 0;
  bool open_ = false;
};

}  // namespace parisians::view
