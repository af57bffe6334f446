#include "parisians/view/ui/splash_screen.hpp"

#include "parisians/base/translation.hpp"
#include "parisians/platform/folders.hpp"
#include "parisians/view/actors/footprints.hpp"

namespace parisians::view {

using base::tr;
using geo::Vec2;
using paint::Face;

void SplashScreen::draw(Canvas& canvas, std::string_view doing, double done, bool sketching, double dt_s) {
  const Viewport viewport{.size = canvas.size()};
  const float scale = viewport.ui_scale();
  const float text_px = std::round(std::min(24 * scale, viewport.size.x / 34));
  canvas.fill(viewport.screen(), theme_->paper);

  std::vector<paint::PanelLine> lines{{"Parisians", "", Face::spaced_capitals, 2}};
  if (sketching) {
    lines.insert(lines.end(),
                 {{tr("This Paris is a sketch, and is drawn only once."), "", Face::italic},
                  {tr("Its river, boulevards and monuments are about where they stand;"), "", Face::italic},
                  {tr("its side streets and houses are invented."), "", Face::italic},
                  {"", "", Face::roman, 0.5F},
                  {tr("For the surveyed city, choose Phone in the menu, or run:"), "", Face::italic, 0.85F},
                  {platform::Folders::command_to_bake_paris(), "", Face::roman, 0.85F}});
  }
  const geo::Box card =
      card_.draw(canvas, lines, theme_, {text_px, {viewport.size.x / 2, viewport.size.y * 0.4F}, {0.5F, 0.5F}});

  // Progress arrives in jumps, so smooth it.
  walked_ = std::lerp(static_cast<float>(done), walked_, static_cast<float>(std::exp(-dt_s / 0.6)));
  draw_trail(canvas, card.max.y + 3.2F * text_px, scale);
  if (doing != caption_text_) caption_ = {paint::draw_caption(*theme_, tr(caption_text_ = doing), text_px * 0.8F), {}};
  if (!doing.empty())
    canvas.draw(caption_,
                {std::round((viewport.size.x - caption_.size().x) / 2), card.max.y + std::round(5.4F * text_px)});
}

void SplashScreen::draw_trail(Canvas& canvas, float y_px, float scale) {
  const float shoe_px = std::min(std::round(26 * scale), paint::kLongestPrintPx);
  if (shoe_px != shoe_px_) shoes_ = {paint::draw_prints(shoe_px_ = shoe_px), {}};
  const float width_px = 0.7F * canvas.size().x;
  const int prints = geo::round_int(width_px / (1.2F * shoe_px));
  const auto along = [&](float share) {
    return Vec2{canvas.size().x / 2 + (share - 0.5F) * width_px, y_px + 0.7F * shoe_px * std::sin(share * 11)};
  };
  for (int i = 0; i <= prints; ++i) {
    const float share = static_cast<float>(i) / static_cast<float>(std::max(prints, 1));
    const Vec2 facing = unit(along(share + 0.01F) - along(share));
    const bool left = i % 2 == 0;
    const float ink = share <= walked_ ? std::max(0.3F, 1 - 2.2F * (walked_ - share)) : 0.06F;
    draw_print(canvas, shoes_, along(share) + right_of(facing) * (shoe_px * (left ? -0.26F : 0.26F)), facing, left,
               theme_->prints.faded(ink));
  }
}

}  // namespace parisians::view
