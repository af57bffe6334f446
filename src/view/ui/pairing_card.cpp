#include "parisians/view/ui/pairing_card.hpp"

#include <utility>

#include "parisians/base/translation.hpp"
#include "parisians/paint/sprites/qr_code.hpp"

namespace parisians::view {

void PairingCard::show(const std::string& url, bool is_reachable) {
  if (std::exchange(url_, url) != url) code_room_px_ = 0;
  is_reachable_ = is_reachable;
}

void PairingCard::draw(Canvas& canvas, PanelLayout& layout, const ThemeHandle& theme) {
  using base::tr;
  using paint::Face;
  constexpr float kHeadingSize = 1.4F;
  constexpr float kCodeSize = 10;
  if (!is_shown()) return;
  // Em spaces keep the card as wide as the code in any language.
  std::string blank;
  for (int em = 0; em < static_cast<int>(kCodeSize * paint::kPanelLeading); ++em) blank += "\u2003";
  const std::vector<paint::PanelLine> lines{
      {tr("Your phone"), "", Face::spaced_capitals, kHeadingSize},
      {"", "", Face::roman, kCodeSize},
      {blank, "", Face::roman, 0.3F},
      {tr("Point its camera here, and open the link."), "", Face::italic},
      {is_reachable_ ? tr("It must be on the same Wi-Fi as this map.")
                     : tr("No phone can reach this map yet: it is on no network."),
       "", Face::italic, 0.85F}};
  const geo::Box box =
      panel_.draw_dialog(canvas, layout, lines, theme, {1.4F * layout.text_px(), layout.safe().centre(), {0.5F, 0.5F}});
  const float row_px = paint::kPanelLeading * panel_.text_px();
  if (std::exchange(code_room_px_, kCodeSize * row_px) != kCodeSize * row_px)
    code_ = {paint::draw_qr_code(url_, code_room_px_), {}};
  const geo::Vec2 corner = geo::Vec2{box.centre().x, box.min.y + paint::kPanelMargin * panel_.text_px() +
                                                         (kHeadingSize + kCodeSize / 2) * row_px} -
                           code_.size() / 2;
  canvas.draw(code_, {std::round(corner.x), std::round(corner.y)});
}

}  // namespace parisians::view
