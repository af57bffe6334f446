#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "parisians/city/walkways.hpp"

namespace parisians::sim {

/// A path through the walking network.
struct Path {
  std::vector<uint32_t> nodes;  ///< Each node is linked to the next. Includes the start and the goal.
  uint32_t length_cm = 0;       ///< Without any Toll.
};

/// A box of the ground in which every step counts several times its length, so that a path goes round it if that is not
/// much further. The default box is empty.
struct Toll {
  static constexpr uint32_t kFactor = 12;
  static constexpr uint32_t kDelayCm = 200;

  city::Point min{1, 1};
  city::Point max;
  /// By link: a further cost for the crowd on it, in units of kDelayCm. It may be empty.
  std::span<const uint8_t> delays{};
  uint32_t delay_cm = kDelayCm;  ///< What this searcher counts one of those units as.

  [[nodiscard]] bool covers(city::Point at) const {
    return at.x >= min.x && at.x <= max.x && at.y >= min.y && at.y <= max.y;
  }
};

/// Finds shortest paths with A*. A Router holds a search's working memory, so each thread needs its own. Neither the
/// path found nor the work counted depends on earlier searches.
class Router {
 public:
  explicit Router(const city::Walkways& walkways);
  ~Router();
  Router(Router&& other) noexcept;

  /// Nothing if there is no path, or if finding it would settle more than `most_work` nodes.
  std::optional<Path> find(uint32_t from, uint32_t to, uint32_t most_work = UINT32_MAX, const Toll& toll = {});
  /// How many nodes the last search settled.
  [[nodiscard]] uint32_t work() const;

 private:
  struct Search;
  std::unique_ptr<Search> search_;
};

}  // namespace parisians::sim
