#include "ground_raster.hpp"

#include <mutex>

#include "parisians/base/thread_pool.hpp"
#include "patch.hpp"

namespace parisians::bake {

using city::Shape;
using geo::Vec2;

namespace {

template <class Range, class BoxOf>
geo::BoxIndex index_by_patch(const Range& items, const city::Extent& extent, BoxOf box_of) {
  std::vector<geo::Box> boxes;
  boxes.reserve(items.size());
  for (const auto& item : items) boxes.push_back(box_of(item));
  const float patch_m = kPatchCells * static_cast<float>(geo::kMapPixelM);
  return {boxes, extent.box(), patch_m};
}

}  // namespace

city::Section rasterise_ground(std::span<const Shape> shapes, const GroundMarks& marks,
                               std::span<const std::vector<Slab>> driven, const city::Extent& extent,
                               city::SectionWriter file, const std::function<void(double)>& done) {
  const auto frame = city::GroundFrame::over(extent.box(), static_cast<float>(geo::kMapPixelM));
  city::GroundWriter writer(std::move(file), frame);
  const auto shape_index = index_by_patch(shapes, extent, [](const Shape& shape) { return shape.box().grown(3); });
  const auto surroundings = [](const Shape& way) { return way.box().grown(60); };
  const auto way_index = index_by_patch(marks.underpasses, extent, surroundings);
  const auto subway_index = index_by_patch(marks.subways, extent, surroundings);
  const auto door_index = index_by_patch(marks.doors, extent, [](Vec2 door) { return geo::Box::around(door, 2); });
  const auto traffic_index = index_by_patch(driven, extent, [](const std::vector<Slab>& slabs) {
    geo::Box box;
    for (const Slab& slab : slabs) {
      box.add(slab.box().min);
      box.add(slab.box().max);
    }
    return box.grown(2);
  });
  const int columns = (frame.columns + kPatchCells - 1) / kPatchCells;
  const int patches = columns * ((frame.rows + kPatchCells - 1) / kPatchCells);
  std::mutex mutex;
  int finished = 0;
  // One thread more than there are cores, as one is often waiting for its turn at the writer.
  base::ThreadPool(base::core_count() + 1).for_each(static_cast<size_t>(patches), 1, [&](size_t number) {
    Patch patch(frame,
                {static_cast<int>(number) % columns * kPatchCells, static_cast<int>(number) / columns * kPatchCells});
    if (extent.beyond_m(patch.box().centre()) < length(patch.box().size()) / 2) {
      const geo::Box middle = geo::Box::around(patch.box().centre(), 0);
      shape_index.view().near(middle, [&](uint32_t shape) { patch.take(shapes[shape]); });
      patch.lay_land();
      door_index.view().near(middle, [&](uint32_t door) { patch.lay_door(marks.doors[door]); });
      patch.lay_water();
      std::vector<const Shape*> underpasses;
      way_index.view().near(middle, [&](uint32_t way) { underpasses.push_back(&marks.underpasses[way]); });
      std::vector<const Shape*> subways;
      subway_index.view().near(middle, [&](uint32_t way) { subways.push_back(&marks.subways[way]); });
      patch.lay_bridges(underpasses, subways);
      traffic_index.view().near(middle, [&](uint32_t track) {
        for (const Slab& slab : driven[track]) patch.lay_traffic(slab);
      });
      writer.add(patch.finish(extent));
    }
    const std::lock_guard lock(mutex);
    done(static_cast<double>(++finished) / patches);
  });
  return writer.finish();
}

}  // namespace parisians::bake
