#pragma once

#include "geometry/lookup.hpp"
#include "service_draft.hpp"
#include "water_chart.hpp"

namespace parisians::bake {

/// Finds where a circuit of boats can come alongside, and leads it there.
class LandingFinder {
 public:
  /// `terminals` are the mapped ones, which are preferred. The arguments must outlast it.
  LandingFinder(const WaterChart& chart, std::span<const city::Shape> shapes, const geo::Box& area,
                std::span<const SurveyPoint* const> terminals);

  /// Gives `draft` its steps, calls and pontoons: `ring`, bent toward up to `most` landings on its right.
  void lay_circuit(ServiceDraft& draft, const geo::Line& ring, size_t most, geo::Vec2 near) const;

 private:
  /// A straight stretch of quay, `quay_m` to the right of one step of the ring.
  struct Berth {
    size_t step = 0;
    float quay_m = 0;
    float cost = 0;
  };

  [[nodiscard]] std::optional<Berth> berth_at(const geo::Line& ring, size_t step, float beam_m) const;

  const WaterChart& chart_;
  std::span<const SurveyPoint* const> terminals_;
  SegmentLookup banks_;
  SegmentLookup hazards_;  ///< Bridges and piers.
};

}  // namespace parisians::bake
