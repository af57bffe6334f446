#pragma once

#include "geometry/lookup.hpp"
#include "service_draft.hpp"

namespace parisians::bake {

/// Marks the steps of a path with what is over them and who else is there.
class Surroundings {
 public:
  /// `shapes` must outlast it.
  Surroundings(std::span<const city::Shape> shapes, const geo::Box& area);

  /// Sets PathStep::kRoofed, kUnderBridge and kShared.
  void mark(ServiceDraft& draft) const;
  /// Gives a tram a stop wherever it would go far without one, clear of the streets that cross its track.
  void infer_stops(ServiceDraft& tram) const;

 private:
  /// Whether a line of `kind`, with its width and `margin_m`, covers a pose, and `holds(line, cosine of the angle)`.
  template <class Predicate>
  [[nodiscard]] bool is_on(city::FeatureKind kind, geo::Pose pose, float margin_m, Predicate holds) const;

  std::span<const city::Shape> shapes_;
  AreaLookup buildings_;
  AreaLookup canopies_;
  SegmentLookup lines_;
};

/// Sets PathStep::swing_cm and PathStep::kContested on the paths of trams.
void mark_contested(std::span<ServiceDraft> trams, const geo::Box& area);

}  // namespace parisians::bake
