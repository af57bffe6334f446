#pragma once

#include <optional>
#include <vector>

#include "parisians/city/city.hpp"
#include "parisians/geo/box_index.hpp"
#include "parisians/paint/text/label_layout.hpp"

namespace parisians::paint {

/// A venue's door that gets painted fixtures or a sign, in metres on the map.
struct Shopfront {
  const city::Place* place = nullptr;
  const city::Door* door = nullptr;
  geo::Vec2 at;   ///< On the wall's face, or at the foot of the stairs, or else at the doorstep.
  geo::Vec2 out;  ///< The unit vector from `at` toward the doorstep.
  bool walled = false;
  bool stairs = false;
};

/// A roundel that says what a place is, in pixels of the whole sheet.
struct Sign {
  const Shopfront* front = nullptr;
  geo::Vec2 at;
};

/// Finds the shopfronts, and decides which signs and names show at one zoom. As in `LabelLayout`, each decision depends
/// only on the city, so that neighbouring tiles agree.
class Shopfronts {
 public:
  /// No fixture, slot or step is further than this from its front.
  static constexpr float kReachM = 20;

  explicit Shopfronts(const city::City& city);
  void set_sheet(const Theme& theme, float px_per_m);

  [[nodiscard]] float sign_radius_px() const { return radius_px_; }
  /// The fronts, signs and names that may show within `box_px`, a box of the sheet.
  [[nodiscard]] std::vector<const Shopfront*> fronts_in(const geo::Box& box_px) const;
  [[nodiscard]] std::vector<Sign> signs_in(const geo::Box& box_px) const;
  [[nodiscard]] std::vector<Label> names_in(const geo::Box& box_px, LabelLayout& map_labels) const;

 private:
  [[nodiscard]] geo::Vec2 to_sheet(geo::Vec2 at_m) const { return theme_->mirrored(at_m) * px_per_m_; }
  [[nodiscard]] bool is_behind_church(geo::Vec2 at_px) const;
  [[nodiscard]] std::optional<Sign> sign_of(const Shopfront& front) const;
  [[nodiscard]] std::optional<Label> name_of(const Sign& sign, LabelLayout& map_labels) const;
  [[nodiscard]] bool is_free(const geo::Box& box_px, LabelLayout& map_labels) const;

  const city::City& city_;
  std::vector<Shopfront> fronts_;  ///< In priority order: the earlier wins when signs or names collide.
  geo::BoxIndex index_;
  const Theme* theme_ = nullptr;
  float px_per_m_ = 1;
  float radius_px_ = 0;
};

}  // namespace parisians::paint
