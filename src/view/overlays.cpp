#include "parisians/view/overlays.hpp"

#include <sstream>
#include "parisians/geo/line.hpp"

namespace parisians::view {

using geo::Box;
using geo::Vec2;
using paint::Face;
using paint::PanelLine;

namespace {

constexpr double kLongestHelpS = 180;
constexpr double kTouchS = 0.5;

const std::vector<PanelLine>& help_lines() {
  static const std::vector<PanelLine> lines{
      {"Parisians", "", Face::spaced_capitals, 1.4F},
      {"Arrows, or drag", "move about"},
      {"+  and  −, or the wheel", "come closer, or rise"},
      {"0", "go home"},
      {"Click on someone", "follow them"},
      {"Right button, or a long touch", "the menu"},
      {"T", "the next theme"},
      {"V", "what a parisian sees"},
      {"R", "where they are going"},
      {"U", "tune the flocks and the walk"},
      {"F", "the frame rate"},
      {"F11", "fill the screen"},
      {"Space", "pause"},
      {"H  or  ?", "this card"},
      {"Esc", "quit"},
  };
  return lines;
}

std::vector<PanelLine> menu_lines(const std::string& featured) {
  std::vector<PanelLine> lines{{"Closer"},         {"Further"},        {"The whole city"}, {"Home"},  {"Next theme"},
                               {"Follow someone"}, {"Scatter crumbs"}, {"More birds"},     {"Tuning"}};
  if (!featured.empty()) lines.push_back({"Find " + featured});
  return lines;
}

std::vector<PanelLine> wrapped(const std::string& text) {
  constexpr size_t kLineBytes = 72;
  constexpr size_t kMostLines = 8;
  std::vector<PanelLine> lines;
  std::istringstream words(text);
  for (std::string word; words >> word && lines.size() < kMostLines;) {
    if (word.size() > kLineBytes) word = "…" + word.substr(word.size() - kLineBytes);
    if (lines.empty() || lines.back().left.size() + word.size() > kLineBytes) lines.push_back({"", "", Face::italic});
    lines.back().left += (lines.back().left.empty() ? "" : " ") + word;
  }
  return lines;
}

}  // namespace

Box Panel::draw(Canvas& canvas, const std::vector<PanelLine>& lines, const ThemeHandle& theme, float text_px, Vec2 at,
                Vec2 anchor) {
  if (lines != lines_ || theme != theme_ || text_px != text_px_) {
    picture_ = {paint::draw_panel(*theme, lines, text_px), {}};
    lines_ = lines;
    theme_ = theme;
    text_px_ = text_px;
  }
  const Vec2 size = picture_.size();
  const Vec2 room = canvas.size() - size;
  const Vec2 corner{std::round(std::max(0.0F, std::min(at.x - size.x * anchor.x, room.x))),
                    std::round(std::max(0.0F, std::min(at.y - size.y * anchor.y, room.y)))};
  canvas.fill({corner + Vec2{3, 4}, corner + size + Vec2{3, 4}}, theme->shadow);
  canvas.draw(picture_, corner);
  return {corner, corner + size};
}

void Overlays::update(double dt_s) {
  age_s_ += dt_s;
  notice_left_s_ -= dt_s;
  menu_left_s_ -= dt_s;
  touch_left_s_ -= dt_s;
  if (menu_left_s_ <= 0) close_menu();
  help_shown_s_ = show_help ? help_shown_s_ + dt_s : 0;
  if (help_shown_s_ > kLongestHelpS) show_help = false;
}

void Overlays::notify(const std::string& message, double seconds) {
  notice_ = wrapped(message);
  notice_left_s_ = seconds;
}

void Overlays::warn(const std::string& message) { warning_ = wrapped(message); }

void Overlays::mark_touch(Vec2 at_px) {
  touch_px_ = at_px;
  touch_left_s_ = kTouchS;
}

void Overlays::draw_touch(Canvas& canvas, const Viewport& viewport, const paint::Theme& theme) const {
  if (touch_left_s_ <= 0) return;
  const auto left = static_cast<float>(touch_left_s_ / kTouchS);
  canvas.dots(geo::circle(touch_px_, (46 - 32 * left * left) * viewport.ui_scale(), 36), 2, theme.accent.faded(left));
}

void Overlays::open_menu(Vec2 at_px) {
  menu_at_ = menu_at_.value_or(at_px);
  menu_left_s_ = 12;
}

std::optional<MenuItem> Overlays::menu_item_at(Vec2 px) const {
  if (!menu_at_ || !menu_rows_.contains(px)) return std::nullopt;
  const float rows = menu_row_count_;
  return static_cast<MenuItem>(
      static_cast<int>(std::min((px.y - menu_rows_.min.y) / menu_rows_.size().y * rows, rows - 1)));
}

void Overlays::draw_credit(Canvas& canvas, const Viewport& viewport, const ThemeHandle& theme) {
  if (credit_.empty()) return;
  const std::pair style{theme, std::round(13 * viewport.ui_scale())};
  if (style != credit_style_) credit_picture_ = {paint::draw_caption(*theme, credit_, style.second), {}};
  credit_style_ = style;
  // It creeps along the foot of the screen, a pixel every few seconds, so that it cannot burn in.
  const Vec2 room = viewport.size - credit_picture_.size() - Vec2{12, 12};
  const auto there_and_back = [](double steps, double span) {
    return static_cast<float>(std::floor(span - std::abs(std::fmod(steps, 2 * span) - span)));
  };
  const Vec2 corner =
      room + Vec2{6, 6} - Vec2{there_and_back(age_s_ / 4, std::max(1.0F, room.x)), there_and_back(age_s_ / 70, 20)};
  canvas.draw(credit_picture_, corner);
  covered_.push_back({corner, corner + credit_picture_.size()});
}

void Overlays::draw(Canvas& canvas, const Viewport& viewport, const ThemeHandle& theme,
                    const messages::Snapshot& snapshot) {
  const float text_px = std::round(19 * viewport.ui_scale());
  const Box safe = Box::around(viewport.size / 2 + wander_px, viewport.size / 2).grown(-1.4F * text_px);
  covered_.clear();
  draw_touch(canvas, viewport, *theme);
  draw_credit(canvas, viewport, theme);
  if (!figures.empty())
    covered_.push_back(figures_panel_.draw(canvas, figures, theme, text_px * 0.85F, safe.min, {0, 0}));
  if (!card.empty())
    covered_.push_back(card_panel_.draw(canvas, card, theme, text_px, {safe.min.x, safe.max.y - text_px}, {0, 1}));
  if (snapshot.vision) {
    static const std::vector<PanelLine> legend{{"g heat   +   h cone   +   p noise   =   f score", "", Face::italic},
                                               {"", "", Face::roman, 3.6F}};
    const Box box = covered_.emplace_back(
        vision_panel_.draw(canvas, legend, theme, text_px * 1.2F, {safe.max.x, safe.min.y}, {1, 0}));
    draw_vision(canvas, viewport, *theme, *snapshot.vision,
                {box.min + Vec2{1, 3.3F} * text_px, box.max - Vec2{1, 1} * text_px});
  }
  if (const auto& lines = notice_left_s_ > 0 && !notice_.empty() ? notice_ : warning_; !lines.empty()) {
    // Smaller on a narrow screen, where a cut-off message would hide its cure.
    const float fitting_px = std::min(text_px, std::floor(viewport.size.x / 34));
    covered_.push_back(
        notice_panel_.draw(canvas, lines, theme, std::max(fitting_px, 8.0F), {safe.centre().x, safe.min.y}, {0.5F, 0}));
  }
  if (show_help)
    covered_.push_back(help_panel_.draw(canvas, help_lines(), theme, text_px, safe.centre(), {0.5F, 0.5F}));
  if (menu_at_) {
    const std::vector<PanelLine> lines = menu_lines(next_featured);
    menu_row_count_ = static_cast<float>(lines.size());
    // Rows that a finger can hit, as far as the screen has room.
    const float finger_px = std::min(text_px * 1.6F, viewport.size.y / (menu_row_count_ * paint::kPanelLeading + 2.4F));
    const Box box = covered_.emplace_back(menu_panel_.draw(canvas, lines, theme, finger_px, *menu_at_, {0.5F, 0.5F}));
    menu_rows_ = {box.min + Vec2{0, paint::kPanelMargin * finger_px},
                  box.max - Vec2{0, paint::kPanelMargin * finger_px}};
  }
}

}  // namespace parisians::view
