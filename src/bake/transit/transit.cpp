#include "transit.hpp"

#include "parisians/base/random.hpp"
#include "planners.hpp"
#include "surroundings.hpp"
#include "timetabling.hpp"

namespace parisians::bake {

namespace {

template <class Item>
city::Slice append_slice(std::vector<Item>& all, const std::vector<Item>& more) {
  all.insert(all.end(), more.begin(), more.end());
  return {static_cast<uint32_t>(all.size() - more.size()), static_cast<uint32_t>(more.size())};
}

uint32_t stop_for(TransitLists& lists, const ServiceDraft& draft, const CallDraft& call) {
  constexpr float kSameStopM = 2;
  const geo::Pose pose = draft.path().body_at(call.along_m, city::spec_of(draft.craft).car_m);
  const auto known = std::ranges::find_if(lists.stops, [&](const city::TransitStop& stop) {
    return stop.craft == draft.craft && distance(stop.pose.at, pose.at) < kSameStopM;
  });
  const auto number = static_cast<uint32_t>(known - lists.stops.begin());
  if (known == lists.stops.end())
    lists.stops.push_back({pose, lists.names.add(call.name), draft.craft, call.resumes_m ? uint8_t{1} : uint8_t{0}});
  return number;
}

void add_service(TransitLists& lists, const ServiceDraft& draft) {
  std::vector<city::Call> calls;
  calls.reserve(draft.calls.size());
  for (const CallDraft& call : draft.calls) calls.push_back({call.along_m, call.dwell_s, stop_for(lists, draft, call)});
  lists.services.push_back({.craft = draft.craft,
                            .cars = static_cast<uint8_t>(draft.cars),
                            .is_circuit = draft.is_circuit ? uint8_t{1} : uint8_t{0},
                            .name = lists.names.add(draft.name),
                            .argb = draft.argb,
                            .headway_s = draft.headway_s,
                            .phase_s = draft.phase_s,
                            .steps = append_slice(lists.steps, draft.steps),
                            .calls = append_slice(lists.calls, calls),
                            .run = append_slice(lists.runs, draft.run)});
}

}  // namespace

TransitLists build_transit(const Survey& survey, std::span<const city::Shape> shapes, bool keeps_left) {
  // The middle of the opening view, which even a small window shows.
  const geo::Box showcase = geo::Box::around(survey.about.home_m, {110, 62});
  const geo::Box area = survey.about.extent.box().grown(50);
  const Surroundings surroundings(shapes, area);
  TransitLists lists;
  const auto prepare = [&](std::vector<ServiceDraft>& drafts) {
    for (ServiceDraft& draft : drafts) {
      surroundings.mark(draft);
      draft.limit_speeds();
    }
  };

  WaterChart chart(shapes, survey.about.extent);
  std::vector<ServiceDraft> afloat = plan_ferries(survey, chart);
  for (ServiceDraft& boat : plan_boats(survey, shapes, chart)) afloat.push_back(std::move(boat));
  std::vector<ServiceDraft> trains = plan_trains(survey, shapes, keeps_left);
  for (std::vector<ServiceDraft>* drafts : {&afloat, &trains}) {
    prepare(*drafts);
    timetable(*drafts, showcase);
    for (const ServiceDraft& draft : *drafts) {
      add_service(lists, draft);
      lists.pontoons.insert(lists.pontoons.end(), draft.pontoons.begin(), draft.pontoons.end());
    }
  }

  std::vector<ServiceDraft> trams = plan_trams(survey, keeps_left);
  prepare(trams);
  mark_contested(trams, area);
  for (ServiceDraft& tram : trams) {
    surroundings.infer_stops(tram);
    tram.phase_s = static_cast<int>(base::mix(lists.services.size()) % static_cast<uint64_t>(tram.headway_s));
    add_service(lists, tram);
  }
  return lists;
}

}  // namespace parisians::bake
