#include "parisians/view/ui/overlays.hpp"

#include <sstream>

#include "help.hpp"
#include "parisians/base/translation.hpp"
#include "parisians/geo/line.hpp"

namespace parisians::view {

using geo::Box;
using geo::Vec2;
using paint::Face;
using paint::PanelLine;

namespace {

constexpr double kLongestHelpS = 180;
constexpr double kTouchS = 0.5;
constexpr double kHintS = 6;
/// After this long with no press, assume that the next press is a new user's.
constexpr double kNewViewerS = 1800;

/// Word-wraps `text` into panel lines. A word too long for a line, such as a path, is cut at the front.
std::vector<PanelLine> wrapped(const std::string& text) {
  constexpr size_t kLineBytes = 72;
  constexpr size_t kMostLines = 8;
  const auto continues_character = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; };
  std::vector<PanelLine> lines;
  std::istringstream words(text);
  for (std::string word; words >> word && lines.size() < kMostLines;) {
    if (word.size() > kLineBytes) {
      const auto tail = std::find_if_not(word.end() - kLineBytes, word.end(), continues_character);
      word = "…" + std::string(tail, word.end());
    }
    if (lines.empty() || lines.back().left.size() + word.size() > kLineBytes) lines.push_back({"", "", Face::italic});
    lines.back().left += (lines.back().left.empty() ? "" : " ") + word;
  }
  return lines;
}

}  // namespace

void Overlays::update(double dt_s) {
  age_s_ += dt_s;
  notice_left_s_ -= dt_s;
  touch_left_s_ -= dt_s;
  hint_left_s_ = has_dialog() ? 0 : hint_left_s_ - dt_s;
  menu.update(dt_s);
  help_shown_s_ = help ? help_shown_s_ + dt_s : 0;
  if (help_shown_s_ > kLongestHelpS) help.reset();
}

void Overlays::note_press() {
  if (!last_used_s_ || age_s_ - *last_used_s_ > kNewViewerS) {
    hint_device_ = device;
    hint_left_s_ = kHintS;
  }
  last_used_s_ = age_s_;
}

void Overlays::toggle_help() {
  menu.close();
  help = help ? std::nullopt : std::optional(device);
}

void Overlays::notify(const std::string& message, double seconds) {
  notice_ = wrapped(message);
  notice_left_s_ = seconds;
}

void Overlays::warn(const std::string& message) {
  if (message != warning_text_) warning_ = wrapped(warning_text_ = message);
}

void Overlays::mark_touch(Vec2 at_px) {
  touch_px_ = at_px;
  touch_left_s_ = kTouchS;
}

void Overlays::draw_touch(Canvas& canvas, const Viewport& viewport, const paint::Theme& theme) const {
  if (touch_left_s_ <= 0) return;
  const auto left = static_cast<float>(touch_left_s_ / kTouchS);
  canvas.dots(geo::circle(touch_px_, (46 - 32 * left * left) * viewport.ui_scale(), 36), 2, theme.accent.faded(left));
}

void Overlays::draw_credit(Canvas& canvas, PanelLayout& layout, const Viewport& viewport, const ThemeHandle& theme) {
  const std::string text = credits();
  if (text.empty()) return;
  const float size_px = std::round(13 * viewport.ui_scale());
  const std::tuple style{theme, size_px, text};
  if (style != credit_style_) credit_picture_ = {paint::draw_caption(*theme, text, size_px), {}};
  credit_style_ = style;
  // The credit creeps along the bottom of the screen, a pixel every few seconds, to prevent burn-in.
  const Vec2 room = viewport.size - credit_picture_.size() - Vec2{12, 12};
  const auto there_and_back = [](double steps, double span) {
    return static_cast<float>(std::floor(span - std::abs(std::fmod(steps, 2 * span) - span)));
  };
  const Vec2 corner =
      room + Vec2{6, 6} - Vec2{there_and_back(age_s_ / 4, std::max(1.0F, room.x)), there_and_back(age_s_ / 70, 20)};
  const Box wanted{corner, corner + credit_picture_.size()};
  const Box box = layout.nearest_free(wanted).value_or(wanted);
  canvas.draw(credit_picture_, box.min);
  layout.take(box);
}

/// Draws the panels in order of importance, because later panels move aside for earlier panels.
void Overlays::draw(Canvas& canvas, PanelLayout& layout, const Viewport& viewport, const ThemeHandle& theme,
                    const messages::Snapshot& snapshot) {
  const float text_px = layout.text_px();
  const Box& safe = layout.safe();
  const float foot_px = safe.max.y - text_px;  // Clear of the credit.
  draw_touch(canvas, viewport, *theme);
  menu.draw(canvas, layout, theme);
  pairing.draw(canvas, layout, theme);
  if (help) {
    help_panel_.draw_dialog(canvas, layout, help_lines(*help, settings_.input.lock != config::InputLock::none), theme,
                            {(help == InputDevice::finger ? 1.3F : 1) * text_px, safe.centre(), {0.5F, 0.5F}});
  }
  if (const auto& lines = notice_left_s_ > 0 && !notice_.empty() ? notice_ : warning_; !lines.empty())
    notice_panel_.draw_if_room(canvas, layout, lines, theme, {text_px, {safe.centre().x, safe.min.y}, {0.5F, 0}});
  if (const std::string& message = settings_.message.text; !message.empty()) {
    constexpr size_t kMessageLineBytes = 44;
    message_panel_.draw_if_room(canvas, layout, even_lines(message, kMessageLineBytes, Face::italic, 1), theme,
                                {2 * text_px, {safe.centre().x, safe.min.y}, {0.5F, 0}});
  }
  if (!card.empty()) card_panel_.draw_if_room(canvas, layout, card, theme, {text_px, {safe.min.x, foot_px}, {0, 1}});
  if (hint_left_s_ > 0) {
    hint_panel_.draw_if_room(canvas, layout, hint_lines(hint_device_), theme,
                             {1.1F * text_px, {safe.centre().x, foot_px}, {0.5F, 1}});
  }
  if (snapshot.vision) {
    const std::vector<PanelLine> legend{{base::tr("g heat   +   h cone   +   p noise   =   f score"), "", Face::italic},
                                        {"", "", Face::roman, 3.6F}};
    if (const auto box = vision_panel_.draw_if_room(canvas, layout, legend, theme,
                                                    {1.2F * text_px, {safe.max.x, safe.min.y}, {1, 0}})) {
      const float em_px = vision_panel_.text_px() / 1.2F;
      draw_vision_terms(canvas, viewport, *theme, *snapshot.vision,
                        {box->min + Vec2{1, 3.3F} * em_px, box->max - Vec2{1, 1} * em_px});
    }
  }
  if (!stats.empty()) stats_panel_.draw_if_room(canvas, layout, stats, theme, {0.85F * text_px, safe.min, {0, 0}});
  draw_credit(canvas, layout, viewport, theme);
}

}  // namespace parisians::view
