#pragma once

#include <array>
#include <span>

#include "parisians/base/prefetch.hpp"
#include "parisians/city/walkways.hpp"
#include "parisians/geo/heading.hpp"

namespace parisians::sim {

/// A compressed path, and a mark (a look-ahead point) that moves along it ahead of the walker. Only the choice made at
/// each fork is stored, in as few bits as the fork needs, so a couple of kilometres fit in 16 bytes. A longer path is
/// cut short (`was_cut`), and searched again from the cut.
class Route {
 public:
  Route() = default;
  /// The mark starts at `start`, on the first link, and stops at `end`, on the last. `level` is the walker's own.
  Route(const city::Walkways& ways, float cell_m, std::span<const uint32_t> nodes, city::Point start, city::Point end,
        city::Level level);

  [[nodiscard]] city::Point mark(const city::Walkways& ways) const;
  /// The direction of the link that the mark is on.
  [[nodiscard]] geo::Heading heading(const city::Walkways& ways) const {
    return geo::heading_of(ways.nodes[from_].at.step_to(ways.nodes[ways.links[link_].to].at));
  }
  /// The level on which the mark is seen.
  [[nodiscard]] city::Level level() const { return level_; }
  [[nodiscard]] float left_m() const { return static_cast<float>(left_cm_) / 100; }
  [[nodiscard]] bool is_over() const { return left_cm_ == 0; }
  [[nodiscard]] bool exists() const { return along_cm_ > 0 || link_ > 0; }
  [[nodiscard]] bool was_cut() const { return cut_; }

  void prefetch(const city::Walkways& ways) const {
    base::prefetch(ways.nodes.data() + from_);
    base::prefetch(ways.links.data() + link_);
  }
  void prefetch_ahead(const city::Walkways& ways) const { base::prefetch(&ways.nodes[ways.links[link_].to]); }

  /// Moves the mark forward by `metres`, but stops at a change of level.
  void advance(const city::Walkways& ways, float metres);
  /// Moves the mark forward within one link, whatever its level. A walker who stands on the mark always has a clear
  /// line to the new mark.
  void follow_link(const city::Walkways& ways, float metres);

 private:
  static constexpr unsigned kBits = 128;

  [[nodiscard]] bool is_at_node(const city::Walkways& ways) const { return along_cm_ == ways.links[link_].length_cm; }
  void take_fork(const city::Walkways& ways);
  uint32_t slide(const city::Walkways& ways, uint32_t most_cm);

  std::array<uint32_t, kBits / 32> choices_{};
  uint32_t from_ = 0;
  uint32_t link_ = 0;
  uint32_t left_cm_ = 0;
  uint16_t along_cm_ = 0;
  uint8_t bit_ = 0;
  city::Level level_ : 1 = city::Level::top;
  bool cut_ : 1 = false;
};

}  // namespace parisians::sim
