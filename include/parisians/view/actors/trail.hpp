#pragma once

#include <deque>
#include <map>
#include <optional>

#include "parisians/city/city.hpp"
#include "parisians/messages/snapshot.hpp"
#include "parisians/view/actors/ghost.hpp"

namespace parisians::view {

/// The size of a print against an adult's.
constexpr float print_scale(messages::Build build) {
  return build == messages::Build::adult ? 1 : (build == messages::Build::child ? 0.66F : 0.5F);
}

/// The footprints of one walker. Prints are laid along the recent legs in the WalkerView, so a walker who has just come
/// into view already has a trail.
class Trail {
 public:
  /// Lays prints up to `now_s`, `stride_m` apart, and drops those older than `fade_s`, or sooner in a party.
  void follow(const messages::WalkerView& walker, double now_s, float stride_m, double fade_s,
              const city::GroundMap& ground);

  /// Call it once after all of `trails` have followed their walkers. Where two prints overlap, the later treads out the
  /// earlier, or a narrow pavement would be one blot. `print_m` is the length of an adult's.
  static void tread_out(std::map<uint32_t, Trail>& trails, float print_m);

  [[nodiscard]] const std::deque<Ghost>& ghosts() const { return ghosts_; }
  /// The place of the last of `ghosts`, or the middle of the last two while the walker stands.
  [[nodiscard]] std::optional<geo::Vec2> newest_print() const;
  /// How much ink is left in one of `ghosts` at `now_s`, from 0 to 1.
  [[nodiscard]] float depth_of(size_t print, double now_s) const;
  /// How many of the last `ghosts` the last `follow` laid.
  [[nodiscard]] size_t newly_laid() const { return std::min(newly_laid_, ghosts_.size()); }
  [[nodiscard]] double laid_until_s() const { return laid_until_s_; }
  [[nodiscard]] float shown() const { return shown_; }
  [[nodiscard]] messages::Build build() const { return build_; }
  [[nodiscard]] uint32_t leader() const { return leader_; }

 private:
  void put(geo::Vec2 at, double lifted_s, bool hidden);
  void turn_on_the_spot(const messages::WalkerView& puppet);

  std::deque<Ghost> ghosts_;
  size_t newly_laid_ = 0;
  double laid_until_s_ = -1e18;
  double fade_s_ = 0;
  float stride_m_ = 0;
  float shown_ = 1;
  messages::Build build_ = messages::Build::adult;
  uint32_t leader_ = 0;
  float since_print_m_ = 0;
  geo::Vec2 facing_{0, -1};
  bool left_next_ = false;
  bool standing_ = false;
};

}  // namespace parisians::view
