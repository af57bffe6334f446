#include "parisians/view/ui/tuning_panel.hpp"

#include <fmt/core.h>

#include <numeric>

#include "parisians/base/text.hpp"
#include "parisians/base/translation.hpp"
#include "parisians/config/forms.hpp"
#include "parisians/view/actors/bird_layer.hpp"

namespace parisians::view {

using geo::Box;
using geo::Vec2;
using paint::Face;
using Step = messages::Lesson::Step;

namespace {

constexpr std::array<std::pair<std::string_view, const char*>, 6> kWalkSliders{
    {{"walk.forward", N_("Liking for ahead")},
     {"walk.distance", N_("Liking for far")},
     {"walk.noise", N_("Noise")},
     {"walk.radius", N_("Look radius")},
     {"walk.speed", N_("Walking speed")},
     {"pace", N_("Pace")}}};
constexpr std::array kLesson{"",
                             N_("One bird, with no rules. It flies straight, and turns at the walls."),
                             N_("Wiggle: its whim turns a little at every moment."),
                             N_("Many birds, who take no notice of each other."),
                             N_("Alignment: each flies as those in its green circle do."),
                             N_("Separation: each shuns those in its red circle."),
                             N_("Cohesion: each makes for the middle of its blue circle."),
                             N_("A wandering target. Still nobody leads."),
                             N_("Obstacles to go round, and a kestrel to flee.")};
/// The panel closes after this long without input, so that it does not stay open on an unattended kiosk.
constexpr double kLongestIdleS = 600;
constexpr float kTitleSize = 1.25F;
constexpr float kButtonsSize = 2.1F;
constexpr float kTrackEms = 10.5F;

std::string label_of(const config::Entry& entry) {
  const auto* const walk = std::ranges::find(kWalkSliders, entry.key, [](const auto& slider) { return slider.first; });
  const std::string words = base::tr(walk != kWalkSliders.end() ? walk->second : entry.help);
  return words.substr(0, std::min(words.find(':'), words.find("\u00a0:")));
}

/// The exponent of a slider's response curve. Above 1 when the default is near the bottom of the range, so that the
/// useful values get more of the track.
double power_of(const config::Entry& entry) {
  const double share = (config::parse_number(entry.initial).value_or(0) - entry.least) / (entry.most - entry.least);
  return share < 0.06 ? 3 : (share < 0.2 ? 2 : 1);
}

}  // namespace

std::vector<std::string> TuningPanel::keys() {
  std::vector<std::string> all;
  for (const config::Entry& entry : config::table()) {
    if (entry.key.starts_with("flock.")) all.emplace_back(entry.key);
  }
  for (const auto& [key, label] : kWalkSliders) all.emplace_back(key);
  return all;
}

TuningPanel::TuningPanel(const config::Settings& settings) : settings_(settings) {
  for (const std::string& key : keys())
    sliders_.push_back({&*std::ranges::find(config::table(), key, &config::Entry::key)});
}

void TuningPanel::toggle() {
  open_ = !open_;
  idle_s_ = 0;
  held_.reset();
  if (std::exchange(step_, Step::none) != Step::none) requests_.lesson = messages::Lesson{};
}

void TuningPanel::press(Button button) {
  if (button == Button::close) return toggle();
  requests_.save = requests_.save || button == Button::save;
  if (button == Button::lesson) {
    step_ = static_cast<Step>((static_cast<size_t>(step_) + 1) % kLesson.size());
    requests_.lesson = {step_, room_m_};
  }
  for (const Slider& slider : sliders_) {
    if (button == Button::reset)
      requests_.numbers[std::string(slider.entry->key)] = config::parse_number(slider.entry->initial).value_or(0);
  }
}

std::pair<float, float> TuningPanel::track_px(const Slider& slider) const {
  const float em_px = style_.second;
  return {slider.row.max.x - (kTrackEms + 0.3F) * em_px, slider.row.max.x - 4.2F * em_px};
}

void TuningPanel::slide(const Slider& slider, float x_px) {
  const config::Entry& entry = *slider.entry;
  const auto [left, right] = track_px(slider);
  const double value = entry.least + (entry.most - entry.least) *
                                         std::pow(geo::clamp01((x_px - left) / (right - left)), power_of(entry));
  const bool is_whole = is_whole_number(entry) || value >= 10;
  const double steps = is_whole ? 1 : (value >= 1 ? 10 : 100);
  requests_.numbers[std::string(entry.key)] = std::clamp(std::round(value * steps) / steps, entry.least, entry.most);
}

bool TuningPanel::feed(const PointerEvent& event) {
  if (!open_ || is_hidden) return false;
  idle_s_ = 0;
  if (held_ && held_->first == event.id) {
    if (held_->second < sliders_.size()) slide(sliders_[held_->second], event.at.x);
    if (event.kind == PointerEvent::Kind::up) held_.reset();
    return true;
  }
  if (event.kind != PointerEvent::Kind::down || !box_.contains(event.at)) return false;
  const auto touched = std::ranges::find_if(sliders_, [&](const Slider& slider) {
    return slider.row.contains(event.at) && event.at.x > track_px(slider).first - style_.second;
  });
  for (size_t button = 0; button < buttons_.size(); ++button) {
    if (buttons_[button].contains(event.at)) press(static_cast<Button>(button));
  }
  held_ = {event.id, static_cast<size_t>(touched - sliders_.begin())};
  if (touched != sliders_.end()) slide(*touched, event.at.x);
  return true;
}

void TuningPanel::choose_bird(const messages::Snapshot& snapshot, Vec2 near_m) {
  const auto nearest =
      std::ranges::min_element(snapshot.all<messages::BirdView>(), {}, [&](const messages::BirdView& bird) {
        return distance(bird.at, near_m) + (bird.kind == messages::BirdView::Kind::kestrel ? 1e6F : 0);
      });
  if (nearest != snapshot.all<messages::BirdView>().end()) bird_ = nearest->id;
}

std::vector<paint::PanelLine> TuningPanel::lines() const {
  // Em spaces keep a column clear for the sliders.
  std::string blank;
  for (int em = 0; em < static_cast<int>(kTrackEms); ++em) blank += "\u2003";
  std::vector<paint::PanelLine> all{{base::tr("Tuning"), "", Face::spaced_capitals, kTitleSize}};
  for (const Slider& slider : sliders_) all.push_back({label_of(*slider.entry), blank});
  all.push_back({"", "", Face::roman, kButtonsSize});
  return all;
}

void TuningPanel::draw_slider(Canvas& canvas, const paint::Theme& theme, Slider& slider) {
  const config::Entry& entry = *slider.entry;
  const float em_px = style_.second;
  const double value = number_of(settings_, entry);
  if (std::exchange(slider.shown, value) != value)
    slider.figure = {paint::draw_caption(theme, fmt::format("{:.3g}", value), em_px), {}};
  const auto [left, right] = track_px(slider);
  const float y = std::round(slider.row.centre().y);
  const auto x_of = [&, left = left, right = right](double number) {
    return std::round(left +
                      (right - left) * static_cast<float>(std::pow((number - entry.least) / (entry.most - entry.least),
                                                                   1 / power_of(entry))));
  };
  canvas.fill({{left, y}, {right, y + 1}}, theme.portrait_ink.faded(0.6F));
  canvas.fill({{left, y - 1}, {x_of(value), y + 2}}, theme.portrait_ink.faded(0.85F));
  canvas.fill(
      Box::around({x_of(config::parse_number(entry.initial).value_or(0)) + 0.5F, y + 0.5F}, {0.5F, 0.3F * em_px}),
      theme.portrait_ink.faded(0.6F));
  const int half_px = geo::round_int(0.36F * em_px);
  for (int down = -half_px; down <= half_px; ++down) {
    const Vec2 middle{x_of(value) + 0.5F, y + static_cast<float>(down) + 0.5F};
    canvas.fill(Box::around(middle, {static_cast<float>(half_px - std::abs(down)) + 0.5F, 0.5F}), theme.accent);
  }
  canvas.draw(slider.figure, {right + 0.5F * em_px, y - std::round(slider.figure.size().y / 2)});
}

void TuningPanel::draw_circles(Canvas& canvas, const Viewport& viewport, const messages::Snapshot& snapshot) {
  const auto chosen =
      std::ranges::find(snapshot.all<messages::BirdView>(), bird_.value_or(UINT32_MAX), &messages::BirdView::id);
  if (!bird_ || chosen == snapshot.all<messages::BirdView>().end()) return choose_bird(snapshot, room_m_.centre());
  const auto ring = [&](Step from, double radius_m, paint::Colour colour) {
    if (step_ == Step::none || step_ >= from)
      draw_ring(canvas, viewport, chosen->at, static_cast<float>(radius_m), colour);
  };
  ring(Step::alignment, settings_.flock.alignment_m, {30, 150, 70, 255});
  ring(Step::separation, settings_.flock.separation_m, {215, 45, 35, 255});
  ring(Step::cohesion, settings_.flock.cohesion_m, {50, 105, 225, 255});
}

/// Draws the card at the right of a wide screen, or at the bottom of a tall screen. Sets `room_m_` to the remaining
/// area, where the lesson's birds fly.
void TuningPanel::draw_card(Canvas& canvas, const PanelLayout& layout, const Viewport& viewport,
                            const ThemeHandle& theme) {
  const Vec2 screen = viewport.size;
  const bool is_upright = screen.y > screen.x;
  const float height_ems = (static_cast<float>(sliders_.size()) + kTitleSize + kButtonsSize) * paint::kPanelLeading + 4;
  const float em_px =
      std::floor(std::min({24 * viewport.ui_scale(), (is_upright ? 0.66F : 1) * screen.y / height_ems, screen.x / 24}));
  box_ = panel_.draw(canvas, lines(), theme,
                     is_upright ? Panel::Placement{em_px, {screen.x / 2, screen.y - 3 * layout.text_px()}, {0.5F, 1}}
                                : Panel::Placement{em_px, {screen.x - em_px, screen.y / 2}, {1, 0.5F}});
  const Vec2 room_corner = (is_upright ? Vec2{screen.x, box_.min.y} : Vec2{box_.min.x, screen.y}) - Vec2{2, 2} * em_px;
  room_m_ = Box::spanning(viewport.to_map({2 * em_px, 6 * em_px}),
                          viewport.to_map({std::max(room_corner.x, 8 * em_px), room_corner.y}));
}

/// Each button's share of the row goes by its letters, and the type shrinks for a language with longer words.
void TuningPanel::draw_buttons(Canvas& canvas, const ThemeHandle& theme, float y) {
  constexpr float kFrameLetters = 3;
  constexpr float kLettersInRow = 32;
  std::array<std::string, 4> words{base::tr("Lesson"), base::tr("Reset"), base::tr("Save"), base::tr("Close")};
  std::array<float, 4> letters{};
  std::ranges::transform(words, letters.begin(), [](const std::string& word) {
    return static_cast<float>(base::letter_count(word)) + kFrameLetters;
  });
  if (is_teaching()) words[0] = step_ == Step::dangers ? base::tr("End") : base::tr("Next");
  const float all_letters = std::reduce(letters.begin(), letters.end());
  const float em_px = panel_.text_px();
  const float text_px = 0.53F * em_px * std::min(1.0F, kLettersInRow / all_letters);
  float left = box_.min.x + em_px;
  for (size_t i = 0; i < words.size(); ++i) {
    const float width_px = (box_.size().x - 2 * em_px) * letters[i] / all_letters;
    buttons_[i] = button_panels_[i].draw(canvas, {{words[i], "", Face::capitals, 1.4F}}, theme,
                                         {text_px, {left + width_px / 2, y}, {0.5F, 0.5F}});
    left += width_px;
  }
}

void TuningPanel::draw(Canvas& canvas, PanelLayout& layout, const Viewport& viewport, const ThemeHandle& theme,
                       const messages::Snapshot& snapshot, double dt_s) {
  idle_s_ += dt_s;
  if (open_ && idle_s_ > kLongestIdleS) toggle();
  if (!open_ || is_hidden) return;
  draw_circles(canvas, viewport, snapshot);
  draw_card(canvas, layout, viewport, theme);
  layout.take(box_);
  const float em_px = panel_.text_px();
  if (std::exchange(style_, {theme, em_px}) != std::pair(theme, em_px)) {
    for (Slider& slider : sliders_) slider.shown = -1;
  }
  const float row_px = paint::kPanelLeading * em_px;
  float y = box_.min.y + paint::kPanelMargin * em_px + kTitleSize * row_px;
  for (Slider& slider : sliders_) {
    slider.row = {{box_.min.x, y}, {box_.max.x, y + row_px}};
    draw_slider(canvas, *theme, slider);
    y += row_px;
  }
  draw_buttons(canvas, theme, y + kButtonsSize * row_px / 2);
  if (!is_teaching()) return;
  lesson_panel_.draw_if_room(canvas, layout, {{base::tr(kLesson[static_cast<size_t>(step_)]), "", Face::italic}}, theme,
                             {em_px, {viewport.to_screen(room_m_.centre()).x, em_px}, {0.5F, 0}});
}

}  // namespace parisians::view
