#pragma once

#include <optional>
#include <string>
#include <vector>

#include "parisians/config/settings.hpp"
#include "parisians/view/ui/panel.hpp"

namespace parisians::view {

enum class MenuItem : uint8_t {
  zoom_in,
  zoom_out,
  whole_city,
  home,
  theme,
  follow_someone,
  crumbs,
  more_birds,
  tuning,
  phone,
  help,
  person,
  restore_defaults,
  // These only turn the menu's pages.
  featured_page,
  next_page,
  defaults_page,
  main_page,
};

/// The context menu, opened by a long touch or the right mouse button. Closes by itself when idle.
class Menu {
 public:
  /// A featured walker or puppet that the menu offers to follow.
  struct Person {
    uint32_t id = 0;
    std::string name;
  };
  /// What a menu row does when tapped.
  struct Choice {
    MenuItem item = MenuItem::main_page;
    uint32_t person = 0;  ///< For MenuItem::person.
  };

  explicit Menu(const config::Settings& settings) : settings_(settings) {}

  void open(geo::Vec2 at_px);
  void close() { at_px_.reset(); }
  [[nodiscard]] bool is_open() const { return at_px_.has_value(); }
  void update(double dt_s);
  void draw(Canvas& canvas, PanelLayout& layout, const ThemeHandle& theme);

  /// The choice of the row last drawn at `px`, if any.
  [[nodiscard]] std::optional<Choice> choice_at(geo::Vec2 px) const;
  /// Handles a tap: changes page, closes the menu or leaves it open. Returns the choice for the caller to act on, if
  /// any.
  std::optional<Choice> tap(geo::Vec2 px);

  std::vector<Person> featured;

 private:
  /// One line of the menu, and its screen rectangle when last drawn.
  struct Row {
    paint::PanelLine line;
    std::optional<Choice> choice;  ///< None for a heading.
    geo::Box box;
  };

  [[nodiscard]] std::vector<Row> page_rows() const;
  [[nodiscard]] std::vector<Row> main_rows() const;
  [[nodiscard]] std::vector<Row> featured_rows() const;

  const config::Settings& settings_;
  std::optional<geo::Vec2> at_px_;
  MenuItem page_ = MenuItem::main_page;
  size_t first_person_ = 0;
  double idle_s_ = 0;
  std::vector<Row> drawn_rows_;
  geo::Box drawn_box_;
  Panel panel_;
};

}  // namespace parisians::view
