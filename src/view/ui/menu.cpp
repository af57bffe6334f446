#include "parisians/view/ui/menu.hpp"

#include "parisians/base/translation.hpp"

namespace parisians::view {

using base::tr;

namespace {

constexpr double kLongestMenuIdleS = 12;
constexpr size_t kPeoplePerPage = 8;

}  // namespace

void Menu::open(geo::Vec2 at_px) {
  at_px_ = at_px;
  page_ = MenuItem::main_page;
  idle_s_ = 0;
  drawn_rows_.clear();
}

void Menu::update(double dt_s) {
  idle_s_ += dt_s;
  if (idle_s_ > kLongestMenuIdleS) close();
}

std::vector<Menu::Row> Menu::main_rows() const {
  const bool may_change = settings_.input.lock == config::InputLock::none;
  std::vector<Row> rows;
  const auto offer = [&](const std::string& words, MenuItem item, bool is_offered = true) {
    if (is_offered) rows.push_back({{words}, Choice{item}});
  };
  offer(tr("Closer"), MenuItem::zoom_in);
  offer(tr("Further"), MenuItem::zoom_out);
  offer(tr("The whole city"), MenuItem::whole_city);
  offer(tr("Home"), MenuItem::home);
  offer(tr("Next theme"), MenuItem::theme, may_change);
  offer(tr("Follow someone"), MenuItem::follow_someone);
  offer(tr("Scatter crumbs"), MenuItem::crumbs, may_change);
  offer(tr("More birds"), MenuItem::more_birds, may_change);
  offer(tr("Tuning"), MenuItem::tuning, may_change);
  offer(tr("Featured people"), MenuItem::featured_page, !featured.empty());
  offer(tr("Phone"), MenuItem::phone, may_change);
  offer(tr("Help"), MenuItem::help);
  offer(tr("Back to the defaults"), MenuItem::defaults_page, may_change);
  return rows;
}

std::vector<Menu::Row> Menu::featured_rows() const {
  std::vector<Row> rows{{{tr("Whom to follow"), "", paint::Face::capitals, 0.8F}}};
  for (size_t i = first_person_; i < std::min(featured.size(), first_person_ + kPeoplePerPage); ++i)
    rows.push_back({{featured[i].name}, Choice{MenuItem::person, featured[i].id}});
  if (featured.size() > kPeoplePerPage)
    rows.push_back({{tr("More…"), "", paint::Face::italic}, Choice{MenuItem::next_page}});
  rows.push_back({{tr("Back"), "", paint::Face::italic}, Choice{MenuItem::main_page}});
  return rows;
}

std::vector<Menu::Row> Menu::page_rows() const {
  if (page_ == MenuItem::featured_page) return featured_rows();
  if (page_ != MenuItem::defaults_page || settings_.input.lock != config::InputLock::none) return main_rows();
  return {{{tr("The theme and the settings"), "", paint::Face::italic, 0.75F}},
          {{tr("chosen here will be forgotten."), "", paint::Face::italic, 0.75F}},
          {{tr("Forget them")}, Choice{MenuItem::restore_defaults}},
          {{tr("Keep them")}, Choice{MenuItem::main_page}}};
}

void Menu::draw(Canvas& canvas, PanelLayout& layout, const ThemeHandle& theme) {
  if (!at_px_) return;
  drawn_rows_ = page_rows();
  std::vector<paint::PanelLine> lines(drawn_rows_.size());
  std::ranges::transform(drawn_rows_, lines.begin(), &Row::line);
  // Use large text, so that a finger can hit a row. Panel shrinks the text if the screen is too small.
  drawn_box_ = panel_.draw_dialog(canvas, layout, lines, theme, {1.6F * layout.text_px(), *at_px_, {0.5F, 0.5F}});
  float y = drawn_box_.min.y + paint::kPanelMargin * panel_.text_px();
  for (Row& row : drawn_rows_) {
    const float height_px = row.line.size * paint::kPanelLeading * panel_.text_px();
    row.box = {{drawn_box_.min.x, y}, {drawn_box_.max.x, y + height_px}};
    y += height_px;
  }
}

std::optional<Menu::Choice> Menu::choice_at(geo::Vec2 px) const {
  const auto row = std::ranges::find_if(drawn_rows_, [&](const Row& drawn) { return drawn.box.contains(px); });
  return at_px_ && row != drawn_rows_.end() ? row->choice : std::nullopt;
}

std::optional<Menu::Choice> Menu::tap(geo::Vec2 px) {
  idle_s_ = 0;
  const std::optional<Choice> choice = choice_at(px);
  if (!choice) {
    if (!drawn_box_.contains(px)) close();
    return std::nullopt;
  }
  switch (choice->item) {
    case MenuItem::next_page:
      first_person_ = first_person_ + kPeoplePerPage < featured.size() ? first_person_ + kPeoplePerPage : 0;
      return std::nullopt;
    case MenuItem::featured_page:
    case MenuItem::defaults_page:
    case MenuItem::main_page:
      page_ = choice->item;
      first_person_ = 0;
      return std::nullopt;
    // Zoom and theme are often wanted more than once, so the menu stays for them.
    case MenuItem::zoom_in:
    case MenuItem::zoom_out:
    case MenuItem::theme:
      return choice;
    default:
      close();
      return choice;
  }
}

}  // namespace parisians::view
